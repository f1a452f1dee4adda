package model

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/fogleman/fauxgl"
	"github.com/qmuntal/gltf"
)

// chooseNodes puts the nodes in order, and marks those in the default scene.
func (r *gltfReader) chooseNodes() (err error) {
	if r.order, r.parents, err = r.sortNodes(); err != nil {
		return err
	}
	if r.shown, err = r.sceneRoots(r.parents); err != nil {
		return err
	}
	r.nodeNumbers = make([]int, len(r.order))
	for number, i := range r.order {
		r.nodeNumbers[i] = number
		r.shown[i] = r.shown[i] || r.parents[i] != absent && r.shown[r.parents[i]]
	}
	return nil
}

// readScene reads every node, and the meshes of those that are shown.
func (r *gltfReader) readScene() error {
	r.model.nodes = make([]node, len(r.order))
	for number, i := range r.order {
		from, n := r.doc.Nodes[i], &r.model.nodes[number]
		*n = newNode(from)
		if parent := r.parents[i]; parent != absent {
			n.parent = r.nodeNumbers[parent]
		}
		if r.shown[i] && from.Mesh != nil {
			if err := r.addSurfaces(number, from); err != nil {
				return fmt.Errorf("node %d: %w", i, err)
			}
		}
	}
	return nil
}

// sortNodes checks that the nodes form trees, and lists them depth first.
func (r *gltfReader) sortNodes() (order, parents []int, err error) {
	nodes := r.doc.Nodes
	parents = slices.Repeat([]int{absent}, len(nodes))
	for i := range nodes {
		n, err := item(nodes, "node", i)
		if err != nil {
			return nil, nil, err
		}
		for _, child := range n.Children {
			if _, err := item(nodes, "node", child); err != nil {
				return nil, nil, err
			}
			if parents[child] != absent {
				return nil, nil, fmt.Errorf("node %d is a child of both node %d and node %d", child, parents[child], i)
			}
			parents[child] = i
		}
	}
	var stack []int
	for root, parent := range parents {
		if parent == absent {
			stack = append(stack, root)
		}
		for len(stack) > 0 {
			i := stack[len(stack)-1]
			order, stack = append(order, i), stack[:len(stack)-1]
			for _, child := range slices.Backward(nodes[i].Children) {
				stack = append(stack, child)
			}
		}
	}
	if len(order) < len(nodes) {
		return nil, nil, errors.New("its nodes form a cycle")
	}
	return order, parents, nil
}

// sceneRoots marks the top nodes of the default scene, or of the first, or of the file if it has no scenes.
func (r *gltfReader) sceneRoots(parents []int) ([]bool, error) {
	roots := make([]bool, len(parents))
	if len(r.doc.Scenes) == 0 {
		for i, parent := range parents {
			roots[i] = parent == absent
		}
		return roots, nil
	}
	index := *cmp.Or(r.doc.Scene, new(int))
	scene, err := item(r.doc.Scenes, "scene", index)
	if err != nil {
		return nil, err
	}
	if len(r.doc.Scenes) > 1 {
		r.src.warn("it has %d scenes, and only scene %d is drawn", len(r.doc.Scenes), index)
	}
	for _, i := range scene.Nodes {
		if _, err := item(r.doc.Nodes, "node", i); err != nil {
			return nil, fmt.Errorf("scene %d: %w", index, err)
		}
		roots[i] = true
	}
	return roots, nil
}

// newNode reads the fields and not their OrDefault methods, which would turn a scale of 0 into 1.
func newNode(from *gltf.Node) node {
	n := node{name: from.Name, parent: absent}
	if from.Matrix != gltf.DefaultMatrix {
		// The format forbids animating such a node, but exporters do it.
		n.parentFromNode = columnMajor(from.Matrix)
		n.rest = decompose(&n.parentFromNode)
		return n
	}
	copy(n.rest[translation][:], from.Translation[:])
	copy(n.rest[scale][:], from.Scale[:])
	n.rest[rotation] = from.RotationOrDefault()
	n.parentFromNode = n.rest.matrix()
	return n
}

// addSurfaces hangs a node's mesh on it.
func (r *gltfReader) addSurfaces(number int, from *gltf.Node) error {
	m := r.model
	mesh, err := r.mesh(*from.Mesh)
	if err != nil {
		return err
	}
	n := &m.nodes[number]
	n.firstWeight, n.weights = len(m.restWeights), len(mesh.weights)
	m.restWeights = append(m.restWeights, mesh.weights...)
	copy(m.restWeights[n.firstWeight:], from.Weights)

	copies, err := r.copies(from)
	if err != nil {
		return err
	}
	for _, p := range mesh.primitives {
		s := surface{name: mesh.name, node: number, skin: absent, mesh: p.mesh, material: p.material}
		if from.Skin != nil && p.joints > 0 {
			if s.skin, err = r.skin(*from.Skin); err != nil {
				return err
			}
			if has := len(m.skins[s.skin].joints); has < p.joints {
				return fmt.Errorf("its mesh uses %d joints, but skin %d has %d", p.joints, *from.Skin, has)
			}
		}
		for _, s.nodeFromMesh = range copies {
			m.surfaces = push(m.surfaces, s)
		}
	}
	return nil
}

// gpuInstancing is the EXT_mesh_gpu_instancing extension.
type gpuInstancing struct{ Attributes gltf.PrimitiveAttributes }

// copies returns where each copy of a node's mesh lies on it. Without instancing that is one nil.
func (r *gltfReader) copies(from *gltf.Node) ([]*fauxgl.Matrix, error) {
	instancing, err := extension[gpuInstancing](from.Extensions, extInstancing)
	if err != nil || instancing == nil {
		return []*fauxgl.Matrix{nil}, err
	}
	var columns [3]floatAccessor
	count := absent
	for p, name := range [...]string{translation: "TRANSLATION", rotation: "ROTATION", scale: "SCALE"} {
		index, present := instancing.Attributes[name]
		if !present {
			continue
		}
		if columns[p], err = r.readFinite(index, property(p).width()); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		if count != absent && count != columns[p].count() {
			return nil, fmt.Errorf("the attributes of %s differ in length", extInstancing)
		}
		count = columns[p].count()
	}
	if count == absent {
		return []*fauxgl.Matrix{nil}, nil
	}
	copies := make([]*fauxgl.Matrix, count)
	for i := range copies {
		t := noTransform
		for p, column := range columns {
			for j := range column.width {
				t[p][j] = float64(column.values[i*column.width+j])
			}
		}
		copies[i] = new(t.matrix())
	}
	return copies, nil
}

// skin returns the model's number for one of the file's skins.
func (r *gltfReader) skin(i int) (int, error) {
	return once(r.skins, r.doc.Skins, "skin", i, func(from *gltf.Skin) (int, error) {
		s := skin{jointFromMesh: slices.Repeat([]fauxgl.Matrix{fauxgl.Identity()}, len(from.Joints))}
		for _, joint := range from.Joints {
			if _, err := item(r.doc.Nodes, "node", joint); err != nil {
				return 0, err
			}
			s.joints = append(s.joints, r.nodeNumbers[joint])
		}
		if from.InverseBindMatrices != nil {
			matrices, err := r.readFinite(*from.InverseBindMatrices, 16)
			if err != nil {
				return 0, err
			}
			if matrices.count() < len(s.joints) {
				return 0, fmt.Errorf("it has %d joints but %d inverse bind matrices", len(s.joints), matrices.count())
			}
			for j := range s.joints {
				s.jointFromMesh[j] = columnMajor(rows[[16]float32](matrices.values)[j])
			}
		}
		r.model.skins = append(r.model.skins, s)
		return len(r.model.skins) - 1, nil
	})
}
