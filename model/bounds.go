package model

import (
	"math"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/world"
)

// Bounds returns the tight box around posed instances, with their skins and morph weights applied.
// It may visit every vertex, so it is for framing a model and not for every frame.
func Bounds(instances []world.Instance) fauxgl.Box {
	all := noExtent()
	corners := map[*world.Mesh][][3]float32{}
	for i := range instances {
		instance := &instances[i]
		mesh := instance.Mesh
		if len(instance.Joints) > 0 || len(instance.MorphWeights) > 0 {
			for vertex := range mesh.Positions {
				p := posedVertex(instance, vertex)
				all.add(p[0], p[1], p[2])
			}
			continue
		}
		// Of many copies of a mesh, most lie well inside the others and need no closer look.
		if len(instances) > 1 && len(mesh.Positions) > 8 {
			if corners[mesh] == nil {
				corners[mesh] = boxCorners(mesh.Bounds())
			}
			grown := all
			if grown.addPlaced(&instance.WorldFromModel, corners[mesh]); grown == all {
				continue
			}
		}
		all.addPlaced(&instance.WorldFromModel, mesh.Positions)
	}
	if all == noExtent() {
		return fauxgl.EmptyBox
	}
	return fauxgl.Box(all)
}

// extent is a box that grows. fauxgl.Box takes a point at the origin for no box at all.
type extent fauxgl.Box

func noExtent() extent {
	far := fauxgl.V(math.Inf(1), math.Inf(1), math.Inf(1))
	return extent{Min: far, Max: far.Negate()}
}

func (e *extent) add(x, y, z float64) {
	stretch(&e.Min.X, &e.Max.X, x)
	stretch(&e.Min.Y, &e.Max.Y, y)
	stretch(&e.Min.Z, &e.Max.Z, z)
}

func stretch(lo, hi *float64, to float64) {
	if to < *lo {
		*lo = to
	}
	if to > *hi {
		*hi = to
	}
}

func (e *extent) addPlaced(m *fauxgl.Matrix, points [][3]float32) {
	for i := range points {
		p := &points[i]
		e.add(placeXYZ(m, float64(p[0]), float64(p[1]), float64(p[2])))
	}
}

func boxCorners(box fauxgl.Box) [][3]float32 {
	lo, hi := fromVector(box.Min).narrow(), fromVector(box.Max).narrow()
	return [][3]float32{
		lo, {hi[0], lo[1], lo[2]}, {lo[0], hi[1], lo[2]}, {lo[0], lo[1], hi[2]},
		hi, {lo[0], hi[1], hi[2]}, {hi[0], lo[1], hi[2]}, {hi[0], hi[1], lo[2]},
	}
}

// Position returns where a vertex of an instance is in the world, with its skin and morph weights applied.
func Position(instance *world.Instance, vertex int) fauxgl.Vector {
	p := posedVertex(instance, vertex)
	return fauxgl.V(p[0], p[1], p[2])
}

func posedVertex(instance *world.Instance, vertex int) vec4 {
	mesh := instance.Mesh
	p := widen(mesh.Positions[vertex])
	for target, weight := range instance.MorphWeights {
		if offsets := mesh.Morphs[target].Positions; weight != 0 && offsets != nil {
			p = p.addScaled(widen(offsets[vertex]), weight)
		}
	}
	if len(instance.Joints) > 0 && len(mesh.Skin) > 0 {
		var skinned vec4
		for _, set := range mesh.Skin {
			for i, weight := range set.Weights[vertex] {
				if weight != 0 {
					skinned = skinned.addScaled(place(&instance.Joints[set.Joints[vertex][i]], p), float64(weight))
				}
			}
		}
		p = skinned
	}
	return place(&instance.WorldFromModel, p)
}
