package model

import "github.com/splitframe/splitframe/world"

func needsTangents(mesh *world.Mesh, material *world.Material) bool {
	return material.NormalMap != nil && mesh.Tangents == nil && mesh.UVs[material.NormalMap.UVSet] != nil
}

// withTangents returns the mesh or, if the material has a normal map and the mesh no tangents, a
// copy that has them. As in MikkTSpace, triangles share a tangent only if their maps have the same
// handedness, so a vertex on the seam of a mirrored texture becomes two.
func withTangents(mesh *world.Mesh, material *world.Material) *world.Mesh {
	if !needsTangents(mesh, material) {
		return mesh
	}
	if mesh.Normals == nil {
		mesh = withFlatNormals(mesh)
	}
	uvs := mesh.UVs[material.NormalMap.UVSet]

	numbers := make([][2]uint32, len(mesh.Positions)) // 1 + the new vertex, for each handedness
	indices := make([]uint32, len(mesh.Indices))
	var order []uint32
	var sums []vec4
	for first := 0; first < len(indices); first += 3 {
		triangle := [3]uint32(mesh.Indices[first:])
		right, up := textureAxes(mesh.Positions, uvs, triangle)
		for i, vertex := range triangle {
			normal := widen(mesh.Normals[vertex]).unit()
			hand, sign := 0, 1.0
			if normal.cross(right).dot(up) < 0 {
				hand, sign = 1, -1
			}
			if numbers[vertex][hand] == 0 {
				order, sums = push(order, vertex), push(sums, vec4{3: sign})
				numbers[vertex][hand] = uint32(len(order))
			}
			number := numbers[vertex][hand] - 1
			indices[first+i] = number
			tangent := right.addScaled(normal, -right.dot(normal)).unit()
			sums[number] = sums[number].addScaled(tangent, cornerWeight(mesh.Positions, triangle, i))
		}
	}

	mesh = reordered(mesh, order, indices)
	mesh.Tangents = make([][4]float32, len(sums))
	for i, sum := range sums {
		tangent := vec4{sum[0], sum[1], sum[2]}.unit()
		if tangent == (vec4{}) {
			tangent = perpendicular(widen(mesh.Normals[i]))
		}
		mesh.Tangents[i] = [4]float32{float32(tangent[0]), float32(tangent[1]), float32(tangent[2]), float32(sum[3])}
	}
	return mesh
}

// textureAxes returns the directions on a triangle of its image's right and top. They are zero
// where the mapping has collapsed.
func textureAxes(positions [][3]float32, uvs [][2]float32, triangle [3]uint32) (right, up vec4) {
	edge := func(i int) (along vec4, du, dv float64) {
		from, to := triangle[0], triangle[i]
		return widen(positions[to]).sub(widen(positions[from])),
			float64(uvs[to][0]) - float64(uvs[from][0]), float64(uvs[to][1]) - float64(uvs[from][1])
	}
	e1, du1, dv1 := edge(1)
	e2, du2, dv2 := edge(2)
	area := float64(du1*dv2) - float64(du2*dv1)
	// Only the directions matter, so multiplying by the area does for dividing by it.
	right = right.addScaled(e1, dv2*area).addScaled(e2, -dv1*area)
	up = up.addScaled(e1, du2*area).addScaled(e2, -du1*area)
	return right.unit(), up.unit()
}

// cornerWeight grows with the angle at a corner of a triangle: it is the chord of that angle.
func cornerWeight(positions [][3]float32, triangle [3]uint32, i int) float64 {
	at := widen(positions[triangle[i]])
	a, b := widen(positions[triangle[(i+1)%3]]).sub(at).unit(), widen(positions[triangle[(i+2)%3]]).sub(at).unit()
	return a.sub(b).length()
}

func perpendicular(v vec4) vec4 {
	if p := v.cross(vec4{0, 1, 0}).unit(); p != (vec4{}) {
		return p
	}
	return vec4{1, 0, 0}
}

// withFlatNormals returns a copy of a mesh in which each triangle has its own vertices and normal.
func withFlatNormals(mesh *world.Mesh) *world.Mesh {
	mesh = reordered(mesh, mesh.Indices, counting(len(mesh.Indices)))
	mesh.Normals = make([][3]float32, len(mesh.Positions))
	for i := 0; i < len(mesh.Positions); i += 3 {
		a, b, c := widen(mesh.Positions[i]), widen(mesh.Positions[i+1]), widen(mesh.Positions[i+2])
		normal := b.sub(a).cross(c.sub(a)).unit().narrow()
		mesh.Normals[i], mesh.Normals[i+1], mesh.Normals[i+2] = normal, normal, normal
	}
	return mesh
}

// counting returns 0 to n-1.
func counting(n int) []uint32 {
	numbers := make([]uint32, n)
	for i := range numbers {
		numbers[i] = uint32(i)
	}
	return numbers
}

// reordered returns a mesh with new indices, whose vertex i is vertex order[i] of the old one.
func reordered(mesh *world.Mesh, order, indices []uint32) *world.Mesh {
	out := &world.Mesh{
		Indices:   indices,
		Positions: gather(mesh.Positions, order),
		Normals:   gather(mesh.Normals, order),
		Tangents:  gather(mesh.Tangents, order),
		UVs:       [2][][2]float32{gather(mesh.UVs[0], order), gather(mesh.UVs[1], order)},
		Colors:    gather(mesh.Colors, order),
	}
	for _, set := range mesh.Skin {
		out.Skin = append(out.Skin, world.Influences{Joints: gather(set.Joints, order), Weights: gather(set.Weights, order)})
	}
	for _, target := range mesh.Morphs {
		out.Morphs = append(out.Morphs, world.Morph{Positions: gather(target.Positions, order), Normals: gather(target.Normals, order)})
	}
	return out
}

func gather[T any](values []T, order []uint32) []T {
	if values == nil {
		return nil
	}
	out := make([]T, len(order))
	for i, from := range order {
		out[i] = values[from]
	}
	return out
}
