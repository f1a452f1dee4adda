// Package model reads meshes, materials and animation clips from glTF, GLB, OBJ, STL and PLY
// files, makes the built-in shapes, and poses any of them as instances to draw.
//
// A Model never changes once it is made, so any number of goroutines may use it.
package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/world"
)

// Plain is the material of every surface that has none of its own: matte and white. A caller
// compares an instance's Material with it, and supplies a colour and a texture. Do not change it.
var Plain = &world.Material{Color: fauxgl.Color{R: 1, G: 1, B: 1, A: 1}}

// Model is a tree of nodes, the surfaces that hang from them, and the clips that move them.
type Model struct {
	nodes    []node // parents come before their children
	surfaces []surface
	skins    []skin
	clips    []*Clip
	// restWeights holds the morph weights of all nodes, end to end.
	restWeights []float64
	// rest is what Pose gives when nothing plays, in model space, surface by surface.
	rest   []world.Instance
	bounds fauxgl.Box

	warnings, files []string
}

type node struct {
	name   string
	parent int // -1 at the top
	rest   transform
	// parentFromNode is rest as a matrix, or the matrix that the file gave.
	parentFromNode fauxgl.Matrix
	// firstWeight and weights give the node's part of restWeights.
	firstWeight, weights int
}

// surface is one mesh with one material, at one place.
type surface struct {
	// name is that of the glTF mesh, if any.
	name     string
	node     int
	skin     int // -1 if rigid
	mesh     *world.Mesh
	material *world.Material
	// nodeFromMesh places one of several copies on a node. It is nil for the only copy.
	nodeFromMesh *fauxgl.Matrix
}

type skin struct {
	joints        []int
	jointFromMesh []fauxgl.Matrix
}

// Triangles returns the number of triangles that a pose draws, instances counted.
func (m *Model) Triangles() int {
	total := 0
	for _, s := range m.surfaces {
		total += s.mesh.Triangles()
	}
	return total
}

// Instances returns the number of instances that Pose appends.
func (m *Model) Instances() int { return len(m.surfaces) }

// Bounds returns the box around the model at rest, with skins and default morph weights applied.
// It includes glTF points and lines, though they are not drawn.
func (m *Model) Bounds() fauxgl.Box { return m.bounds }

// Materials returns each material once, in order of first use. Plain is among them if it is used.
func (m *Model) Materials() []*world.Material {
	var list []*world.Material
	seen := map[*world.Material]bool{}
	for _, s := range m.surfaces {
		if !seen[s.material] {
			seen[s.material] = true
			list = append(list, s.material)
		}
	}
	return list
}

// Clips returns the animation clips in the order of the file.
func (m *Model) Clips() []*Clip { return slices.Clone(m.clips) }

// Clip returns the clip with a name, or nil. An exact match wins over one that differs in letter case.
func (m *Model) Clip(name string) *Clip {
	var near *Clip
	for _, c := range m.clips {
		if c.name == name {
			return c
		}
		if near == nil && strings.EqualFold(c.name, name) {
			near = c
		}
	}
	return near
}

// Warnings names, once each, what the file holds that is not drawn. Each starts with the file's path.
func (m *Model) Warnings() []string { return slices.Clone(m.warnings) }

// Files returns the sorted paths of the model's file and of the side files that were read for it.
func (m *Model) Files() []string { return slices.Clone(m.files) }

// Parts returns the sorted names that Without accepts: those of glTF meshes, and of the nodes that
// hold meshes or lie above them.
func (m *Model) Parts() []string {
	var names []string
	listed := make([]bool, len(m.nodes))
	for _, s := range m.surfaces {
		names = append(names, s.name)
		for n := s.node; n >= 0 && !listed[n]; n = m.nodes[n].parent {
			listed[n] = true
			names = append(names, m.nodes[n].name)
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

// Without returns a model that lacks the named parts and all that hangs from them, such as the
// spare weapons of a character. It shares its meshes, materials and clips with m.
func (m *Model) Without(parts ...string) (*Model, error) {
	known := m.Parts()
	for _, name := range parts {
		if _, found := slices.BinarySearch(known, name); !found {
			return nil, fmt.Errorf("the model has no part named %q", name)
		}
	}
	hidden := make([]bool, len(m.nodes))
	for i, n := range m.nodes {
		hidden[i] = slices.Contains(parts, n.name) || n.parent >= 0 && hidden[n.parent]
	}
	kept := *m
	kept.surfaces = slices.DeleteFunc(slices.Clone(m.surfaces), func(s surface) bool {
		return hidden[s.node] || slices.Contains(parts, s.name)
	})
	kept.settle()
	return &kept, nil
}

// rigidModel makes a model of surfaces that all hang from one node at the origin.
func rigidModel(surfaces ...surface) *Model {
	for i := range surfaces {
		surfaces[i].skin = -1
	}
	m := &Model{nodes: []node{{parent: -1, rest: noTransform, parentFromNode: fauxgl.Identity()}}, surfaces: surfaces}
	m.settle()
	return m
}

// settle works out the rest pose and its bounds.
func (m *Model) settle() {
	m.rest = m.appendPose(nil, new(Store), fauxgl.Identity(), nil)
	m.bounds = Bounds(m.rest)
}
