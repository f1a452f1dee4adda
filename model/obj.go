package model

import (
	"bytes"
	"math"
)

// objReader reads a Wavefront OBJ file.
type objReader struct {
	*scanner
	polygons
	src *source

	// rawColors holds the colours written after positions, as written.
	rawColors [][4]float32
	libraries numbering
	materials numbering
	groups    numbering
	// material is the latest usemtl. It gets its number when a face first uses it.
	material       string
	materialNumber int32
	smoothing      int32
	// farthest is the greatest position that a face names, and its line. Faces may come before vertices.
	farthest, farthestLine int
	sawUnknown             bool
}

// numbering numbers names in order of first use.
type numbering struct {
	names   []string
	numbers map[string]int32
}

func (n *numbering) number(name string) int32 {
	number, known := n.numbers[name]
	if !known {
		if n.numbers == nil {
			n.numbers = map[string]int32{}
		}
		number = int32(len(n.names))
		n.names, n.numbers[name] = append(n.names, name), number
	}
	return number
}

func readOBJ(src *source, data []byte) (*Model, error) {
	r := &objReader{scanner: newScanner(data), src: src, materialNumber: absent, farthest: absent}
	for ; r.nextLine(); r.endLine() {
		if err := r.statement(); err != nil {
			return nil, err
		}
	}
	if r.farthest >= len(r.positions) {
		r.line = r.farthestLine
		return nil, r.errorf("a face names vertex %d, but there are only %d", r.farthest+1, len(r.positions))
	}
	if err := checkGeometry(len(r.positions), 0); err != nil {
		return nil, err
	}
	r.scanner = nil // frees the text before the meshes are made
	r.resolveCorners()
	materials, err := readMaterials(src, r.libraries.names, r.materials.names)
	if err != nil {
		return nil, err
	}
	return r.model(materials)
}

func (r *objReader) statement() error {
	switch keyword := r.keyword(); string(keyword) {
	case "v":
		return r.position()
	case "vt":
		var v [2]float64
		_, err := r.numbers(v[:], 1)
		r.uvs = push(r.uvs, fromUpwardUV(v[0], v[1]))
		return err
	case "vn":
		var v [3]float64
		_, err := r.numbers(v[:], 3)
		r.normals = push(r.normals, [3]float32{orZero(v[0]), orZero(v[1]), orZero(v[2])})
		return err
	case "f", "fo":
		return r.face()
	case "s":
		r.smoothing = 0
		if group := string(r.keyword()); group != "off" && group != "0" && group != "" {
			r.smoothing = 1 + r.groups.number(group)
		}
	case "usemtl":
		r.material, r.materialNumber = r.rest(), absent
	case "mtllib":
		r.libraries.number(r.rest())
	case "p":
		r.src.warn("points are not drawn")
	case "l":
		r.src.warn("lines are not drawn")
	case "curv", "curv2", "surf":
		r.src.warn("free-form curves and surfaces are not drawn; export them as polygons")
	case "g", "o", "mg", "vp", "cstype", "deg", "bmat", "step", "parm", "trim", "hole", "scrv", "sp", "end", "con",
		"bevel", "c_interp", "d_interp", "lod", "maplib", "usemap", "shadow_obj", "trace_obj", "ctech", "stech":
	default:
		if bytes.IndexByte(r.data[r.at:min(r.at+2, len(r.data))], 0) >= 0 && len(r.positions) == 0 {
			return r.errorf("%w", errNotOBJ)
		}
		if !r.sawUnknown {
			r.sawUnknown = true
			r.src.warn("unknown statements are skipped, the first being %.40q on line %d", keyword, r.line)
		}
	}
	return nil
}

// position reads "x y z", "x y z w", "x y z r g b" or "x y z r g b a".
func (r *objReader) position() error {
	v := [7]float64{6: 1}
	n, err := r.numbers(v[:], 3)
	if err != nil {
		return err
	}
	position := vec4{v[0], v[1], v[2]}.narrow()
	if !allFinite(position) {
		return r.errorf("%w", errPosition)
	}
	if n >= 6 {
		for len(r.rawColors) < len(r.positions) {
			r.rawColors = push(r.rawColors, noColor)
		}
		r.rawColors = push(r.rawColors, [4]float32{orZero(v[3]), orZero(v[4]), orZero(v[5]), 1})
	}
	r.positions = push(r.positions, position)
	return nil
}

// noColor stands in rawColors for a position that has none.
var noColor [4]float32

func (r *objReader) face() error {
	first := len(r.corners)
	for r.more() {
		c, ok := r.corner()
		if !ok {
			return r.errorf("%.40q is not a corner of a face: want V, V/VT, V//VN or V/VT/VN, where V is a vertex's number from 1", r.word())
		}
		if int(c.position) > r.farthest {
			r.farthest, r.farthestLine = int(c.position), r.line
		}
		r.corners = push(r.corners, c)
	}
	corners := len(r.corners) - first
	switch {
	case corners < 3 && r.at == len(r.data):
		return r.errorf("the file is cut short in the middle of a face")
	case corners < 3:
		r.corners = r.corners[:first]
		r.src.warn("faces with fewer than three corners are not drawn")
		return nil
	case r.materialNumber == absent:
		if r.materialNumber = r.materials.number(r.material); r.materialNumber >= maxMaterials {
			return r.errorf("%w", overLimit("materials", maxMaterials))
		}
	}
	r.addFace(corners, r.materialNumber, r.smoothing)
	return nil
}

// corner reads one corner of a face. If that is malformed it reads nothing.
func (r *objReader) corner() (c corner, ok bool) {
	at := r.at
	c = corner{absent, absent, absent, absent}
	c.position, at = r.index(at, len(r.positions))
	if at < len(r.data) && r.data[at] == '/' {
		c.uv, at = r.index(at+1, len(r.uvs))
		if at < len(r.data) && r.data[at] == '/' {
			c.normal, at = r.index(at+1, len(r.normals))
		}
	}
	if c.position == absent || !r.atWordEnd(at) {
		return c, false
	}
	r.at = at
	return c, true
}

// index reads a number that counts from 1, or back from the end of a list so far. It gives absent
// for no number, for 0, and for one that reaches back past the start.
func (r *objReader) index(at, length int) (index int32, end int) {
	data := r.data
	backwards := at < len(data) && data[at] == '-'
	if backwards {
		at++
	}
	n := int64(0)
	for ; at < len(data) && n < math.MaxInt32/10; at++ {
		digit := data[at] - '0'
		if digit > 9 {
			break
		}
		n = n*10 + int64(digit)
	}
	if backwards && n > 0 {
		return int32(max(int64(length)-n, absent)), at
	}
	return int32(n - 1), at
}

// resolveCorners gives corners their colours, and drops references to normals and texture
// coordinates that the file lacks, which several exporters write.
func (r *objReader) resolveCorners() {
	r.colors = linearColors(r.rawColors)
	for i := range r.corners {
		c := &r.corners[i]
		if int(c.normal) >= len(r.normals) {
			c.normal = absent
		}
		if int(c.uv) >= len(r.uvs) {
			c.uv = absent
			if len(r.uvs) > 0 {
				r.src.warn("faces name texture coordinates that the file lacks")
			}
		}
		if int(c.position) < len(r.rawColors) && r.rawColors[c.position] != noColor {
			c.color = c.position
		}
	}
}
