package scene

import (
	"math"
	"slices"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/internal/unfused"
	"github.com/splitframe/splitframe/model"
)

// body returns the box around a player and its children, scaled and upright but not turned.
// It is zero if there is nothing to draw.
func (t *template) body() fauxgl.Box {
	if size := t.keys.Body; size != nil {
		return fauxgl.Box{Min: fauxgl.V(-size[0]/2, 0, -size[0]/2), Max: fauxgl.V(size[0]/2, size[1], size[0]/2)}
	}
	box, solid := t.bounds()
	if !solid {
		return fauxgl.Box{}
	}
	scale := t.scale
	for above := t.parent; above != nil; above = above.parent {
		scale = scale.Mul(above.scale)
	}
	return compose(fauxgl.Vector{}, fauxgl.V(t.rotation.X, 0, t.rotation.Z), scale).MulBox(box)
}

// bounds returns the box around a template's model and children at time 0, in its own space.
func (t *template) bounds() (box fauxgl.Box, solid bool) {
	if t.model != nil {
		box, solid = fauxgl.Scale(t.extent).MulBox(t.modelBounds()), true
	}
	for _, child := range t.children {
		inner, ok := child.bounds()
		local := child.copyFromModel(0)
		for i := 0; ok && i < len(child.copies); i++ {
			box, solid = box.Extend(unfused.Multiply(&child.copies[i].parentFromCopy, &local).MulBox(inner)), true
		}
	}
	return box, solid
}

// bulk is the share of an animated model's vertices that its body must be wide enough for.
const bulk = 0.9

// modelBounds measures an animated model as it first stands, and without the tips of what it holds.
// At rest a character has its arms out, and cameras that made room for those would stand far off.
func (t *template) modelBounds() fauxgl.Box {
	if len(t.acts) == 0 {
		return t.model.Bounds()
	}
	posed := t.model.Pose(nil, nil, fauxgl.Identity(), t.acts.playing(nil, 0, 0)...)
	var reaches []float64
	for i := range posed {
		for v := range posed[i].Mesh.Positions {
			p := model.Position(&posed[i], v)
			reaches = append(reaches, max(math.Abs(p.X), math.Abs(p.Z)))
		}
	}
	if len(reaches) == 0 {
		return fauxgl.Box{}
	}
	slices.Sort(reaches)
	box, reach := model.Bounds(posed), reaches[int(bulk*float64(len(reaches)))]
	return fauxgl.Box{Min: box.Min.Max(fauxgl.V(-reach, box.Min.Y, -reach)), Max: box.Max.Min(fauxgl.V(reach, box.Max.Y, reach))}
}
