package model

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/splitframe/splitframe/world"
)

// The sizes of a binary STL file's parts.
const stlHeaderBytes, stlFacetBytes = 84, 50

// stlReader reads an STL file. The stated normals are ignored, since many exporters leave them zero:
// faces are flat, and face the way that they wind.
type stlReader struct {
	polygons
	numbers map[[2]uint64]int32
}

// surveySTL checks the format and counts facets. No STL file within the limit on size is past another.
func surveySTL(src *source, data *io.SectionReader) (build, error) {
	head, err := readPart(data, 0, headBytes)
	if err != nil {
		return nil, err
	}
	read := (*stlReader).readText
	if isTextSTL(head) {
		words := bytes.ToLower(decodeText(head))
		if len(head) == headBytes && !bytes.Contains(words, []byte("solid")) && !bytes.Contains(words, []byte("vertex")) {
			return nil, errors.New(`not an STL file: it is text, and starts with no "solid" or "vertex"`)
		}
		if data, err = asUTF8(data); err != nil {
			return nil, err
		}
		err = eachPiece(data, func(piece []byte) error {
			src.triangles += bytes.Count(piece, []byte("dloop")) + bytes.Count(piece, []byte("DLOOP")) // "endloop", by a rarer letter
			return nil
		})
	} else {
		var facets int64
		facets, err = countFacets(head, data.Size())
		src.triangles = int(facets)
		read, data = (*stlReader).readBinary, io.NewSectionReader(data, 0, stlHeaderBytes+facets*stlFacetBytes)
	}
	return parsing(src, data, func(_ *source, data []byte) (*Model, error) {
		r := &stlReader{}
		if err := read(r, data); err != nil {
			return nil, err
		}
		return r.model([]*world.Material{Plain})
	}), err
}

// countFacets checks a binary file's count against its size.
func countFacets(head []byte, size int64) (int64, error) {
	if len(head) < stlHeaderBytes {
		return 0, errors.New("the file is cut short in its header")
	}
	body := size - stlHeaderBytes
	switch facets, present := int64(binary.LittleEndian.Uint32(head[80:])), body/stlFacetBytes; {
	case facets > present:
		return 0, fmt.Errorf("the file is cut short: it states %d triangles and holds %d", facets, present)
	case facets == 0 && body%stlFacetBytes == 0: // written to a stream, with no going back for the count
		return present, nil
	default:
		return facets, nil
	}
}

// isTextSTL does not go by the word "solid", with which binary files may start too. Their count of
// facets has a high byte that no text has.
func isTextSTL(data []byte) bool {
	head := decodeText(data[:min(len(data), stlHeaderBytes)])
	return !bytes.ContainsFunc(head, func(c rune) bool { return c < '\t' })
}

// addCorner gives equal positions one number, which leaves a sixth as many vertices to draw.
func (r *stlReader) addCorner(p [3]float32, color int32) error {
	if !allFinite(p) {
		return errPosition
	}
	key := [2]uint64{uint64(math.Float32bits(p[0]))<<32 | uint64(math.Float32bits(p[1])), uint64(math.Float32bits(p[2]))}
	number, known := r.numbers[key]
	if !known {
		number = int32(len(r.positions))
		r.positions, r.numbers[key] = push(r.positions, p), number
	}
	r.corners = push(r.corners, corner{number, absent, absent, color})
	return nil
}

func (r *stlReader) readBinary(data []byte) error {
	header, body := data[:80], data[stlHeaderBytes:]
	facets := len(body) / stlFacetBytes
	r.numbers, r.corners = make(map[[2]uint64]int32, facets/2), make([]corner, 0, 3*facets)
	colored := bytes.Contains(header, []byte("COLOR="))
	var colors map[uint16]int32
	if colored {
		colors = map[uint16]int32{}
	}
	for i := range facets {
		facet := body[i*stlFacetBytes:][:stlFacetBytes]
		color := int32(absent)
		if colored {
			color = r.facetColor(binary.LittleEndian.Uint16(facet[48:]), colors)
		}
		for at := 12; at < 48; at += 12 {
			if err := r.addCorner([3]float32{float32At(facet[at:]), float32At(facet[at+4:]), float32At(facet[at+8:])}, color); err != nil {
				return fmt.Errorf("triangle %d: %w", i+1, err)
			}
		}
		r.addFace(3, 0, 0)
	}
	return nil
}

// facetColor numbers a colour as Materialise Magics packs it: five bits each of red, green and blue
// from the bottom, and a top bit that is set for no colour.
func (r *stlReader) facetColor(packed uint16, numbers map[uint16]int32) int32 {
	if packed>>15 == 1 {
		return absent
	}
	number, known := numbers[packed]
	if !known {
		number = int32(len(r.colors))
		numbers[packed] = number
		r.colors = append(r.colors, linearColor(float64(packed&31)/31, float64(packed>>5&31)/31, float64(packed>>10)/31, 1))
	}
	return number
}

func float32At(b []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(b)) }

func (r *stlReader) readText(data []byte) error {
	s := newScanner(data)
	r.numbers = map[[2]uint64]int32{}
	corners, ended := 0, false
	for s.nextLine() {
		switch string(s.keyword()) {
		case "solid":
			s.endLine()
			ended = false
		case "endsolid":
			s.endLine()
			ended = true
		case "end":
			ended = ended || string(s.keyword()) == "solid"
		case "vertex":
			var v vec4
			if _, err := s.numbers(v[:3], 3); err != nil {
				return err
			}
			if err := r.addCorner(v.narrow(), absent); err != nil {
				return s.errorf("%w", err)
			}
			corners, ended = corners+1, false
		case "endloop", "endfacet", "facet":
			if corners == 1 || corners == 2 {
				return s.errorf("a facet has %d vertices, and needs 3", corners)
			}
			if corners > 0 {
				r.addFace(corners, 0, 0)
			}
			corners = 0
		}
	}
	if len(r.corners) > 0 && (!ended || corners > 0) {
		return s.errorf(`the file is cut short: it does not end with "endfacet" and "endsolid"`)
	}
	return nil
}
