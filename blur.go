package splitframe

import (
	"context"
	"image"
	"math"
	"sort"

	"github.com/splitframe/splitframe/composite"
)

// expose fills the frame by calling draw for each moment that the shutter of frame n sees.
func (f *frame) expose(ctx context.Context, n int, draw func(dst *image.RGBA, t float64)) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	t, blur := f.scene.Time(float64(n)), f.scene.MotionBlur
	f.shown = t
	if blur.Shutter == 0 || blur.Samples <= 1 {
		draw(&f.dst, t)
		return ctx.Err()
	}
	if f.moment == nil {
		f.moment = image.NewRGBA(f.Bounds())
	}
	// The shutter is centred on the frame's time, and is never open across a cut that moves a camera.
	from, until := f.shotAround(t)
	opens := max(from, f.scene.Time(float64(n)-float64(blur.Shutter/2)))
	closes := min(until, f.scene.Time(float64(n)+float64(blur.Shutter/2)))
	opens = f.director.Unbroken(t, opens, f.options.Width, f.options.Height)
	closes = f.director.Unbroken(t, closes, f.options.Width, f.options.Height)
	for i := range blur.Samples {
		draw(f.moment, opens+(closes-opens)*(float64(i)+0.5)/float64(blur.Samples))
		if err := ctx.Err(); err != nil {
			f.exposure = composite.Exposure{}
			return err
		}
		start := f.now()
		f.exposure.Add(f.moment)
		f.charge(&f.stats.Composite, start)
	}
	defer f.charge(&f.stats.Composite, f.now())
	f.exposure.Resolve(&f.dst)
	return nil
}

// shotAround returns the stretch of scene time, free of cuts, that holds t. A cut starts a shot.
func (r *Renderer) shotAround(t float64) (from, until float64) {
	from, until = 0, math.Inf(1)
	next := sort.Search(len(r.cuts), func(i int) bool { return r.cuts[i] > t })
	if next > 0 {
		from = max(0, r.cuts[next-1])
	}
	if next < len(r.cuts) {
		until = r.cuts[next]
	}
	return from, until
}
