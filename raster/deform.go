package raster

import (
	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/world"
)

// posedMesh is the storage for one instance's skinned or morphed mesh.
type posedMesh struct {
	mesh
	joints []float32
}

func isPosed(instance *world.Instance) bool {
	return len(instance.Joints) > 0 && len(instance.Mesh.Skin) > 0 || len(instance.MorphWeights) > 0 && len(instance.Mesh.Morphs) > 0
}

// pose makes p the rest mesh as the instance deforms it.
func (p *posedMesh) pose(rest *mesh, instance *world.Instance) {
	if p.serial != rest.serial {
		vertices, clusters, groups := p.vertices, p.clusters[:0], p.groups
		p.mesh = *rest
		p.vertices, p.clusters, p.groups = vertices[:0], clusters, groups
		p.vertices, p.clusters = append(p.vertices, rest.vertices...), append(p.clusters, rest.clusters...)
	}
	// A morph or a mirroring joint may open the mesh, or turn it inside out.
	p.closure = rest.closure
	unskinned := rest
	if len(rest.source.Morphs) > 0 {
		copy(p.vertices, rest.vertices)
		unskinned = &p.mesh
	}
	for i, morph := range rest.source.Morphs {
		if i < len(instance.MorphWeights) && instance.MorphWeights[i] != 0 {
			weight := float32(instance.MorphWeights[i])
			p.closure = allOpen
			p.displace(0, morph.Positions, weight)
			if p.normal != 0 {
				p.displace(p.normal, morph.Normals, weight)
			}
		}
	}
	if len(instance.Joints) > 0 && len(rest.source.Skin) > 0 {
		p.skin(unskinned, instance.Joints)
	}
	p.measure()
}

func (p *posedMesh) set(at int, v vec3) {
	to := (*[3]float32)(p.vertices[at:])
	to[0], to[1], to[2] = v.x, v.y, v.z
}

func (p *posedMesh) displace(attribute int, offsets [][3]float32, weight float32) {
	for i, offset := range offsets[:min(len(offsets), len(p.source.Positions))] {
		at := i*p.stride + attribute
		p.set(at, p.vec3At(int32(at)).add(stored(offset).scale(weight)))
	}
}

// influence has one joint and its weight for every vertex.
type influence struct {
	joints  []int32 // where each starts among posedMesh.joints
	weights []float32
}

// jointSize is the number of values in a joint's matrix.
const jointSize = 12

func (m *mesh) listInfluences() {
	count := len(m.source.Positions)
	for _, set := range m.source.Skin {
		for k := range 4 {
			column := influence{make([]int32, count), make([]float32, count)}
			for i := range min(count, len(set.Joints), len(set.Weights)) {
				column.joints[i], column.weights[i] = int32(set.Joints[i][k])*jointSize, set.Weights[i][k]
				m.jointCount = max(m.jointCount, int(set.Joints[i][k])+1)
			}
			m.influences = append(m.influences, column)
		}
	}
}

// moveAsOne reports whether two vertices that start in one place stay together.
func (m *mesh) moveAsOne(a, b int32) bool {
	for _, by := range m.influences {
		if i, j := m.vertexAt(a), m.vertexAt(b); by.joints[i] != by.joints[j] || by.weights[i] != by.weights[j] {
			return false
		}
	}
	return len(m.source.Morphs) == 0
}

// skinned holds the position, normal and tangent of a few vertices.
type skinned [3][3][skinnedCount]float32

const skinnedCount = 128

func (p *posedMesh) skin(from *mesh, joints []fauxgl.Matrix) {
	p.joints = resized(p.joints, (p.jointCount+1)*jointSize)
	clear(p.joints)
	for i := range min(len(joints), p.jointCount) {
		m := &joints[i]
		if x, y, z := rowsOf(m); x.normal.Dot(y.normal.Cross(z.normal)) < 0 {
			p.closure = allOpen
		}
		for k, v := range entriesOf(m) {
			p.joints[i*jointSize+k] = float32(v)
		}
	}
	var out skinned
	for first, total := 0, len(p.source.Positions); first < total; first += skinnedCount {
		count := min(skinnedCount, total-first)
		skinVertices(&out, from, p.joints, first, count)
		for k, offset := range [...]int{0, p.normal, p.tangent} {
			if k > 0 && offset == 0 {
				continue
			}
			interleave(p.vertices[first*p.stride+offset:], p.stride, &out[k], count)
		}
	}
}

// interleave stores count vectors a stride apart.
func interleave(to []float32, stride int, from *[3][skinnedCount]float32, count int) {
	for i, x := range from[0][:count] {
		v := to[i*stride : i*stride+3 : i*stride+3]
		v[0], v[1], v[2] = x, from[1][i], from[2][i]
	}
}
