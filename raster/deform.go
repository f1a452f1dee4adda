package raster

import "github.com/splitframe/splitframe/world"

// posedMesh is the storage for one instance's skinned or morphed mesh.
type posedMesh struct {
	mesh
	joints []affine
}

func isPosed(instance *world.Instance) bool {
	return len(instance.Joints) > 0 && len(instance.Mesh.Skin) > 0 || len(instance.MorphWeights) > 0 && len(instance.Mesh.Morphs) > 0
}

// pose makes p the rest mesh as the instance deforms it.
func (p *posedMesh) pose(rest *mesh, instance *world.Instance) {
	if p.serial != rest.serial {
		vertices, clusters, groups := p.vertices, p.clusters, p.groups
		p.mesh = *rest
		p.vertices, p.clusters, p.groups = vertices, append(clusters[:0], rest.clusters...), groups
	}
	p.vertices = append(p.vertices[:0], rest.vertices...)
	for i, morph := range rest.source.Morphs {
		if i < len(instance.MorphWeights) && instance.MorphWeights[i] != 0 {
			weight := float32(instance.MorphWeights[i])
			p.displace(0, morph.Positions, weight)
			if p.normal != 0 {
				p.displace(p.normal, morph.Normals, weight)
			}
		}
	}
	if len(instance.Joints) > 0 && len(rest.source.Skin) > 0 {
		p.joints = p.joints[:0]
		for i := range instance.Joints {
			x, y, z := rowsOf(&instance.Joints[i])
			p.joints = append(p.joints, affine{x.narrow(), y.narrow(), z.narrow()})
		}
		p.skin()
	}
	p.measure()
}

func (p *posedMesh) set(at int32, v vec3) { copy(p.vertices[at:], []float32{v.x, v.y, v.z}) }

func (p *posedMesh) displace(attribute int, offsets [][3]float32, weight float32) {
	for i, offset := range offsets[:min(len(offsets), len(p.source.Positions))] {
		at := int32(i*p.stride + attribute)
		p.set(at, p.vec3At(at).add(stored(offset).scale(weight)))
	}
}

func (p *posedMesh) skin() {
	for i := range p.source.Positions {
		var blend affine
		for _, set := range p.source.Skin {
			for k, joint := range set.Joints[i] {
				if weight := set.Weights[i][k]; weight != 0 && int(joint) < len(p.joints) {
					j := &p.joints[joint]
					blend.x.addScaled(&j.x, weight)
					blend.y.addScaled(&j.y, weight)
					blend.z.addScaled(&j.z, weight)
				}
			}
		}
		at := int32(i * p.stride)
		p.set(at, blend.point(p.vec3At(at)))
		for _, direction := range [...]int32{int32(p.normal), int32(p.tangent)} {
			if direction != 0 {
				p.set(at+direction, blend.direction(p.vec3At(at+direction)))
			}
		}
	}
}

func (r *row) addScaled(other *row, weight float32) {
	r.vec3, r.offset = r.add(other.scale(weight)), r.offset+float32(other.offset*weight)
}
