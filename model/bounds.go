package model

import (
	"math"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/world"
)

// Bounds returns the tight box around posed instances, with their skins and morph weights applied.
// It visits every vertex, so it is for framing a model and not for every frame.
func Bounds(instances []world.Instance) fauxgl.Box {
	inf := math.Inf(1)
	lo, hi := vec4{inf, inf, inf}, vec4{-inf, -inf, -inf}
	for i := range instances {
		instance := &instances[i]
		for vertex := range instance.Mesh.Positions {
			p := posedVertex(instance, vertex)
			for axis := range 3 {
				if p[axis] < lo[axis] {
					lo[axis] = p[axis]
				}
				if p[axis] > hi[axis] {
					hi[axis] = p[axis]
				}
			}
		}
	}
	if lo[0] > hi[0] {
		return fauxgl.EmptyBox
	}
	return fauxgl.Box{Min: fauxgl.V(lo[0], lo[1], lo[2]), Max: fauxgl.V(hi[0], hi[1], hi[2])}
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
