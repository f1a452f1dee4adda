package clip

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/splitframe/splitframe/internal/fastpng"
	"github.com/splitframe/splitframe/internal/frames"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func colorOf(n int) color.RGBA { return color.RGBA{uint8(16 * n), 200, 60, 255} }

// batch is frames first to last of one render, or of another program if inputs is empty.
type batch struct {
	pattern     string
	first, last int
	inputs      string
	count       int
}

// write saves each batch later than the one before.
func write(t *testing.T, batches ...batch) {
	t.Chdir(t.TempDir())
	for i, b := range batches {
		for n := b.first; n <= b.last; n++ {
			img := image.NewRGBA(image.Rect(0, 0, 16, 8))
			draw.Draw(img, img.Rect, image.NewUniform(colorOf(n)), image.Point{}, draw.Src)
			var texts []fastpng.Text
			if b.inputs != "" {
				texts = []fastpng.Text{{Key: frames.StampKey, Value: frames.Stamp{Inputs: b.inputs, Frame: n, Count: b.count, Rate: "24"}.String()}}
			}
			path := fmt.Sprintf(b.pattern, n)
			check(t, fastpng.WriteFile(path, img, texts...))
			check(t, os.Chtimes(path, time.Time{}, time.Unix(1e9+int64(i), 0)))
		}
	}
}

// requireFrames reads a list all at once, last frame first, and expects frame n to be colorOf(shown(n)).
func requireFrames(t *testing.T, c *Clip, list []int, tolerance int, shown func(n int) int) {
	t.Helper()
	reader, err := c.Start(t.Context(), list)
	check(t, err)
	defer reader.Close()
	var group sync.WaitGroup
	for i := range list {
		group.Go(func() {
			n, img := list[len(list)-1-i], image.NewRGBA(image.Rectangle{Max: c.Size})
			err := reader.Read(t.Context(), n, img)
			want := colorOf(shown(n))
			for at, level := range img.Pix {
				if off := int(level) - int([]uint8{want.R, want.G, want.B, want.A}[at%4]); err != nil || max(off, -off) > tolerance {
					t.Errorf("frame %d is %v, %v; want %v", n, img.Pix[at&^3:][:4], err, want)
					return
				}
			}
		})
	}
	group.Wait()
}

func TestASequenceIsInTheOrderOfItsNumbers(t *testing.T) {
	for _, pattern := range []string{"shot/%d.png", "shot/take2_%04d.PNG", "shot/Frame (%d).png"} {
		write(t, batch{pattern: pattern, first: 1, last: 12}, batch{pattern: "shot/poster%d.png"}, batch{pattern: "shot/._%d.png", last: 3})
		for _, path := range []string{"shot", pattern} {
			c, err := Open(t.Context(), path)
			check(t, err)
			if c.Count != 12 || c.Rate != (frames.Rate{}) {
				t.Errorf("%s: got %+v", path, c)
			}
			requireFrames(t, c, []int{0, 8, 9, 11}, 0, func(n int) int { return n + 1 })
		}
	}
}

func TestFramesOfAnEarlierRenderAreLeftOut(t *testing.T) {
	const p = "%05d.png"
	for name, batches := range map[string][]batch{
		"a shorter scene":             {{p, 0, 11, "old", 12}, {p, 0, 8, "new", 9}},
		"the same, copied over later": {{p, 0, 8, "new", 9}, {p, 9, 11, "old", 12}},
		"a part of a changed scene":   {{p, 0, 11, "old", 12}, {p, 0, 8, "new", 12}},
		"another program's files":     {{p, 0, 11, "", 0}, {p, 0, 8, "new", 9}},
	} {
		write(t, batches...)
		c, err := Open(t.Context(), ".")
		check(t, err)
		if c.Count != 9 || frames.Format(c.LeftOver) != "9-11" || c.Rate != (frames.Rate{Num: 24, Den: 1}) {
			t.Errorf("%s: got %+v", name, c)
		}
	}
}

func TestAmbiguousFoldersAreRefused(t *testing.T) {
	const p = "%05d.png"
	for want, batches := range map[string][]batch{
		"00004.png is missing":          {{p, 0, 3, "a", 12}, {p, 5, 11, "a", 12}},
		"00004.png was made from other": {{p, 0, 11, "old", 12}, {p, 4, 11, "new", 12}},
		"00003.png was made from other": {{p, 0, 11, "old", 12}, {p, 0, 2, "new", 12}, {p, 6, 11, "new", 12}},
		"several sequences":             {{"a%d.png", 0, 3, "", 0}, {"b%d.png", 0, 3, "", 0}},
		"no numbered PNG":               {},
	} {
		write(t, batches...)
		if _, err := Open(t.Context(), "."); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestVideosAreReadAsTheyAreShown(t *testing.T) {
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		t.Skip("needs ffmpeg")
	}
	write(t, batch{pattern: "%d.png", last: 11})
	for _, test := range []struct {
		name, filter string
		fifth        int // The frame that is shown in the place of frame 5.
	}{
		{"-untagged:hd.mp4", "scale=16:720:out_color_matrix=bt709", 5},
		{"dropped.mkv", "select='not(eq(n,5))'", 4},
	} {
		said, err := exec.Command("ffmpeg", "-framerate", "30", "-i", "%d.png", "-vf", test.filter, "-vsync", "passthrough",
			"-c:v", "libx264", "-qp", "0", "-pix_fmt", "yuv444p", "file:"+test.name).CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, said)
		}
		c, err := Open(t.Context(), test.name)
		check(t, err)
		if c.Count != 12 || c.Rate != (frames.Rate{Num: 30, Den: 1}) {
			t.Errorf("%s: got %+v", test.name, c)
		}
		requireFrames(t, c, []int{1, 4, 5, 6, 11}, 2, func(n int) int { return []int{0, 1, 2, 3, 4, test.fifth, 6, 7, 8, 9, 10, 11}[n] })
	}
}
