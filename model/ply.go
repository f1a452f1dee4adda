package model

import (
	"errors"
	"fmt"
	"slices"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/world"
)

// plyReader reads the body of a PLY file.
type plyReader struct {
	*scanner
	*plyHeader
	polygons
	src *source

	// The current row: each property's value or, for a list, its values.
	values []float64
	lists  [][]float64

	vertexCount                   int
	hasNormals, hasUVs, hasColors bool
	vertexColors, faceColors      [][4]float32
	faceUVs                       [][2]float32
}

var errCutShort = errors.New("the file is cut short")

func readPLY(src *source, data []byte) (*Model, error) {
	r := &plyReader{scanner: newScanner(data), src: src}
	var err error
	if r.plyHeader, err = readPLYHeader(r.scanner); err != nil {
		return nil, err
	}
	if err := r.plan(); err != nil {
		return nil, err
	}
	for i := range r.elements {
		if err := r.readElement(&r.elements[i]); err != nil {
			return nil, err
		}
	}
	if r.order == nil && r.nextLine() {
		return nil, r.errorf("the file has more rows than its header states")
	}
	if len(r.faces) == 0 && len(r.positions) > 0 {
		src.warn("points are not drawn")
	}
	// Corners number the faces' own attributes after those of the vertices.
	r.uvs = append(r.uvs, r.faceUVs...)
	r.colors = append(linearColors(r.vertexColors), linearColors(r.faceColors)...)
	materials, err := r.readMaterials()
	if err != nil {
		return nil, err
	}
	return r.model(materials)
}

// plan learns what the vertices have, since faces may come first.
func (r *plyReader) plan() error {
	found := false
	for _, e := range r.elements {
		if e.name != "vertex" {
			continue
		}
		switch {
		case found:
			return errors.New(`the header has two elements named "vertex"`)
		case e.columns(plyPosition) == nil:
			return errors.New("the vertices need properties x, y and z")
		}
		found, r.vertexCount = true, e.count
		r.hasNormals, r.hasUVs, r.hasColors = e.columns(plyNormal) != nil, e.columns(plyUV) != nil, e.columns(plyColor) != nil
	}
	return nil
}

// The names that exporters give to each part of an attribute.
var (
	plyPosition = [][]string{{"x"}, {"y"}, {"z"}}
	plyNormal   = [][]string{{"nx", "normal_x"}, {"ny", "normal_y"}, {"nz", "normal_z"}}
	plyUV       = [][]string{{"s", "u", "texture_u", "texture_s"}, {"t", "v", "texture_v", "texture_t"}}
	plyColor    = [][]string{{"red", "r"}, {"green", "g"}, {"blue", "b"}}
)

// columns returns the property that holds each part of an attribute, or nil if any is missing.
func (e *plyElement) columns(parts [][]string) []int {
	var columns []int
	for _, names := range parts {
		columns = append(columns, e.find(names...))
	}
	if slices.Contains(columns, absent) {
		return nil
	}
	return columns
}

func (r *plyReader) readElement(e *plyElement) error {
	if len(e.properties) == 0 || e.count == 0 {
		return nil
	}
	use := func() error { return nil }
	switch e.name {
	case "vertex":
		use = r.vertexUser(e)
	case "face", "tristrips":
		use = r.faceUser(e)
	case "edge":
		r.src.warn("lines are not drawn")
	}
	r.values, r.lists = make([]float64, len(e.properties)), make([][]float64, len(e.properties))
	for row := range e.count {
		err := r.readRow(e)
		if err == nil {
			err = use()
		}
		if _, located := errors.AsType[*lineError](err); located {
			return err
		} else if err != nil && r.order == nil {
			return r.errorf("%s %d of %d: %w", e.name, row+1, e.count, err)
		} else if err != nil {
			return fmt.Errorf("%s %d of %d: %w", e.name, row+1, e.count, err)
		}
		if r.order == nil {
			r.endLine()
		}
	}
	return nil
}

func (r *plyReader) readRow(e *plyElement) (err error) {
	if r.order == nil && !r.nextLine() {
		return errCutShort
	}
	for i := range e.properties {
		p := &e.properties[i]
		if p.length.size == 0 {
			if r.values[i], err = r.value(p.value); err != nil {
				return err
			}
			continue
		}
		length, err := r.value(p.length)
		if err != nil {
			return err
		}
		if !(length >= 0 && length <= float64(len(r.data))) {
			return fmt.Errorf("a list has a length of %v", length)
		}
		list := r.lists[i][:0]
		for range int(length) {
			value, err := r.value(p.value)
			if err != nil {
				return err
			}
			list = append(list, value)
		}
		r.lists[i] = list
	}
	return nil
}

func (r *plyReader) value(t plyType) (float64, error) {
	if r.order == nil {
		return r.number()
	}
	if len(r.data)-r.at < t.size {
		return 0, errCutShort
	}
	r.at += t.size
	return t.decode(r.order, r.data[r.at-t.size:]), nil
}

// vector picks an attribute from the current row.
func (r *plyReader) vector(columns []int) (v vec4) {
	for i, column := range columns {
		v[i] = r.values[column]
	}
	return v
}

// color picks a colour from the current row. Whole numbers go up to 255 unless they have 16 bits.
func (r *plyReader) color(e *plyElement, columns []int) [4]float32 {
	v, full := r.vector(columns), 255.0
	if t := e.properties[columns[0]].value; t.float {
		full = 1
	} else if t.size == 2 {
		full = 65535
	}
	return [4]float32{orZero(v[0] / full), orZero(v[1] / full), orZero(v[2] / full), 1}
}

// vertexUser returns the function that keeps the current row as a vertex.
func (r *plyReader) vertexUser(e *plyElement) func() error {
	position, normal, uv, color := e.columns(plyPosition), e.columns(plyNormal), e.columns(plyUV), e.columns(plyColor)
	return func() error {
		p := r.vector(position).narrow()
		if !allFinite(p) {
			return errPosition
		}
		r.positions = push(r.positions, p)
		if normal != nil {
			v := r.vector(normal)
			r.normals = push(r.normals, [3]float32{orZero(v[0]), orZero(v[1]), orZero(v[2])})
		}
		if uv != nil {
			v := r.vector(uv)
			r.uvs = push(r.uvs, fromUpwardUV(v[0], v[1]))
		}
		if color != nil {
			r.vertexColors = push(r.vertexColors, r.color(e, color))
		}
		return nil
	}
}

// faceUser returns the function that keeps the current row as a face, or as strips of triangles.
func (r *plyReader) faceUser(e *plyElement) func() error {
	indices, uvs, texture := e.find("vertex_indices", "vertex_index"), e.find("texcoord"), e.find("texnumber")
	color := e.columns(plyColor)
	return func() error {
		if indices == absent {
			return errors.New("there is no list named vertex_indices")
		}
		vertices, first := r.lists[indices], len(r.corners)
		if e.name == "tristrips" {
			return r.addStrips(vertices)
		}
		if len(vertices) < 3 {
			r.src.warn("faces with fewer than three corners are not drawn")
			return nil
		}
		if err := r.addCorners(vertices...); err != nil {
			return err
		}
		if uvs != absent && len(r.lists[uvs]) == 2*len(vertices) {
			r.setUVs(r.corners[first:], r.lists[uvs])
		}
		// Vertex colours are the finer, where a file has both.
		if color != nil && !r.hasColors {
			r.setColor(r.corners[first:], r.color(e, color))
		}
		material := int32(0)
		if texture != absent && r.values[texture] > 0 && r.values[texture] < float64(len(r.textures)) {
			material = int32(r.values[texture])
		}
		r.addFace(len(vertices), material, 0)
		return nil
	}
}

func (r *plyReader) addCorners(vertices ...float64) error {
	for _, vertex := range vertices {
		if !(vertex >= 0 && vertex < float64(r.vertexCount)) {
			return fmt.Errorf("it names vertex %.0f, but there are %d, numbered from 0", vertex, r.vertexCount)
		}
		c := corner{int32(vertex), absent, absent, absent}
		if r.hasNormals {
			c.normal = c.position
		}
		if r.hasUVs {
			c.uv = c.position
		}
		if r.hasColors {
			c.color = c.position
		}
		r.corners = push(r.corners, c)
	}
	return nil
}

// addStrips adds strips of triangles, between which stands -1.
func (r *plyReader) addStrips(vertices []float64) error {
	start := 0
	for i, vertex := range vertices {
		if vertex < 0 {
			start = i + 1
		}
		if i-start < 2 {
			continue
		}
		odd := (i - start) % 2
		if err := r.addCorners(vertices[i-2+odd], vertices[i-1-odd], vertex); err != nil {
			return err
		}
		r.addFace(3, 0, 0)
	}
	return nil
}

func (r *plyReader) setUVs(corners []corner, uvs []float64) {
	for i := range corners {
		corners[i].uv = int32(len(r.faceUVs))
		if r.hasUVs {
			corners[i].uv += int32(r.vertexCount)
		}
		r.faceUVs = push(r.faceUVs, fromUpwardUV(uvs[2*i], uvs[2*i+1]))
	}
}

func (r *plyReader) setColor(corners []corner, color [4]float32) {
	// Runs of one colour share a number, so that their vertices weld.
	if n := len(r.faceColors); n == 0 || r.faceColors[n-1] != color {
		r.faceColors = push(r.faceColors, color)
	}
	for i := range corners {
		corners[i].color = int32(len(r.faceColors) - 1)
	}
}

// readMaterials makes a material of each "comment TextureFile", as MeshLab and scanners write them.
func (r *plyReader) readMaterials() ([]*world.Material, error) {
	if len(r.textures) == 0 || len(r.uvs) == 0 || slices.ContainsFunc(r.textures, r.src.leftBehind) {
		return slices.Repeat([]*world.Material{Plain}, max(len(r.textures), 1)), nil
	}
	var materials []*world.Material
	for _, name := range r.textures {
		material := &world.Material{Color: fauxgl.White, ColorMap: new(world.Texture)}
		if err := r.src.requestFile(r.src.path, name, material.ColorMap); err != nil {
			return nil, fmt.Errorf("texture %w", err)
		}
		materials = append(materials, material)
	}
	return materials, r.src.decodeImages()
}
