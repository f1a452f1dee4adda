package model

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/qmuntal/gltf"

	"github.com/splitframe/splitframe/world"
)

type gltfMesh struct {
	name       string
	primitives []gltfPrimitive
	// weights holds the default weight of each morph target.
	weights []float64
}

type gltfPrimitive struct {
	mesh     *world.Mesh
	material *world.Material
	// joints is the number that a skin needs to have for this mesh.
	joints int
}

func (r *gltfReader) mesh(i int) (*gltfMesh, error) {
	return once(r.meshes, r.doc.Meshes, "mesh", i, func(m *gltf.Mesh) (*gltfMesh, error) {
		out, targets := &gltfMesh{name: m.Name}, 0
		for j, p := range m.Primitives {
			if p == nil {
				continue
			}
			if _, placed := p.Attributes[gltf.POSITION]; !placed {
				r.src.warn("primitives without positions are not drawn")
				continue
			}
			primitive, err := r.primitive(p)
			if err != nil {
				return nil, fmt.Errorf("primitive %d: %w", j, err)
			}
			out.primitives, targets = append(out.primitives, primitive), max(targets, len(p.Targets))
		}
		out.weights = make([]float64, targets)
		copy(out.weights, m.Weights)
		return out, nil
	})
}

func (r *gltfReader) primitive(p *gltf.Primitive) (out gltfPrimitive, err error) {
	material, err := r.material(p.Material)
	if err != nil {
		return out, err
	}
	mesh, err := r.vertices(p, material)
	if err != nil {
		return out, err
	}

	indices, err := r.vertexOrder(p, len(mesh.Positions))
	if err != nil {
		return out, err
	}
	mesh.Indices = indices
	mesh = r.withoutUnusedVertices(mesh)
	mesh.Indices = r.triangleList(p.Mode, mesh.Indices)
	out = gltfPrimitive{mesh: mesh, material: material.Material, joints: normalizeSkin(mesh)}
	if mesh.Triangles() > 0 {
		out.mesh = withTangents(mesh, out.material)
	}
	return out, nil
}

// attributeReader reads attributes that have one element for each vertex. It keeps its first error.
type attributeReader struct {
	*gltfReader
	vertices int
	err      error
}

// read returns nothing if the attribute is absent.
func (a *attributeReader) read(attributes gltf.PrimitiveAttributes, name string, widths ...int) floatAccessor {
	index, present := attributes[name]
	if !present || a.err != nil {
		return floatAccessor{}
	}
	out, err := a.readFloats(index, widths...)
	if err == nil && out.count() != a.vertices {
		err = fmt.Errorf("accessor %d has %d elements, and should have %d", index, out.count(), a.vertices)
	}
	if err != nil {
		a.err = fmt.Errorf("%s: %w", name, err)
		return floatAccessor{}
	}
	return out
}

// vertices reads a primitive's attributes. They are shared with every other user of their accessors.
func (r *gltfReader) vertices(p *gltf.Primitive, material *gltfMaterial) (*world.Mesh, error) {
	positions, err := r.readFinite(p.Attributes[gltf.POSITION], 3)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", gltf.POSITION, err)
	}
	a := &attributeReader{gltfReader: r, vertices: positions.count()}
	mesh := &world.Mesh{Positions: rows[[3]float32](positions.values), Normals: rows[[3]float32](a.read(p.Attributes, gltf.NORMAL, 3).values)}
	if material.NormalMap != nil && mesh.Normals != nil {
		mesh.Tangents = rows[[4]float32](a.read(p.Attributes, gltf.TANGENT, 4).values)
	}
	for slot, set := range material.uvSets {
		mesh.UVs[slot] = rows[[2]float32](a.read(p.Attributes, "TEXCOORD_"+strconv.Itoa(set), 2).values)
	}
	mesh.Colors = a.colors(a.read(p.Attributes, gltf.COLOR_0, 4, 3))
	for set := 0; ; set++ {
		joints, weights := a.read(p.Attributes, "JOINTS_"+strconv.Itoa(set), 4), a.read(p.Attributes, "WEIGHTS_"+strconv.Itoa(set), 4)
		if joints.values == nil || weights.values == nil {
			break
		}
		mesh.Skin = append(mesh.Skin, world.Influences{Joints: a.joints(joints), Weights: rows[[4]float32](weights.values)})
	}
	for _, target := range p.Targets {
		mesh.Morphs = append(mesh.Morphs, a.morph(target, mesh.Normals != nil))
	}
	return mesh, a.err
}

func (a *attributeReader) colors(from floatAccessor) [][4]float32 {
	return convertOnce(a.colorLists, from, func(channels []float32) [4]float32 {
		color := white
		for i, channel := range channels {
			color[i] = min(max(channel, 0), 1)
		}
		return color
	})
}

func (a *attributeReader) joints(from floatAccessor) [][4]uint16 {
	return convertOnce(a.jointLists, from, func(numbers []float32) (joints [4]uint16) {
		for i, number := range numbers {
			joints[i] = uint16(min(max(number, 0), math.MaxUint16))
		}
		return joints
	})
}

// convertOnce converts an accessor's elements once, however many primitives share them.
func convertOnce[T any](cache map[*float32][]T, from floatAccessor, convert func([]float32) T) []T {
	if len(from.values) == 0 {
		return nil
	}
	out, known := cache[&from.values[0]]
	if !known {
		out = make([]T, from.count())
		for i := range out {
			out[i] = convert(from.values[i*from.width:][:from.width])
		}
		cache[&from.values[0]] = out
	}
	return out
}

func (a *attributeReader) morph(target gltf.PrimitiveAttributes, hasNormals bool) world.Morph {
	morph := world.Morph{Positions: rows[[3]float32](a.read(target, gltf.POSITION, 3).values)}
	if hasNormals {
		morph.Normals = rows[[3]float32](a.read(target, gltf.NORMAL, 3).values)
	}
	for _, name := range []string{gltf.TEXCOORD_0, gltf.TEXCOORD_1, gltf.COLOR_0} {
		if _, morphed := target[name]; morphed {
			a.src.warn("morphs of colours and texture coordinates are not drawn")
		}
	}
	return morph
}

// vertexOrder returns a primitive's checked indices, or every vertex in turn if it has none.
func (r *gltfReader) vertexOrder(p *gltf.Primitive, vertices int) ([]uint32, error) {
	if p.Indices == nil {
		return counting(vertices), nil
	}
	indices, err := r.readIndices(*p.Indices)
	if err != nil {
		return nil, fmt.Errorf("indices: %w", err)
	}
	if len(indices) > 0 {
		if last := slices.Max(indices); int64(last) >= int64(vertices) {
			return nil, fmt.Errorf("it names vertex %d, but there are %d, numbered from 0", last, vertices)
		}
	}
	return indices, nil
}

// withoutUnusedVertices drops the vertices that no index names. Some exporters give every primitive
// the vertices of the whole model, which would cost time in every frame.
func (r *gltfReader) withoutUnusedVertices(mesh *world.Mesh) *world.Mesh {
	if len(r.renumbering) < len(mesh.Positions) {
		r.renumbering = make([]uint32, len(mesh.Positions))
	}
	order := make([]uint32, 0, min(len(mesh.Positions), len(mesh.Indices)))
	for _, vertex := range mesh.Indices {
		if r.renumbering[vertex] == 0 {
			order = append(order, vertex)
			r.renumbering[vertex] = uint32(len(order))
		}
	}
	if len(order) < len(mesh.Positions) {
		for i, vertex := range mesh.Indices {
			mesh.Indices[i] = r.renumbering[vertex] - 1
		}
		mesh = reordered(mesh, order, mesh.Indices)
	}
	for _, vertex := range order {
		r.renumbering[vertex] = 0
	}
	return mesh
}

// triangleList returns three indices for each triangle that a mode makes of them.
func (r *gltfReader) triangleList(mode gltf.PrimitiveMode, indices []uint32) []uint32 {
	switch mode {
	case gltf.PrimitiveTriangles:
		return indices[:len(indices)/3*3]
	case gltf.PrimitivePoints:
		r.src.warn("points are not drawn")
		return nil
	case gltf.PrimitiveLines, gltf.PrimitiveLineLoop, gltf.PrimitiveLineStrip:
		r.src.warn("lines are not drawn")
		return nil
	}
	list := make([]uint32, 0, 3*len(indices))
	for i := range len(indices) - 2 {
		if mode == gltf.PrimitiveTriangleStrip {
			list = append(list, indices[i], indices[i+1+i%2], indices[i+2-i%2])
		} else {
			list = append(list, indices[i+1], indices[i+2], indices[0])
		}
	}
	return list
}

// normalizeSkin gives a mesh its own influences, with weights that sum to 1 and with joint 0 wherever
// the weight is 0. It returns how many joints they need.
func normalizeSkin(mesh *world.Mesh) (joints int) {
	if len(mesh.Skin) == 0 {
		return 0
	}
	for i, set := range mesh.Skin {
		mesh.Skin[i] = world.Influences{Joints: slices.Clone(set.Joints), Weights: slices.Clone(set.Weights)}
	}
	for vertex := range mesh.Positions {
		total := 0.0
		for _, set := range mesh.Skin {
			for _, weight := range set.Weights[vertex] {
				total += float64(max(weight, 0))
			}
		}
		if total == 0 {
			total, mesh.Skin[0].Weights[vertex][0] = 1, 1
		}
		for _, set := range mesh.Skin {
			for i, weight := range set.Weights[vertex] {
				if set.Weights[vertex][i] = float32(float64(max(weight, 0)) / total); weight <= 0 {
					set.Joints[vertex][i] = 0
				}
				joints = max(joints, int(set.Joints[vertex][i])+1)
			}
		}
	}
	return joints
}
