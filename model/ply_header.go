package model

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// plyHeader describes the body of a PLY file.
type plyHeader struct {
	// order is nil for a body of text.
	order    binary.ByteOrder
	elements []plyElement
	textures []string
}

type plyElement struct {
	name       string
	count      int
	properties []plyProperty
}

type plyProperty struct {
	name  string
	value plyType
	// length is the type of a list's length. It has no size for a single value.
	length plyType
}

type plyType struct {
	size          int
	signed, float bool
}

func plyTypeNamed(name string) (t plyType, known bool) {
	switch name {
	case "char", "int8", "uchar", "uint8":
		t.size = 1
	case "short", "int16", "ushort", "uint16":
		t.size = 2
	case "int", "int32", "uint", "uint32":
		t.size = 4
	case "int64", "uint64":
		t.size = 8
	case "float", "float32":
		return plyType{size: 4, float: true}, true
	case "double", "float64":
		return plyType{size: 8, float: true}, true
	default:
		return t, false
	}
	t.signed = name[0] != 'u'
	return t, true
}

// decode reads a binary value of this type.
func (t plyType) decode(order binary.ByteOrder, b []byte) float64 {
	var bits uint64
	switch t.size {
	case 1:
		bits = uint64(b[0])
	case 2:
		bits = uint64(order.Uint16(b))
	case 4:
		bits = uint64(order.Uint32(b))
	default:
		bits = order.Uint64(b)
	}
	switch spare := 64 - 8*t.size; {
	case t.float && t.size == 4:
		return float64(math.Float32frombits(uint32(bits)))
	case t.float:
		return math.Float64frombits(bits)
	case t.signed:
		return float64(int64(bits<<spare) >> spare)
	}
	return float64(bits)
}

// find returns the index of the first property that has one of some names, or absent.
func (e *plyElement) find(names ...string) int {
	return slices.IndexFunc(e.properties, func(p plyProperty) bool { return slices.Contains(names, p.name) })
}

// readPLYHeader leaves the scanner at the start of the body.
func readPLYHeader(s *scanner) (*plyHeader, error) {
	if !s.nextLine() || string(s.keyword()) != "ply" {
		return nil, errors.New(`not a PLY file: it does not start with "ply"`)
	}
	h := new(plyHeader)
	crlf := s.at+1 < len(s.data) && string(s.data[s.at:s.at+2]) == "\r\n"
	for s.endLine(); s.nextLine(); s.endLine() {
		var err error
		switch string(s.keyword()) {
		case "format":
			err = h.readFormat(s)
		case "comment":
			if string(s.keyword()) == "texturefile" {
				h.textures = append(h.textures, s.rest())
			}
		case "element":
			name := string(s.keyword())
			count, bad := strconv.Atoi(string(s.word()))
			if bad != nil || count < 0 {
				return nil, s.errorf("element %.40q needs a count", name)
			}
			h.elements = append(h.elements, plyElement{name: name, count: count})
		case "property":
			err = h.readProperty(s)
		case "end_header":
			if s.toLineEnd(); h.order != nil && !crlf && s.at < len(s.data) {
				s.at++ // In a header whose lines end with CR, a LF after this one is data.
			} else {
				s.endLine()
			}
			return h, nil
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf(`%w: it has no "end_header"`, errCutShort)
}

func (h *plyHeader) readFormat(s *scanner) error {
	switch format := string(s.keyword()); format {
	case "ascii":
	case "binary_little_endian":
		h.order = binary.LittleEndian
	case "binary_big_endian":
		h.order = binary.BigEndian
	default:
		return s.errorf("unknown format %.40q", format)
	}
	return nil
}

func (h *plyHeader) readProperty(s *scanner) error {
	if len(h.elements) == 0 {
		return s.errorf("a property comes before any element")
	}
	var p plyProperty
	name, known := string(s.keyword()), true
	if name == "list" {
		name = string(s.keyword())
		if p.length, known = plyTypeNamed(name); known {
			name = string(s.keyword())
		}
	}
	if known {
		p.value, known = plyTypeNamed(name)
	}
	if !known {
		return s.errorf("unknown type %.40q", name)
	}
	p.name = strings.TrimPrefix(string(s.keyword()), "diffuse_")
	e := &h.elements[len(h.elements)-1]
	e.properties = append(e.properties, p)
	return nil
}
