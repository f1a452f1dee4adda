//go:build lanes

package raster

import "github.com/splitframe/splitframe/internal/lanes"

// The widths of a peephole's soft edges, in radii: at its rim, in front of its centre, and above its floor.
const rimEdge, depthEdge, floorEdge = 0.4, 0.1, 0.1

// clearnessAt returns how transparent a peephole makes the point at an offset from the eye.
func (p *peephole) clearnessAt(position vec3, o *optics) float32 {
	depth, aside := position.dot(o.forward), position
	if o.perspective {
		aside = position.scale(p.depth / depth)
	} else {
		aside = position.add(o.forward.scale(p.depth - depth))
	}
	perRadius := 1 / p.radius
	return p.clearness * smoothstep((1-aside.sub(p.center).length()*perRadius)*(1/rimEdge)) *
		smoothstep((p.depth-depth)*perRadius*(1/depthEdge)) * smoothstep((position.y-p.floor)*perRadius*(1/floorEdge))
}

// shareOf returns what is left of a fragment's alpha on a draw's side of the holes.
func (d *draw) shareOf(clearness float32) float32 {
	if d.side == insideHoles {
		return lanes.Select(clearness > 0, lanes.Max(1-clearness, 1e-6), 0)
	}
	return lanes.Select(clearness > 0, float32(0), 1)
}

// clearnessAt returns how transparent an object's peepholes make a point.
func (l *lens) clearnessAt(position vec3, object int) (clearness float32) {
	for k := range len(l.peepholes) {
		if p := &l.peepholes[k]; p.object == object {
			clearness = lanes.Max(p.clearnessAt(position, &l.optics), clearness)
		}
	}
	return clearness
}

// cutPeepholes scales the batch's alphas, and returns how many are left above 0.
//
//lanes:kernel
func cutPeepholes(b *batch, d *draw, l *lens, object int) int {
	left := 0
	for i := range lanes.Padded(b.count) {
		b.alpha[i] *= d.shareOf(l.clearnessAt(b.position.at(i), object))
		left += lanes.Count(b.alpha[i] > 0 && b.has(i))
	}
	return left
}
