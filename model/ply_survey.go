package model

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
)

func surveyPLY(src *source, data *io.SectionReader) (build, error) {
	data, err := asUTF8(data)
	if err != nil {
		return nil, err
	}
	h, start, err := findPLYHeader(data)
	if err != nil {
		return nil, err
	}
	if err := h.checkCounts(io.NewSectionReader(data, start, data.Size()-start)); err != nil {
		return nil, err
	}
	for _, e := range h.elements {
		if e.name == "face" && len(e.properties) > 0 {
			src.triangles += e.count
		}
	}
	if len(h.textures) > maxMaterials {
		return nil, overLimit("materials", maxMaterials)
	}
	if slices.ContainsFunc(h.elements, func(e plyElement) bool { return e.columns(plyUV) != nil || e.find("texcoord") != absent }) {
		for _, name := range h.textures {
			if _, err := src.surveyImage(src.path, name); err != nil {
				return nil, fmt.Errorf("texture %w", err)
			}
		}
	}
	return parsing(src, data, readPLY), nil
}

// findPLYHeader reads more and more of a file until it has the header, and returns where the body starts.
func findPLYHeader(data *io.SectionReader) (*plyHeader, int64, error) {
	for size := int64(headBytes); size <= maxPLYHeaderBytes; size *= 2 {
		head, err := readPart(data, 0, size)
		if err != nil {
			return nil, 0, err
		}
		partial := size < data.Size()
		if end := bytes.LastIndexAny(head, "\r\n"); partial && end >= 0 {
			head = head[:end+1]
		}
		s := newScanner(head)
		if h, err := readPLYHeader(s); !partial || !errors.Is(err, errCutShort) {
			return h, int64(s.at), err
		}
	}
	return nil, 0, overLimit("MiB of header", maxPLYHeaderBytes>>20)
}

// room is the least that a value takes: bytes in a binary body, or one word of text.
func (h *plyHeader) room(t plyType) int64 {
	if h.order == nil {
		return 1
	}
	return int64(t.size)
}

// checkCounts holds the header's counts against the size of the body, and then against the limits.
func (h *plyHeader) checkCounts(body *io.SectionReader) error {
	var vertices, faces int
	// fixed is the room that all but the lists' items take, and perCorner what a corner adds to that.
	var fixed, perCorner int64
	for _, e := range h.elements {
		if len(e.properties) == 0 || e.count == 0 {
			continue
		}
		if int64(e.count) > body.Size() {
			return fmt.Errorf("%w: it states %d of element %.40q", errCutShort, e.count, e.name)
		}
		isFace := e.name == "face" || e.name == "tristrips"
		if isFace {
			faces += e.count
		} else if e.name == "vertex" {
			vertices += e.count
		}
		indices := e.find("vertex_indices", "vertex_index")
		for i, p := range e.properties {
			if p.length.size == 0 {
				fixed += int64(e.count) * h.room(p.value)
				continue
			}
			fixed += int64(e.count) * h.room(p.length)
			switch {
			case isFace && i == indices:
				perCorner += h.room(p.value)
			case isFace && p.name == "texcoord":
				perCorner += 2 * h.room(p.value)
			}
		}
	}
	// A small file is left to the parser, which can say on what row it goes wrong.
	if err := checkGeometry(vertices, faces); err != nil || body.Size() <= smallFileBytes {
		return err
	}
	switch {
	case fixed > body.Size():
		return fmt.Errorf("%w: its header states more rows than its size can hold", errCutShort)
	case faces == 0:
		return fmt.Errorf("%w; points are not drawn", errNoTriangles)
	case perCorner == 0:
		return nil
	}
	return h.checkCorners(body, func(room int64) int { return int((room-fixed)/perCorner) - 2*faces })
}

// checkCorners finds polygons and strips that are past the limit by the room that they take.
// Other lists count too, since only parsing could tell them apart.
func (h *plyHeader) checkCorners(body *io.SectionReader, trianglesIn func(room int64) int) error {
	check := func(room int64) error {
		if trianglesIn(room) > maxTriangles {
			return overLimit("triangles, going by the length of its lists", maxTriangles)
		}
		return nil
	}
	if h.order != nil {
		return check(body.Size())
	}
	if mostWords := body.Size()/2 + 1; check(mostWords) == nil {
		return nil
	}
	var c census
	return eachPiece(body, func(piece []byte) error {
		c.add(piece)
		return check(int64(c.words))
	})
}
