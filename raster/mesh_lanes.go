//go:build lanes

package raster

import (
	"math"

	"github.com/splitframe/splitframe/internal/lanes"
)

func fetchVec3(from []float32, at int32) vec3 {
	v := lanes.Quad(from, at)
	return vec3{v[0], v[1], v[2]}
}

// unpackCorners returns the three vertex numbers of one of a cluster's triangles.
func unpackCorners(corners int32) (first, second, third int32) {
	return corners & 0xff, corners >> 8 & 0xff, corners >> 16
}

// fetchPositions copies a cluster's positions from its mesh, and stores their bounds in its group.
//
//lanes:kernel
func fetchPositions(c *cluster, vertices []float32, group *clusterGroup, member int) {
	lo, hi := gray(math.MaxFloat32), gray(-math.MaxFloat32)
	for i := range lanes.Range(c.vertexCount) {
		p := fetchVec3(vertices, c.sources[i])
		c.x[i], c.y[i], c.z[i] = p.x, p.y, p.z
		lo, hi = p.least(lo), p.greatest(hi)
	}
	group.lo[0][member], group.lo[1][member], group.lo[2][member] = lanes.Least(lo.x), lanes.Least(lo.y), lanes.Least(lo.z)
	group.hi[0][member], group.hi[1][member], group.hi[2][member] = -lanes.Least(-hi.x), -lanes.Least(-hi.y), -lanes.Least(-hi.z)
}

// skinVertices moves count vertices from first on by their joints, into the positions, normals and tangents of out.
//
//lanes:kernel
func skinVertices(out *skinned, m *mesh, joints []float32, first, count int) {
	for i := range lanes.Range(count) {
		vertex := i + lanes.Index(first)
		var rows [3][4]float32
		for k := range m.influences {
			if weight := m.influences[k].weights[vertex]; lanes.Count(weight != 0) > 0 {
				for y := range rows {
					joint := lanes.Quad(joints[4*y:], m.influences[k].joints[vertex])
					for x := range joint {
						rows[y][x] += lanes.Select(weight != 0, joint[x]*weight, 0)
					}
				}
			}
		}
		x, y, z := vec3{rows[0][0], rows[0][1], rows[0][2]}, vec3{rows[1][0], rows[1][1], rows[1][2]}, vec3{rows[2][0], rows[2][1], rows[2][2]}
		offsets := [3]int{0, m.normal, m.tangent}
		for k := range offsets {
			if k == 0 || offsets[k] != 0 {
				v := fetchVec3(m.vertices[offsets[k]:], int32(vertex)*int32(m.stride))
				v = vec3{x.dot(v), y.dot(v), z.dot(v)}
				if k == 0 {
					v = v.add(vec3{rows[0][3], rows[1][3], rows[2][3]})
				}
				out[k][0][i], out[k][1][i], out[k][2][i] = v.x, v.y, v.z
			}
		}
	}
}
