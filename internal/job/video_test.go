package job

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func needFFmpeg(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		t.Skip("needs ffmpeg")
	}
	t.Chdir(t.TempDir())
}

func tool(t *testing.T, line string) []byte {
	t.Helper()
	words := strings.Fields(line)
	out, err := exec.Command(words[0], append([]string{"-v", "error"}, words[1:]...)...).Output()
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return out
}

func near(got []byte, tolerance int, want ...int) bool {
	for i, level := range want {
		if difference := int(got[i]) - level; max(difference, -difference) > tolerance {
			return false
		}
	}
	return true
}

func TestVideosHaveTheRightColourAndSaySo(t *testing.T) {
	needFFmpeg(t)
	for _, name := range []string{"out.mp4", "out.mov", "out.webm", "out.gif"} {
		f := newFake(3, "")
		f.color = func(int) color.RGBA { return color.RGBA{40, 200, 60, 255} }
		f.run(t, Options{Output: name})
		if name == "out.gif" {
			if rgb := tool(t, "ffmpeg -i out.gif -pix_fmt rgb24 -f rawvideo -"); !near(rgb, 0, 40, 200, 60) {
				t.Errorf("%s: the colour is %v", name, rgb[:3])
			}
			continue
		}
		// BT.709 gives 16 + 219 (0.2126 R + 0.7152 G + 0.0722 B) / 255 = 149.9, and likewise Cb and Cr.
		const plane = 32 * 16
		yuv := tool(t, "ffmpeg -i "+name+" -pix_fmt yuv444p -f rawvideo -")
		if got := []byte{yuv[0], yuv[plane], yuv[2*plane]}; !near(got, 1, 150, 83, 63) || len(yuv) != 3*3*plane {
			t.Errorf("%s: Y'CbCr is %v, in %d frames", name, got, len(yuv)/3/plane)
		}
		tags := tool(t, "ffprobe -show_entries stream=color_range,color_space,color_transfer,color_primaries,r_frame_rate -of csv "+name)
		if !bytes.HasPrefix(tags, []byte("stream,tv,bt709,bt709,bt709,30/1")) {
			t.Errorf("%s: the tags are %s", name, tags)
		}
	}
}

func TestVideosKeepTransparency(t *testing.T) {
	needFFmpeg(t)
	for name, decoder := range map[string]string{"out.mov": "prores", "out.webm": "libvpx-vp9"} {
		f := newFake(2, "")
		f.Size, f.Transparent, f.color = image.Pt(33, 17), true, func(int) color.RGBA { return color.RGBA{20, 100, 30, 128} }
		f.run(t, Options{Output: name})
		if got := tool(t, "ffmpeg -c:v "+decoder+" -i "+name+" -pix_fmt rgba -f rawvideo -"); !near(got, 3, 40, 199, 60, 128) || len(got) != 2*33*17*4 {
			t.Errorf("%s: got %v of %d bytes", name, got[:4], len(got))
		}
	}
}

func TestMusicStartsAtTheFirstFrameAndFitsTheVideo(t *testing.T) {
	needFFmpeg(t)
	// The level of this sound is half its time. Its name and the video's look like an option and a protocol.
	tool(t, "ffmpeg -f lavfi -i aevalsrc=t/2:d=1.5:s=48000 song.wav")
	check(t, os.Rename("song.wav", "-pipe:1 song.wav"))
	newFake(60, "").run(t, Options{Output: "-concat:a%d.mov", Frames: "30-59", Music: "-pipe:1 song.wav"})
	sound := tool(t, "ffmpeg -i file:-concat:a%d.mov -f s16le -")
	if len(sound) != 2*48000 || binary.LittleEndian.Uint16(sound) != 1<<14 || sound[len(sound)-1] != 0 {
		t.Errorf("%d samples, from %d", len(sound)/2, binary.LittleEndian.Uint16(sound))
	}
}

func TestVideoRefusalsComeBeforeTheFirstFrame(t *testing.T) {
	needFFmpeg(t)
	check(t, os.WriteFile("file", []byte("text"), 0o666))
	odd, transparent := newFake(5, ""), newFake(5, "")
	odd.Size, transparent.Transparent = image.Pt(853, 480), true
	odd.requireRefusal(t, Options{Output: "out.mp4"}, "use 854x480")
	transparent.requireRefusal(t, Options{Output: "out.mp4"}, "write .mov")
	newFake(5, "").requireRefusal(t, Options{Output: "file/out.mp4"}, "cannot write file/out.mp4")
	newFake(5, "").requireRefusal(t, Options{Output: "out.mp4", Music: "absent.wav"}, "absent.wav")
	newFake(5, "").requireRefusal(t, Options{Output: "out.mp4", Music: "file"}, "Invalid data")
	newFake(5, "").requireRefusal(t, Options{Output: "out.gif", Music: "file"}, "cannot hold music")
	t.Setenv("PATH", "")
	newFake(5, "").requireRefusal(t, Options{Output: "out.mp4"}, "install ffmpeg")
	if got := listing("."); len(got) != 1 {
		t.Errorf("refused jobs left %v", got)
	}
}

func requireOnlyTheOldVideo(t *testing.T) {
	t.Helper()
	if old, _ := os.ReadFile("out.mp4"); string(old) != "old" || len(listing(".")) != 1 {
		t.Errorf("out.mp4 holds %d bytes, among %v", len(old), listing("."))
	}
}

// wrapFFmpeg puts a shell script in the place of ffmpeg, and returns its path.
func wrapFFmpeg(t *testing.T, script string) string {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("needs a shell")
	}
	path := filepath.Join(t.TempDir(), "ffmpeg")
	check(t, os.WriteFile(path, []byte("#!/bin/sh\n"+script+"\n"), 0o777))
	t.Setenv("PATH", filepath.Dir(path)+":"+os.Getenv("PATH"))
	return path
}

func TestAnInterruptedVideoLeavesTheOldOneAndNoFFmpeg(t *testing.T) {
	needFFmpeg(t)
	ffmpeg, _ := exec.LookPath("ffmpeg")
	wrapper := wrapFFmpeg(t, `echo $$ >"$0.pid"; exec '`+ffmpeg+`' "$@"`)
	check(t, os.WriteFile("out.mp4", []byte("old"), 0o666))
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	f := newFake(600, "")
	f.Size = image.Pt(160, 90) // 100 frames overfill the pipe, so ffmpeg is at work by then.
	f.during = func(frame int) error {
		if frame == 100 {
			interrupt()
		}
		return nil
	}
	if _, err := Run(ctx, f.Source, Options{Output: "out.mp4"}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	requireOnlyTheOldVideo(t)
	pid, err := os.ReadFile(wrapper + ".pid")
	check(t, err)
	if exec.Command("sh", "-c", "kill -0 "+string(pid)).Run() == nil {
		t.Error("ffmpeg is still running")
	}
}

func TestAFullDiskLeavesTheOldVideo(t *testing.T) {
	needFFmpeg(t)
	ffmpeg, _ := exec.LookPath("ffmpeg")
	// Writes past the first 512 bytes fail, which in so short a video is when ffmpeg ends the file.
	wrapFFmpeg(t, `trap '' XFSZ; ulimit -f 1; exec '`+ffmpeg+`' "$@"`)
	check(t, os.WriteFile("out.mp4", []byte("old"), 0o666))
	if _, err := Run(t.Context(), newFake(30, "").Source, Options{Output: "out.mp4"}); err == nil || !strings.Contains(err.Error(), "File too large") {
		t.Errorf("got %v", err)
	}
	requireOnlyTheOldVideo(t)
}

func TestAFailedFFmpegIsQuotedAndLeavesTheOldVideo(t *testing.T) {
	for _, script := range []string{
		"echo No space left >&2; exit 1",
		"cat >/dev/null; echo No space left >&2; exit 1",
	} {
		t.Chdir(t.TempDir())
		wrapFFmpeg(t, script)
		check(t, os.WriteFile("out.mp4", []byte("old"), 0o666))
		if _, err := Run(t.Context(), newFake(2000, "").Source, Options{Output: "out.mp4"}); err == nil || !strings.Contains(err.Error(), "No space left") {
			t.Errorf("%s: got %v", script, err)
		}
		requireOnlyTheOldVideo(t)
	}
}
