package raster

import (
	"math"

	"github.com/splitframe/splitframe/internal/lanes"
)

// closure says which parts of a mesh are the outsides of solids, so that their fronts hide their backs.
type closure struct {
	whole bool
	// triangles has 1 for each triangle of such a part, and 0 for the others. It is empty if all are alike.
	triangles []float32
}

func allOpen() closure { return closure{} }

// findClosure looks for the parts in which every edge is also there in reverse, and that are not inside out.
func (m *mesh) findClosure() closure {
	hashes := m.vertexHashes()
	parts := m.parts(hashes)
	balances, volumes := make([]uint64, len(hashes)), make([]float64, len(hashes))
	for _, t := range m.triangles {
		a, b, c := hashes[m.vertexAt(t[0])], hashes[m.vertexAt(t[1])], hashes[m.vertexAt(t[2])]
		part := parts.root(m.vertexAt(t[0]))
		from := stored(m.source.Positions[part])
		balances[part] += borderHash(a, b, c)
		volumes[part] += float64(m.vec3At(t[0]).sub(from).dot(m.vec3At(t[1]).sub(from).cross(m.vec3At(t[2]).sub(from))))
	}
	closed, count := make([]float32, len(m.triangles)+lanes.Most), 0
	for i, t := range m.triangles {
		if part := parts.root(m.vertexAt(t[0])); balances[part] == 0 && volumes[part] >= 0 {
			closed[i] = 1
			count++
		}
	}
	if count == 0 || count == len(m.triangles) {
		return closure{whole: count > 0}
	}
	return closure{triangles: closed}
}

// borderHash adds up a triangle's edges. The hashes of an edge and its reverse cancel.
func borderHash(a, b, c uint64) uint64 { return edgeHash(a, b) + edgeHash(b, c) + edgeHash(c, a) }

func placeHash(position vec3) uint64 {
	p := position.add(vec3{}) // makes -0 into 0
	return hashOf(0, float64(p.x), float64(p.y), float64(p.z))
}

func edgeHash(from, to uint64) uint64 { return stir(from*3, to) - stir(to*3, from) }

// vertexAt returns the number of the vertex that starts at a place in m.vertices.
func (m *mesh) vertexAt(at int32) int32 { return at / int32(m.stride) }

// vertexHashes are equal for vertices that are in one place, however the joints move.
func (m *mesh) vertexHashes() []uint64 {
	hashes := make([]uint64, len(m.source.Positions))
	for i, position := range m.source.Positions {
		hashes[i] = placeHash(stored(position))
		for _, by := range m.influences {
			if by.weights[i] != 0 {
				hashes[i] += stir(uint64(by.joints[i])<<32, uint64(math.Float32bits(by.weights[i])))
			}
		}
	}
	return hashes
}

// forest divides vertices, or triangles, into sets. Each names another of its set, and the root names itself.
type forest []int32

func (f forest) root(v int32) int32 {
	for ; f[v] != v; v = f[v] {
		f[v] = f[f[v]]
	}
	return v
}

func (f forest) join(a, b int32) { f[f.root(a)] = f.root(b) }

// separate returns a forest of so many sets of one.
func separate(count int) forest {
	f := make(forest, count)
	for i := range f {
		f[i] = int32(i)
	}
	return f
}

// parts joins the vertices that share a place or a triangle.
func (m *mesh) parts(hashes []uint64) forest {
	f, first := make(forest, len(hashes)), make(map[uint64]int32, len(hashes))
	for i, hash := range hashes {
		var seen bool
		if f[i], seen = first[hash]; !seen {
			f[i], first[hash] = int32(i), int32(i)
		}
	}
	for _, t := range m.triangles {
		f.join(m.vertexAt(t[1]), m.vertexAt(t[0]))
		f.join(m.vertexAt(t[2]), m.vertexAt(t[0]))
	}
	return f
}
