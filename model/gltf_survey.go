package model

import (
	"fmt"
	"strings"

	"github.com/qmuntal/gltf"
)

// gltfSurvey holds a glTF file against the limits by what its JSON states, before any accessor is read.
// Where the data could change a sum it takes the most. It passes over whatever is broken, which the
// reader refuses before it allocates for it.
type gltfSurvey struct {
	*gltfReader
	accessors                map[int]int
	meshes                   map[int]meshSize
	instances, posedVertices int
	// unpacked is in bytes, and a float so that no stated count can overflow it.
	unpacked float64
}

// meshSize is the sum over a mesh's primitives, but for targets, which is their most.
// Those that are drawn have triangles.
type meshSize struct{ primitives, drawn, triangles, posedVertices, targets int }

const (
	influenceBytes = 24
	// beyondLimits is past every limit on a count, and small enough to multiply by one.
	beyondLimits = 1 << 40
)

func (r *gltfReader) survey() error {
	s := &gltfSurvey{gltfReader: r, accessors: make(map[int]int, len(r.doc.Accessors)), meshes: map[int]meshSize{}}
	for i, n := range r.doc.Nodes {
		if r.shown[i] && n.Mesh != nil {
			if err := s.node(n); err != nil {
				return fmt.Errorf("node %d: %w", i, err)
			}
		}
	}
	for _, animation := range r.doc.Animations {
		for i := 0; animation != nil && i < len(animation.Samplers); i++ {
			if sampler := animation.Samplers[i]; sampler != nil {
				s.accessor(sampler.Input)
				s.accessor(sampler.Output)
			}
		}
	}
	for _, image := range r.doc.Images {
		if image != nil && image.BufferView != nil {
			if data, err := r.bufferView(*image.BufferView); err == nil {
				s.unpacked += float64(data.Size())
			}
		}
	}
	if s.unpacked > baseUnpackedBytes+unpackedBytesPerByte*float64(r.storedBytes) {
		return fmt.Errorf("it unpacks to more than %d MiB plus %d times its size, which is the limit", baseUnpackedBytes>>20, unpackedBytesPerByte)
	}
	return nil
}

// accessor returns an accessor's count, or 0 if the file is too short to hold that many.
func (s *gltfSurvey) accessor(i int) int {
	count, _ := once(s.accessors, s.doc.Accessors, "accessor", i, func(a *gltf.Accessor) (int, error) {
		width := componentCount(a.Type)
		if _, _, err := s.locate(a.BufferView, a.ByteOffset, a.Count, width*componentBytes(a.ComponentType)); err != nil {
			return 0, nil //nolint:nilerr // The reader reports it.
		}
		s.unpacked += float64(a.Count) * float64(4*width)
		if a.Sparse != nil {
			if _, _, err := s.locate(&a.Sparse.Indices.BufferView, 0, a.Sparse.Count, 1); err == nil {
				s.unpacked += float64(a.Sparse.Count) * float64(4+4*width)
			}
		}
		return min(a.Count, beyondLimits), nil
	})
	return count
}

func (s *gltfSurvey) node(n *gltf.Node) error {
	mesh, err := once(s.meshes, s.doc.Meshes, "mesh", *n.Mesh, s.mesh)
	if err != nil {
		return err
	}
	instancing, err := extension[gpuInstancing](n.Extensions, extInstancing)
	if err != nil {
		return err
	}
	copies := 1
	if instancing != nil {
		for _, index := range instancing.Attributes {
			copies = max(copies, s.accessor(index))
		}
	}
	if n.Skin != nil {
		if skin, err := item(s.doc.Skins, "skin", *n.Skin); err == nil && skin.InverseBindMatrices != nil {
			s.accessor(*skin.InverseBindMatrices)
		}
	}
	s.unpacked += float64(8 * mesh.targets)
	if s.instances += copies * max(mesh.primitives, 1); s.instances > maxInstances {
		return overLimit("instances", maxInstances)
	}
	s.src.instances += copies * mesh.drawn
	s.src.triangles += copies * mesh.triangles
	if err := checkGeometry(0, s.src.triangles); err != nil {
		return err
	}
	if s.posedVertices += copies * mesh.posedVertices; s.posedVertices > maxPosedVertices {
		return overLimit("vertices to pose, counting instances, joint sets and morph targets", maxPosedVertices)
	}
	return nil
}

func (s *gltfSurvey) mesh(m *gltf.Mesh) (size meshSize, err error) {
	for i, p := range m.Primitives {
		if p == nil {
			continue
		}
		if _, placed := p.Attributes[gltf.POSITION]; placed {
			if err := s.primitive(p, &size); err != nil {
				return size, fmt.Errorf("primitive %d: %w", i, err)
			}
		}
	}
	return size, nil
}

func (s *gltfSurvey) primitive(p *gltf.Primitive, size *meshSize) error {
	position, err := item(s.doc.Accessors, "accessor", p.Attributes[gltf.POSITION])
	if err != nil {
		return err
	}
	if _, compressed := p.Extensions[extDraco]; compressed && position.BufferView == nil {
		return errExtension(extDraco)
	}
	vertices := s.accessor(p.Attributes[gltf.POSITION])
	indices, triangles := vertices, 0
	if p.Indices != nil {
		indices = s.accessor(*p.Indices)
	}
	switch p.Mode {
	case gltf.PrimitiveTriangles:
		triangles = indices / 3
	case gltf.PrimitiveTriangleStrip, gltf.PrimitiveTriangleFan:
		triangles = max(indices-2, 0)
	}
	if err := checkGeometry(vertices, triangles); err != nil {
		return err
	}
	// Reading a material reads the headers of its images, and counts their pixels.
	material, err := s.material(p.Material)
	if err != nil {
		return err
	}

	jointSets, vertexBytes := s.attributes(p)
	used, copied := min(vertices, indices), 0
	if p.Indices != nil {
		copied = used // to drop the unused ones
	}
	_, hasNormals := p.Attributes[gltf.NORMAL]
	if _, hasTangents := p.Attributes[gltf.TANGENT]; material.NormalMap != nil && (!hasNormals || !hasTangents) {
		if !hasNormals {
			used = max(used, 3*triangles) // Flat faces share no tangents.
		}
		copied += 2 * used
	}
	s.unpacked += float64(4*max(indices, 3*triangles)+used*influenceBytes*jointSets) + float64(copied)*float64(vertexBytes)
	size.primitives++
	size.drawn += min(triangles, 1)
	size.triangles = min(size.triangles+triangles, beyondLimits)
	size.posedVertices = min(size.posedVertices+used*(1+jointSets+len(p.Targets)), beyondLimits)
	size.targets = max(size.targets, len(p.Targets))
	return nil
}

// attributes counts a primitive's accessors, and returns roughly what one of its vertices costs to copy.
func (s *gltfSurvey) attributes(p *gltf.Primitive) (jointSets, vertexBytes int) {
	for name, index := range p.Attributes {
		if s.accessor(index); strings.HasPrefix(name, "JOINTS_") {
			jointSets++
		}
	}
	vertexBytes = 64 + influenceBytes*jointSets
	for _, target := range p.Targets {
		for _, name := range []string{gltf.POSITION, gltf.NORMAL} {
			if index, morphed := target[name]; morphed {
				s.accessor(index)
				vertexBytes += 12
			}
		}
	}
	return jointSets, vertexBytes
}
