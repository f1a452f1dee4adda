package model

import (
	"bytes"
	"errors"
	"io"
	"strings"
)

var errNotOBJ = errors.New("not an OBJ file: it is binary, or UTF-16 with no byte-order mark")

// objSurvey is what one quick pass over an OBJ file learns.
type objSurvey struct {
	census
	libraries, materials numbering
}

func surveyOBJ(src *source, data *io.SectionReader) (build, error) {
	text, err := asUTF8(data)
	if err != nil {
		return nil, err
	}
	head, err := readPart(text, 0, headBytes)
	if err != nil {
		return nil, err
	}
	if len(head) == headBytes && bytes.IndexByte(head, 0) >= 0 && !hasVertex(head) {
		return nil, errNotOBJ
	}

	var s objSurvey
	// A smaller file than this is left to the parser, which says more. A larger one has geometry by then.
	const plenty = 64 << 20
	large, left := text.Size() > plenty, text.Size()
	err = eachPiece(text, func(piece []byte) error {
		if large && s.needsCounting(piece, left) {
			s.add(piece)
		}
		if left -= int64(len(piece)); text.Size()-left > plenty && s.vertices+s.faces == 0 {
			return errNoTriangles
		}
		if err := checkGeometry(s.vertices, s.triangles()); err != nil {
			return err
		}
		return s.findNames(piece)
	})
	switch {
	case err != nil:
		return nil, err
	case large && (s.vertices == 0 || s.faces == 0):
		return nil, errNoTriangles
	}
	if err := surveyMaterials(src, s.libraries.names, s.materials.names); err != nil {
		return nil, err
	}
	return parsing(src, text, readOBJ), nil
}

// needsCounting reports whether the bytes that are left could pass a limit, or a piece hold the first vertex or face.
func (s *objSurvey) needsCounting(piece []byte, left int64) bool {
	const leastVertex, leastTriangle = len("v 0 0 0\n"), len(" 1")
	return checkGeometry(s.vertices+int(left/int64(leastVertex)), s.triangles()+int(left/int64(leastTriangle))) != nil ||
		s.vertices == 0 || s.faces == 0 && (bytes.IndexByte(piece, 'f') >= 0 || bytes.IndexByte(piece, 'F') >= 0)
}

func hasVertex(text []byte) bool {
	for s := newScanner(text); s.nextLine(); s.endLine() {
		if string(s.keyword()) == "v" {
			if _, err := s.numbers(make([]float64, 3), 3); err == nil {
				return true
			}
		}
	}
	return false
}

// findNames notes the usemtl and mtllib statements. No number holds their first letters, so a search for those is quick.
func (s *objSurvey) findNames(piece []byte) error {
	for _, letter := range []byte("uUmM") {
		for line := newScanner(piece); ; line.toLineEnd() {
			found := bytes.IndexByte(piece[line.at:], letter)
			if found < 0 {
				break
			}
			line.at += found
			if before := bytes.TrimRight(piece[:line.at], " \t"); len(before) > 0 && !isLineEnd(before[len(before)-1]) {
				continue
			}
			switch keyword := string(line.word()); {
			case strings.EqualFold(keyword, "usemtl") && s.materials.number(line.rest()) >= maxMaterials:
				return overLimit("materials", maxMaterials)
			case strings.EqualFold(keyword, "mtllib") && s.libraries.number(line.rest()) >= maxMaterials:
				return overLimit("material libraries", maxMaterials)
			}
		}
	}
	return nil
}

// surveyMaterials counts the images of some materials. It passes over one that cannot be read,
// which is a fault only if a face turns out to use it.
func surveyMaterials(src *source, libraries, names []string) error {
	defined, err := readLibraries(src, libraries)
	if err != nil {
		return err
	}
	for _, name := range names {
		m := defined.named(name)
		if m == nil {
			continue
		}
		pictures := map[string]*picture{}
		for _, keyword := range drawnMaps {
			if t := m.maps[keyword]; t != nil {
				if pictures[keyword], err = src.surveyImage(m.path, t.file); err != nil {
					return m.textureError(t, err)
				}
			}
		}
		// A mask is combined with the colour map into a new image.
		if color, mask := pictures["map_kd"], pictures["map_d"]; mask != nil && (color == nil || color.likeness != mask.likeness) {
			if color == nil {
				color = new(picture)
			}
			if err := src.countImage(color.likeness+"+"+mask.likeness, max(color.texels, mask.texels)); err != nil {
				return err
			}
		}
	}
	return nil
}
