package raster

import "slices"

// face is triangles that touch and lie in one plane.
type face = [][3]int32

// part is faces that meet in outward folds. So the walls and the top of what stands
// on a floor are a part, even if they are welded to it.
type part []face

// flatness is the sine of the greatest angle that is no fold.
const flatness = 1.0 / 256

// divide returns a mesh's parts, in an order that depends on the mesh alone.
func (m *mesh) divide() []part {
	faceRoots, partRoots := m.joinAtEdges()
	faces, members := make([]face, len(m.triangles)), make([]part, len(m.triangles))
	for i, t := range m.triangles {
		root := faceRoots.root(int32(i))
		faces[root] = append(faces[root], t)
	}
	for i, f := range faces {
		if root := partRoots.root(int32(i)); f != nil {
			members[root] = append(members[root], f)
		}
	}
	return slices.DeleteFunc(members, func(p part) bool { return p == nil })
}

// joinAtEdges joins triangles that share an edge into faces, and into parts.
func (m *mesh) joinAtEdges() (faces, parts forest) {
	faces, parts = separate(len(m.triangles)), separate(len(m.triangles))
	hashes, normals, owners := m.vertexHashes(), make([]vec3, len(m.triangles)), make(map[uint64]int32, 3*len(m.triangles))
	for i, t := range m.triangles {
		normals[i] = m.areaNormal(t).unit()
		for k, from := range t {
			to := t[(k+1)%3]
			edge := edgeHash(hashes[m.vertexAt(from)], hashes[m.vertexAt(to)])
			if other, found := owners[-edge]; found { // the same edge in reverse
				outwards := normals[i].cross(normals[other]).dot(m.vec3At(to).sub(m.vec3At(from)).unit())
				// Walls that stand back to back are no face.
				flat := max(outwards, -outwards) < flatness && normals[i].dot(normals[other]) > 0
				if flat {
					faces.join(int32(i), other)
				}
				if flat || outwards >= flatness {
					parts.join(int32(i), other)
				}
			}
			owners[edge] = int32(i)
		}
	}
	return faces, parts
}

// leastFloor is the share of a mesh's area from which a face counts as a floor.
const leastFloor = 0.125

// hasFloor reports whether some parts have a face that is large enough for a floor.
func (m *mesh) hasFloor(parts []part) bool {
	var total, largest float32
	for _, f := range slices.Concat(parts...) {
		var area float32
		for _, t := range f {
			area += m.areaNormal(t).length()
		}
		total, largest = total+area, max(largest, area)
	}
	return largest > total*leastFloor
}

// areaNormal is twice as long as a triangle's area.
func (m *mesh) areaNormal(t [3]int32) vec3 {
	return m.vec3At(t[1]).sub(m.vec3At(t[0])).cross(m.vec3At(t[2]).sub(m.vec3At(t[0])))
}
