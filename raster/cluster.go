package raster

import (
	"math"
	"slices"

	"github.com/splitframe/splitframe/internal/lanes"
)

// The size of a cluster. Sixty-four vertices are the most that AVX-512 looks up without a gather.
const (
	clusterVertices  = 64
	clusterTriangles = 128
)

// cluster is a patch of neighbouring triangles, which is culled, binned and projected as one.
type cluster struct {
	x, y, z [clusterVertices]float32
	// corners holds three of the cluster's vertex numbers for each triangle, a byte each.
	corners [clusterTriangles]int32
	// sources says where each vertex starts in the mesh's vertices.
	sources                    [clusterVertices]int32
	vertexCount, triangleCount int
	firstTriangle              int
	_                          [5]int // keeps the next cluster on a cache line
}

// clusterGroup holds what culling needs to know of consecutive clusters.
type clusterGroup struct {
	lo, hi, axis [3][lanes.Most]float32
	// spread is the sine of the widest angle between a triangle's normal and axis, or more than 1.
	spread [lanes.Most]float32
}

// buildClusters walks the triangles along a space-filling curve, and starts a cluster whenever one is full.
func (m *mesh) buildClusters() {
	order := m.curveOrder()
	m.triangles = make([][3]int32, len(order), len(order)+1)
	m.clusters = make([]cluster, 0, len(order)/64+1)
	var open *cluster
	seen := vertexSet{mesh: m}
	for i, key := range order {
		for corner, index := range m.source.Indices[3*uint32(key):][:3] {
			m.triangles[i][corner] = int32(index) * int32(m.stride)
		}
		for open == nil || !seen.add(open, m.triangles[i]) {
			m.clusters = append(m.clusters, cluster{firstTriangle: i})
			open, seen.slots = &m.clusters[len(m.clusters)-1], [256]uint8{}
		}
	}
}

// curveOrder returns the numbers of the triangles that can be drawn, each under its place on a Morton curve.
func (m *mesh) curveOrder() []uint64 {
	source := m.source
	lo, hi := gray(math.MaxFloat32), gray(-math.MaxFloat32)
	for _, p := range source.Positions {
		lo, hi = stored(p).least(lo), stored(p).greatest(hi)
	}
	size := hi.sub(lo)
	scale := 1023 / max(size.x, size.y, size.z)
	order := make([]uint64, 0, source.Triangles())
	for i := range source.Triangles() {
		corners := source.Indices[3*i:][:3]
		if int(slices.Max(corners)) >= len(source.Positions) {
			continue
		}
		a, b, c := stored(source.Positions[corners[0]]), stored(source.Positions[corners[1]]), stored(source.Positions[corners[2]])
		if sum := a.add(b).add(c); sum.sub(sum) != (vec3{}) {
			continue // not finite
		}
		// The two halves of a quad share their box, and so stay together.
		cell := a.least(b).least(c).mix(a.greatest(b).greatest(c), 0.5).sub(lo).scale(scale)
		order = append(order, (spreadBits(cell.x)|spreadBits(cell.y)<<1|spreadBits(cell.z)<<2)<<32|uint64(i))
	}
	if len(source.Positions) > clusterVertices {
		slices.Sort(order)
	}
	return order
}

// spreadBits puts two zeros between each of ten bits.
func spreadBits(v float32) uint64 {
	n := uint64(clamp(v, 0, 1023))
	n = (n | n<<16) & 0x030000ff
	n = (n | n<<8) & 0x0300f00f
	n = (n | n<<4) & 0x030c30c3
	return (n | n<<2) & 0x09249249
}

// vertexSet is a hash table of one cluster's vertices. Those that differ only in normal or
// texture coordinates count as one.
type vertexSet struct {
	mesh  *mesh
	slots [256]uint8 // a vertex number plus one
}

// add puts a triangle in the cluster, if there is room.
func (s *vertexSet) add(c *cluster, triangle [3]int32) bool {
	if c.triangleCount == clusterTriangles {
		return false
	}
	var corners int32
	count := c.vertexCount
	for corner, at := range triangle {
		slot := s.find(c, at)
		if *slot == 0 {
			if count == clusterVertices {
				return false
			}
			c.sources[count] = at
			count++
			*slot = uint8(count)
		}
		corners |= int32(*slot-1) << (8 * corner)
	}
	c.corners[c.triangleCount] = corners
	c.vertexCount, c.triangleCount = count, c.triangleCount+1
	return true
}

func (s *vertexSet) find(c *cluster, at int32) *uint8 {
	p := s.mesh.vec3At(at)
	hash := uint8((math.Float32bits(p.x)*0x9e3779b1 + math.Float32bits(p.y)*0x85ebca77 + math.Float32bits(p.z)*0xc2b2ae3d) >> 24)
	for ; s.slots[hash] != 0; hash++ {
		if other := c.sources[s.slots[hash]-1]; other == at || s.mesh.vec3At(other) == p && s.mesh.moveAsOne(at, other) {
			break
		}
	}
	return &s.slots[hash]
}

// measure copies positions into the clusters, and finds their bounds and the mesh's.
func (m *mesh) measure() {
	m.groups = resized(m.groups, (len(m.clusters)+lanes.Most-1)/lanes.Most)
	least, most := gray(math.MaxFloat32), gray(-math.MaxFloat32)
	for i := range m.clusters {
		c := &m.clusters[i]
		g, lane := &m.groups[i/lanes.Most], i%lanes.Most
		fetchPositions(c, m.vertices, g, lane)
		least, most = laneOf(&g.lo, lanes.Index(lane)).least(least), laneOf(&g.hi, lanes.Index(lane)).greatest(most)
		axis, spread := vec3{}, float32(2)
		if !m.deforms() {
			axis, spread = c.cone()
		}
		g.axis[0][lane], g.axis[1][lane], g.axis[2][lane], g.spread[lane] = axis.x, axis.y, axis.z, spread
	}
	m.bounds = boxBetween(least, most)
}

func (m *mesh) clusterBounds(i int) box {
	g, lane := &m.groups[i/lanes.Most], lanes.Index(i%lanes.Most)
	return boxBetween(laneOf(&g.lo, lane), laneOf(&g.hi, lane))
}

func (c *cluster) vertex(i int32) vec3 { return vec3{c.x[i], c.y[i], c.z[i]} }

// cone returns a cone that holds every triangle's normal.
func (c *cluster) cone() (axis vec3, spread float32) {
	var normals [clusterTriangles]vec3
	for i, corners := range c.corners[:c.triangleCount] {
		first, second, third := unpackCorners(corners)
		normals[i] = c.vertex(second).sub(c.vertex(first)).cross(c.vertex(third).sub(c.vertex(first))).unit()
		axis = axis.add(normals[i])
	}
	axis = axis.unit()
	const margin = 0.01 // for rounding
	spread = margin
	for _, n := range normals[:c.triangleCount] {
		if n != (vec3{}) && !(n.dot(axis) > margin) {
			return axis, 2
		}
		spread = max(spread, n.cross(axis).length()+margin)
	}
	return axis, spread
}

// resized returns a slice of length n that keeps the elements, and their storage, that s has room for.
func resized[T any](s []T, n int) []T {
	return slices.Grow(s[:cap(s)], max(0, n-cap(s)))[:n]
}
