package composite

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/splitframe/splitframe/region"
)

var fullHD = image.Rect(0, 0, 1920, 1080)

func benchImage(seed uint64) *image.RGBA {
	img := flat(fullHD.Dx(), fullHD.Dy(), color.RGBA{})
	rng := rand.New(rand.NewPCG(seed, 0))
	for i := range img.Pix {
		img.Pix[i] = byte(rng.Uint32()) | byte(i%4/3*255)
	}
	return img
}

// besideCopy times work, and reports its median as a multiple of that of a plain copy of src to dst.
// The two take turns, in runs long enough to warm the cache, so a change of clock speed meets both.
func besideCopy(b *testing.B, dst, src *image.RGBA, work func()) {
	const run = 8
	var works, copies []time.Duration
	timed := func(f func()) time.Duration {
		start := time.Now()
		f()
		return time.Since(start)
	}
	b.ReportAllocs()
	for b.Loop() {
		if len(works)%run == 0 {
			b.StopTimer()
			for range run {
				copies = append(copies, timed(func() { copy(dst.Pix, src.Pix) }))
			}
			b.StartTimer()
		}
		works = append(works, timed(work))
	}
	slices.Sort(works)
	slices.Sort(copies)
	b.ReportMetric(float64(works[len(works)/2])/float64(copies[len(copies)/2]), "copies")
}

func BenchmarkCopy(b *testing.B) {
	dst, src := benchImage(0), benchImage(1)
	for b.Loop() {
		copy(dst.Pix, src.Pix)
	}
}

func BenchmarkSplit(b *testing.B) {
	dst, one, two := benchImage(0), benchImage(1), benchImage(2)
	for _, modes := range []Debug{0, ShowColors | ShowCenters} {
		for _, degrees := range []float64{0, 20, 45, 60, 88, 90} {
			sin, cos := math.Sincos(degrees * math.Pi / 180)
			dx, dy := cos*0.3, sin*0.3*1080/1920
			s := Split{P1: pt(0.5-dx, 0.5-dy), P2: pt(0.5+dx, 0.5+dy), Thickness: 3, Debug: modes}
			b.Run(fmt.Sprintf("marks=%v/angle=%v", modes != 0, degrees), func(b *testing.B) {
				besideCopy(b, dst, one, func() { _ = s.Draw(dst, one, two) })
			})
		}
	}
}

func BenchmarkPlainSplit(b *testing.B) {
	dst, one, two := benchImage(0), benchImage(1), benchImage(2)
	s := Split{P1: pt(0.2, 0.4), P2: pt(0.8, 0.6), Thickness: 3, Color: black}
	besideCopy(b, dst, one, func() { plainSplit(s, dst, one, two) })
}

func BenchmarkEffect(b *testing.B) {
	dst, src := benchImage(0), benchImage(1)
	for kind, name := range effectNames {
		f := &Frame{Effects: []Effect{{Kind: EffectKind(kind), Region: region.Whole(), Strength: 1, Time: 0.1}}}
		b.Run(name, func(b *testing.B) { besideCopy(b, dst, src, func() { Draw(dst, f) }) })
	}
}

var benchTitle = Text{Content: "Two players, one screen", Size: 120, Outline: 4, Shadow: 5}

func BenchmarkTitle(b *testing.B) {
	dst, src := benchImage(0), benchImage(1)
	f := &Frame{Overlays: []Overlay{{graphic(b, benchTitle), pt(960, 540), pt(0.5, 0.5), 0.9}}}
	besideCopy(b, dst, src, func() { Draw(dst, f) })
}

func BenchmarkNewTitle(b *testing.B) {
	title := benchTitle
	title.Font = defaultFont()
	for b.Loop() {
		_, _ = title.draw()
	}
}

func BenchmarkExposureOfFour(b *testing.B) {
	dst, src := benchImage(0), benchImage(1)
	var e Exposure
	besideCopy(b, dst, src, func() {
		for range 4 {
			e.Add(src)
		}
		e.Resolve(dst)
	})
}
