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
	passed := int64(0)
	err = eachPiece(text, func(piece []byte) error {
		if err := s.findNames(piece); err != nil {
			return err
		}
		s.add(piece)
		if passed += int64(len(piece)); passed > plenty && s.vertices+s.faces == 0 {
			return errNoTriangles
		}
		return checkGeometry(s.vertices, s.triangles())
	})
	switch {
	case err != nil:
		return nil, err
	case passed > plenty && (s.vertices == 0 || s.faces == 0):
		return nil, errNoTriangles
	}
	src.triangles = max(s.triangles(), 0)
	if err := surveyMaterials(src, s.libraries.names, s.materials.names); err != nil {
		return nil, err
	}
	return parsing(src, text, readOBJ), nil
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
