// Package splitframe draws split-screen frames on the CPU: a scene and a frame number go in, and an
// image comes out.
//
// Load a scene, make a [Renderer] for it, and ask for frames in any order, from any number of
// goroutines. A frame is a pure function of the scene and its time.
package splitframe

import (
	"context"
	"image"
)

// Frame draws frame n into a new image, of sRGB colours premultiplied by alpha.
func (r *Renderer) Frame(ctx context.Context, n int) (*image.RGBA, error) {
	dst := image.NewRGBA(r.Bounds())
	if _, err := r.Draw(ctx, dst, n); err != nil {
		return nil, err
	}
	return dst, nil
}

// Draw sets every pixel of dst, which has the size of Bounds, to frame n. Once warm it allocates
// next to nothing. If ctx is cancelled it returns ctx's error, and dst is left part drawn.
func (r *Renderer) Draw(ctx context.Context, dst *image.RGBA, n int) (Stats, error) {
	if err := r.checkFrame(dst, n); err != nil {
		return Stats{}, err
	}
	f := r.borrowFrame(dst)
	defer r.returnFrame(f)

	// The pipeline. It runs for one moment, or with motion blur for several, which are averaged.
	err := f.expose(ctx, n, func(dst *image.RGBA, t float64) {
		f.planViews(t)   // camera:    views, regions and dividers
		f.findCovers(t)  // occlusion: what hides a player
		f.pose(t)        // scene:     the world at time t
		f.drawViews(dst) // raster:    each camera's pixels
		f.joinViews(dst) // composite: one picture, with effects and dividers
	})
	if err == nil {
		err = f.drawOverlays(n) // composite: text, logos, fades and debug marks, never blurred
	}
	return f.stats, err
}
