package raster

import "github.com/splitframe/splitframe/internal/lanes"

// partition has some of a mesh's triangles under each key.
type partition map[int32][][3]int32

// connectedParts gives up as soon as there are more than a stage has room for.
func (m *mesh) connectedParts() partition {
	roots, parts := m.parts(m.vertexHashes()), partition{}
	for _, t := range m.triangles {
		root := roots.root(m.vertexAt(t[0]))
		if parts[root] = append(parts[root], t); len(parts) > mostPieces {
			return nil
		}
	}
	return parts
}

// leastFloor is the share of a level's area that its floor has.
const leastFloor = 0.125

// levelFaces joins the triangles that touch and face the same way. It returns none unless the mesh is like a
// level that is welded into one surface: open underneath, and with a floor for its largest face.
func (m *mesh) levelFaces() partition {
	var opening vec3
	var total float32
	for _, t := range m.triangles {
		normal := m.areaNormal(t)
		opening, total = opening.add(normal), total+normal.length()
	}
	if !(opening.length() > total*leastFloor) {
		return nil
	}
	roots, faces, areas := m.joinFaces(), partition{}, map[int32]float32{}
	var largest float32
	for i, t := range m.triangles {
		root := roots.root(int32(i))
		faces[root], areas[root] = append(faces[root], t), areas[root]+m.areaNormal(t).length()
		largest = max(largest, areas[root])
	}
	if len(faces) < 2 || largest < total*leastFloor {
		return nil
	}
	return faces
}

// areaNormal is twice as long as a triangle's area.
func (m *mesh) areaNormal(t [3]int32) vec3 {
	return m.vec3At(t[1]).sub(m.vec3At(t[0])).cross(m.vec3At(t[2]).sub(m.vec3At(t[0])))
}

func (m *mesh) joinFaces() forest {
	type corner struct {
		place  uint64
		normal [3]int32
	}
	roots, first := make(forest, len(m.triangles)), map[corner]int32{}
	for i, t := range m.triangles {
		roots[i] = int32(i)
		n := m.areaNormal(t).unit().scale(256)
		for _, at := range t {
			c := corner{placeHash(m.vec3At(at)), [3]int32{lanes.Round(n.x), lanes.Round(n.y), lanes.Round(n.z)}}
			if other, seen := first[c]; seen {
				roots[roots.root(int32(i))] = roots.root(other)
			} else {
				first[c] = int32(i)
			}
		}
	}
	return roots
}
