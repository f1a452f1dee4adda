package job

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/splitframe/splitframe/internal/frames"
)

// fake is a source of flat frames that remembers what it was asked for.
type fake struct {
	Source
	color func(frame int) color.RGBA
	// during runs as a frame is drawn.
	during func(frame int) error

	mu      sync.Mutex
	drawn   []int
	buffers map[*image.RGBA]bool
	threads int
}

func newFake(count int, inputs string) *fake {
	f := &fake{
		color:   func(frame int) color.RGBA { return color.RGBA{uint8(frame), 0, 0, 255} },
		during:  func(int) error { return nil },
		buffers: map[*image.RGBA]bool{},
	}
	f.Source = Source{
		Size: image.Pt(32, 16), Count: count, Rate: frames.Rate{Num: 30, Den: 1},
		Inputs: func() (string, error) { return inputs, nil },
		Start: func(_ context.Context, _ []int, threads int) (DrawFunc, error) {
			f.threads = threads
			return f.draw, nil
		},
	}
	return f
}

func (f *fake) draw(_ context.Context, frame int, dst *image.RGBA) error {
	f.mu.Lock()
	f.drawn, f.buffers[dst] = append(f.drawn, frame), true
	slices.Sort(f.drawn)
	f.mu.Unlock()
	draw.Draw(dst, dst.Rect, image.NewUniform(f.color(frame)), image.Point{}, draw.Src)
	return f.during(frame)
}

func (f *fake) run(t *testing.T, o Options) Report {
	t.Helper()
	report, err := Run(t.Context(), f.Source, o)
	check(t, err)
	return report
}

func (f *fake) requireRefusal(t *testing.T, o Options, want string) {
	t.Helper()
	if _, err := Run(t.Context(), f.Source, o); err == nil || !strings.Contains(err.Error(), want) || len(f.drawn) > 0 {
		t.Errorf("%s: got %v after %d frames, want %q before any", o.Output, err, len(f.drawn), want)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func listing(dir string) []string {
	names, _ := filepath.Glob(filepath.Join(dir, "*"))
	return names
}

// slowReader takes a second for each frame, and keeps its first byte.
type slowReader struct{ firsts []byte }

func (r *slowReader) Write(pixels []byte) (int, error) {
	time.Sleep(time.Second)
	r.firsts = append(r.firsts, pixels[0])
	return len(pixels), nil
}

func TestAStreamIsInOrderAndItsMemoryBoundedWhenTheReaderIsSlow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const workers = 7
		f, reader := newFake(1200, ""), new(slowReader)
		f.during = func(frame int) error {
			time.Sleep(time.Duration(frame*7919%13) * time.Second)
			return nil
		}
		f.run(t, Options{Output: "-", Stdout: reader, Workers: workers})
		for frame := range 1200 {
			if reader.firsts[frame] != byte(frame) {
				t.Fatalf("frame %d is out of order", frame)
			}
		}
		if len(f.buffers) > workers+spareBuffers {
			t.Errorf("%d buffers for %d workers", len(f.buffers), workers)
		}
	})
}

func TestAStreamHasStraightAlpha(t *testing.T) {
	f, out := newFake(1, ""), new(bytes.Buffer)
	f.Transparent, f.color = true, func(int) color.RGBA { return color.RGBA{51, 17, 0, 51} }
	f.run(t, Options{Output: "-", Stdout: out})
	if got := out.Bytes()[:4]; !bytes.Equal(got, []byte{255, 85, 0, 51}) {
		t.Errorf("got %v", got)
	}
}

func TestWorkersFollowGOMAXPROCSAndShareAFrameOnlyWhenFramesAreFew(t *testing.T) {
	limit := runtime.NumCPU() + 1
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(limit))
	for count, threads := range map[int]int{1: limit, limit: 1} {
		f := newFake(count, "")
		if report := f.run(t, Options{Output: t.TempDir()}); report.Workers != limit || f.threads != threads {
			t.Errorf("%d frames: %d workers and %d threads a frame, want %d and %d", count, report.Workers, f.threads, limit, threads)
		}
	}
}

func TestAFailedFrameStopsTheJob(t *testing.T) {
	broken := errors.New("broken")
	for _, output := range []string{"-", t.TempDir()} {
		f := newFake(100000, "")
		f.during = func(frame int) error {
			if frame >= 5 {
				return broken
			}
			return nil
		}
		if _, err := Run(t.Context(), f.Source, Options{Output: output, Stdout: new(bytes.Buffer), Workers: 3}); !errors.Is(err, broken) || len(f.drawn) > 8 {
			t.Errorf("got %v after %d frames", err, len(f.drawn))
		}
	}
}

func TestResumeRedrawsExactlyTheBadFrames(t *testing.T) {
	dir := t.TempDir()
	file := frames.InFolder(dir).Path
	newFake(120, "a").run(t, Options{Output: dir})
	good, err := os.ReadFile(file(7))
	check(t, err)
	check(t, os.Truncate(file(7), int64(len(good)-1)))
	check(t, os.Truncate(file(50), 0))
	check(t, os.Rename(file(99), file(100)))
	flipped, err := os.ReadFile(file(3))
	check(t, err)
	flipped[len(flipped)-30] ^= 1
	check(t, os.WriteFile(file(3), flipped, 0o666))
	draft := filepath.Join(dir, ".00099.png.ABCDEFGH.partial")
	check(t, os.WriteFile(draft, nil, 0o666))

	f := newFake(120, "a")
	if report := f.run(t, Options{Output: dir, Resume: true}); !slices.Equal(f.drawn, []int{3, 7, 50, 99, 100}) || report.Kept != 115 {
		t.Errorf("redrew %v and kept %d", f.drawn, report.Kept)
	}
	if mended, _ := os.ReadFile(file(7)); !bytes.Equal(mended, good) || len(listing(dir)) != 120 {
		t.Errorf("frame 7 differs, or a draft is left among %d files", len(listing(dir)))
	}
	for _, step := range []struct {
		inputs string
		want   int
	}{{"a", 0}, {"b", 120}} {
		if report := newFake(120, step.inputs).run(t, Options{Output: dir, Resume: true}); report.Drawn != step.want {
			t.Errorf("inputs %s: redrew %d frames, want %d", step.inputs, report.Drawn, step.want)
		}
	}
}

func TestFramesLeftOverAreReportedAndKept(t *testing.T) {
	dir := t.TempDir()
	newFake(120, "a").run(t, Options{Output: dir})
	report := newFake(90, "b").run(t, Options{Output: dir, Frames: "0-89"})
	if frames.Format(report.LeftOver) != "90-119" || len(report.Earlier) > 0 || len(listing(dir)) != 120 {
		t.Errorf("got %+v", report)
	}
	if report = newFake(90, "b").run(t, Options{Output: dir, Frames: "10-"}); frames.Format(report.Earlier) != "0-9" {
		t.Errorf("got %+v", report)
	}
}

func TestRefusalsComeBeforeTheFirstFrame(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("file", nil, 0o666))
	for want, o := range map[string]Options{
		"cannot write file":       {Output: "file/frames"},
		"holds one frame, not 10": {Output: "still.png"},
		"pictures are .png":       {Output: "shot/%04d.jpg"},
		"videos .mp4":             {Output: "trailer.avi"},
		"cannot be resumed":       {Output: "out.mp4", Resume: true},
		"cannot share a video":    {Output: "out.mp4", Shard: frames.Shard{Count: 2}},
		"--music needs a video":   {Output: "frames", Music: "song.wav"},
		"--resume needs PNG":      {Output: "-", Resume: true},
		"last frame is 9":         {Output: "frames", Frames: "10"},
		"--workers is -1":         {Output: "frames", Workers: -1},
		"no name":                 {},
	} {
		newFake(10, "").requireRefusal(t, o, want)
	}
	if got := listing("."); len(got) != 1 {
		t.Errorf("refused jobs left %v", got)
	}
}

func TestDigestFollowsContentsAndNotNames(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"ab": "ab", "copy": "ab", "a": "a", "b": "b", "empty": ""} {
		check(t, os.WriteFile(name, []byte(text), 0o666))
	}
	digest := func(settings string, paths ...string) string {
		sum, err := Digest(settings, paths...)
		check(t, err)
		return sum
	}
	if digest("", "ab") != digest("", "copy") || digest("", "a", "b") == digest("", "ab", "empty") || digest("x", "a") == digest("y", "a") {
		t.Error("digests confuse their inputs")
	}
}

// BenchmarkOverhead is the runner's own cost for a frame.
func BenchmarkOverhead(b *testing.B) {
	src := Source{Size: image.Pt(1920, 1080), Count: b.N, Start: func(context.Context, []int, int) (DrawFunc, error) {
		return func(context.Context, int, *image.RGBA) error { return nil }, nil
	}}
	b.ReportAllocs()
	if _, err := Run(b.Context(), src, Options{Output: "-", Stdout: io.Discard}); err != nil {
		b.Fatal(err)
	}
}
