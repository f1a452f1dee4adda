package model

import (
	"errors"
	"slices"

	"github.com/splitframe/splitframe/world"
)

// polygons is geometry as OBJ, STL and PLY files hold it: faces of any size, whose corners pick
// each attribute from a list of its own.
type polygons struct {
	positions [][3]float32
	normals   [][3]float32
	uvs       [][2]float32
	colors    [][4]float32
	// corners holds those of all faces, end to end.
	corners []corner
	faces   []face
}

// corner indexes the lists of attributes. All but the position may be absent.
type corner struct{ position, normal, uv, color int32 }

const absent = -1

type face struct {
	corners int32
	// material indexes the list that model is given.
	material int32
	// smoothing is a group of faces that share the normals that are made for them. Group 0 is flat.
	smoothing int32
}

var errPosition = errors.New("a position is NaN or too large")

// layout says which attributes a material's mesh needs, and its size.
type layout struct {
	normals, uvs, colors bool
	indices              int
}

// model triangulates the faces into one mesh for each material. Triangles keep their order, and
// corners that are alike become one vertex. Every index must be in range.
func (p *polygons) model(materials []*world.Material) (*Model, error) {
	layouts, err := p.layouts(len(materials))
	if err != nil {
		return nil, err
	}
	p.completeNormals(layouts)

	meshes := make([]meshBuilder, len(materials))
	for i, l := range layouts {
		meshes[i].indices = make([]uint32, 0, l.indices)
	}
	vertices := newWelder(len(p.positions))
	splitter := newTriangulator(len(p.corners))
	var numbers []uint32
	err = p.eachFace(func(f face, corners []corner) error {
		mesh := &meshes[f.material]
		numbers = numbers[:0]
		for _, c := range corners {
			number := vertices.number(c.position, [4]int32{c.normal, c.uv, c.color, f.material}, len(mesh.vertices))
			if number == len(mesh.vertices) {
				mesh.vertices = push(mesh.vertices, c)
			}
			numbers = append(numbers, uint32(number))
		}
		order, err := splitter.split(p.positions, corners)
		for _, i := range order {
			mesh.indices = append(mesh.indices, numbers[i])
		}
		return err
	})
	if err != nil {
		return nil, err
	}

	var surfaces []surface
	for i, material := range materials {
		if layouts[i].indices > 0 {
			surfaces = append(surfaces, surface{mesh: withTangents(p.mesh(&meshes[i], layouts[i]), material), material: material})
		}
	}
	return rigidModel(surfaces...), nil
}

// push appends and doubles. append alone grows a long slice by a quarter, and so copies it five times over.
func push[T any](s []T, v T) []T {
	if len(s) == cap(s) {
		s = slices.Grow(s, max(len(s), 16))
	}
	return append(s, v)
}

// addFace makes a face of the last corners.
func (p *polygons) addFace(corners int, material, smoothing int32) {
	p.faces = push(p.faces, face{int32(corners), material, smoothing})
}

func (p *polygons) eachFace(visit func(face, []corner) error) error {
	rest := p.corners
	for _, f := range p.faces {
		if err := visit(f, rest[:f.corners]); err != nil {
			return err
		}
		rest = rest[f.corners:]
	}
	return nil
}

func (p *polygons) layouts(materials int) ([]layout, error) {
	if err := checkGeometry(0, len(p.corners)-2*len(p.faces)); err != nil {
		return nil, err
	}
	layouts := make([]layout, materials)
	return layouts, p.eachFace(func(f face, corners []corner) error {
		l := &layouts[f.material]
		l.indices += 3 * (len(corners) - 2)
		for i := range corners {
			c := &corners[i]
			if c.normal != absent && p.normals[c.normal] == [3]float32{} {
				c.normal = absent
			}
			l.normals = l.normals || c.normal != absent || f.smoothing != 0
			l.uvs = l.uvs || c.uv != absent
			l.colors = l.colors || c.color != absent
		}
		return nil
	})
}

// completeNormals gives a normal to each corner that lacks one in a mesh that needs them: its
// face's, or the mean by area of the faces of its smoothing group that meet there.
func (p *polygons) completeNormals(layouts []layout) {
	var sums []vec4
	var smooth *welder
	rest := p.corners
	for _, f := range p.faces {
		corners := rest[:f.corners]
		rest = rest[f.corners:]
		if !layouts[f.material].normals || !slices.ContainsFunc(corners, func(c corner) bool { return c.normal == absent }) {
			continue
		}
		if smooth == nil {
			smooth = newWelder(len(p.positions))
		}
		normal, flat := areaNormal(p.positions, corners), len(sums)
		for i, c := range corners {
			if c.normal != absent {
				continue
			}
			number := flat
			if f.smoothing != 0 {
				number = smooth.number(c.position, [4]int32{f.smoothing}, len(sums))
			}
			if number == len(sums) {
				sums = push(sums, vec4{})
			}
			sums[number] = sums[number].addScaled(normal, 1)
			corners[i].normal = int32(len(p.normals) + number)
		}
	}
	for _, sum := range sums {
		p.normals = push(p.normals, sum.unit().narrow())
	}
}

// areaNormal returns a face's normal, with twice the face's area as its length.
func areaNormal(positions [][3]float32, corners []corner) (sum vec4) {
	origin := widen(positions[corners[0].position])
	last := widen(positions[corners[1].position]).sub(origin)
	for _, c := range corners[2:] {
		next := widen(positions[c.position]).sub(origin)
		sum, last = sum.addScaled(last.cross(next), 1), next
	}
	return sum
}

type meshBuilder struct {
	vertices []corner
	indices  []uint32
}

func (p *polygons) mesh(b *meshBuilder, l layout) *world.Mesh {
	mesh := &world.Mesh{Indices: b.indices}
	mesh.Positions = attribute(b.vertices, p.positions, [3]float32{}, func(c corner) int32 { return c.position })
	if l.normals {
		mesh.Normals = attribute(b.vertices, p.normals, [3]float32{}, func(c corner) int32 { return c.normal })
	}
	if l.uvs {
		mesh.UVs[0] = attribute(b.vertices, p.uvs, [2]float32{}, func(c corner) int32 { return c.uv })
	}
	if l.colors {
		mesh.Colors = attribute(b.vertices, p.colors, white, func(c corner) int32 { return c.color })
	}
	return mesh
}

func attribute[T any](vertices []corner, list []T, fallback T, index func(corner) int32) []T {
	values := make([]T, len(vertices))
	for i, c := range vertices {
		values[i] = fallback
		if at := index(c); at != absent {
			values[i] = list[at]
		}
	}
	return values
}

// welder numbers the distinct uses of each position. Most positions have a few, which a short chain
// finds several times faster than a map. The rest, such as the hub of a large fan, overflow into one.
type welder struct {
	heads    []int32 // for each position, 1 + the index of its latest link
	links    []weldLink
	overflow map[weldKey]int32
}

type weldLink struct {
	use          [4]int32
	number, next int32
}

type weldKey struct {
	position int32
	use      [4]int32
}

const longestChain = 8

func newWelder(positions int) *welder {
	return &welder{heads: make([]int32, positions), links: make([]weldLink, 0, positions), overflow: map[weldKey]int32{}}
}

// number returns the number of a use of a position, which is fresh if this is its first time.
func (w *welder) number(position int32, use [4]int32, fresh int) int {
	length := 0
	for at := w.heads[position]; at != 0; length++ {
		link := &w.links[at-1]
		if link.use == use {
			return int(link.number)
		}
		at = link.next
	}
	if length < longestChain {
		w.links = push(w.links, weldLink{use, int32(fresh), w.heads[position]})
		w.heads[position] = int32(len(w.links))
		return fresh
	}
	key := weldKey{position, use}
	if number, known := w.overflow[key]; known {
		return int(number)
	}
	w.overflow[key] = int32(fresh)
	return fresh
}
