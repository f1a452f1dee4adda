package raster

import (
	"sync"
	"sync/atomic"

	"github.com/splitframe/splitframe/world"
)

// mesh is a world.Mesh laid out for kernels.
type mesh struct {
	source *world.Mesh
	serial uint64
	layout
	// vertices holds each vertex's attributes side by side, so that one gather fetches four.
	vertices []float32
	// triangles holds where each corner starts in vertices, in the order of the clusters.
	// It has room for one more, since kernels fetch four corners.
	triangles  [][3]int32
	clusters   []cluster
	groups     []clusterGroup
	bounds     box
	influences []influence
	// jointCount is the number of joints that the influences name.
	jointCount int
	// faceted is true when no triangle's normal varies across it.
	faceted bool
	boxing  func() *boxing
	closure func() closure
}

// layout says where each attribute lies in a vertex. One that the mesh lacks is at 0, where the position is.
type layout struct {
	stride, normal, color, tangent int
	uv                             [2]int
}

// overread is how far past a vertex kernels may read: they fetch eight values, whatever the layout.
const overread = 5

var meshSerials atomic.Uint64

func newMesh(source *world.Mesh) *mesh {
	m := &mesh{source: source, serial: meshSerials.Add(1), layout: layoutOf(source)}
	m.vertices = make([]float32, m.stride*len(source.Positions)+overread)
	for i := range source.Positions {
		v := m.vertices[i*m.stride:]
		copy(v, source.Positions[i][:])
		if m.normal != 0 {
			copy(v[m.normal:], source.Normals[i][:])
		}
		for set, at := range m.uv {
			if at != 0 {
				copy(v[at:], source.UVs[set][i][:])
			}
		}
		if m.color != 0 {
			copy(v[m.color:], source.Colors[i][:])
		}
		if m.tangent != 0 {
			copy(v[m.tangent:], source.Tangents[i][:])
		}
	}
	m.listInfluences()
	m.buildClusters()
	m.measure()
	m.faceted, m.boxing, m.closure = m.isFaceted(), sync.OnceValue(m.findBoxing), sync.OnceValue(m.findClosure)
	return m
}

func layoutOf(source *world.Mesh) layout {
	l := layout{stride: 3}
	place := func(count, width int) int {
		if count < len(source.Positions) {
			return 0
		}
		l.stride += width
		return l.stride - width
	}
	l.normal = place(len(source.Normals), 3)
	l.uv = [2]int{place(len(source.UVs[0]), 2), place(len(source.UVs[1]), 2)}
	l.color, l.tangent = place(len(source.Colors), 4), place(len(source.Tangents), 4)
	return l
}

func (m *mesh) vec3At(at int32) vec3 { return stored([3]float32(m.vertices[at:])) }

func (m *mesh) deforms() bool { return len(m.source.Skin) > 0 || len(m.source.Morphs) > 0 }

func (m *mesh) isFaceted() bool {
	if m.normal == 0 || m.deforms() {
		return m.normal == 0
	}
	offset := int32(m.normal)
	for _, t := range m.triangles {
		if n := m.vec3At(t[0] + offset); n != m.vec3At(t[1]+offset) || n != m.vec3At(t[2]+offset) {
			return false
		}
	}
	return true
}
