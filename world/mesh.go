package world

import "github.com/fogleman/fauxgl"

// Mesh is an indexed list of triangles whose front faces wind counter-clockwise.
// Every attribute is either nil or as long as Positions.
type Mesh struct {
	// Indices holds three vertex numbers for each triangle.
	Indices   []uint32
	Positions [][3]float32
	// Normals may be nil, which makes each triangle flat.
	Normals [][3]float32
	// Tangents follow glTF: the last element is the bitangent's sign. A normal map needs them.
	Tangents [][4]float32
	// UVs are two sets of texture coordinates, with (0, 0) at an image's top left.
	UVs [2][][2]float32
	// Colors multiply the material's colour. They are linear, with straight alpha.
	Colors [][4]float32
	// Skin holds the joints that move each vertex, four to a set.
	Skin   []Influences
	Morphs []Morph
}

// Influences gives four joints for each vertex. A vertex's weights sum to 1 over all of a mesh's sets.
type Influences struct {
	Joints  [][4]uint16
	Weights [][4]float32
}

// Morph holds the offsets that a morph target adds to each vertex at full weight. Either may be nil.
type Morph struct {
	Positions, Normals [][3]float32
}

// Triangles returns the number of triangles.
func (m *Mesh) Triangles() int { return len(m.Indices) / 3 }

// Bounds returns the box around the vertices as they are stored.
func (m *Mesh) Bounds() fauxgl.Box {
	if len(m.Positions) == 0 {
		return fauxgl.EmptyBox
	}
	lo, hi := m.Positions[0], m.Positions[0]
	for _, p := range m.Positions {
		for axis, v := range p {
			lo[axis], hi[axis] = min(lo[axis], v), max(hi[axis], v)
		}
	}
	return fauxgl.Box{Min: Vector(lo), Max: Vector(hi)}
}

// Vector widens a stored position or normal.
func Vector(v [3]float32) fauxgl.Vector {
	return fauxgl.V(float64(v[0]), float64(v[1]), float64(v[2]))
}
