package model

import (
	"bytes"
	"cmp"
	"errors"
	"image"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/splitframe/splitframe/world"
)

// mtl is one material as an MTL file states it. Its statements are keyed in lower case.
type mtl struct {
	path string
	// blender marks a file from Blender, which writes linear colours and its own scale of shininess.
	blender bool
	values  map[string][3]float64
	maps    map[string]*mtlMap
}

// mtlMap is a texture statement.
type mtlMap struct {
	file      string
	line      int
	texture   world.Texture
	bumpScale float64
}

// library holds the materials of an OBJ file's MTL files, by name and by foldName.
type library map[string]*mtl

func (l library) named(name string) *mtl { return cmp.Or(l[name], l[foldName(name)]) }

// readLibraries reads the files that mtllib statements name. It gives nil if there are none.
func readLibraries(src *source, statements []string) (library, error) {
	paths, err := findLibraries(src, statements)
	if err != nil || len(paths) == 0 {
		return nil, err
	}
	defined, size := library{}, 0
	for _, path := range paths {
		data, err := src.loader.ReadFile(path, maxMTLBytes)
		if err != nil {
			return nil, err
		}
		if size += len(data); size > maxMTLBytes {
			return nil, overLimit("MiB of material libraries", maxMTLBytes>>20)
		}
		if err := parseMTL(path, decodeText(data), defined); err != nil {
			return nil, inFile(path, err)
		}
	}
	return defined, nil
}

// readMaterials returns a material for each name that an OBJ file uses: Plain if no library has it.
func readMaterials(src *source, libraries, names []string) ([]*world.Material, error) {
	defined, err := readLibraries(src, libraries)
	if err != nil {
		return nil, err
	}
	used := make([]*mtl, len(names))
	for i, name := range names {
		used[i] = defined.named(name)
		if used[i] != nil {
			err = cmp.Or(err, used[i].requestImages(src))
		} else if defined != nil && name != "" && name != "(null)" {
			src.warn("material %.80q is in no material library, so its faces are plain", name)
		}
	}
	if err != nil {
		return nil, err
	}
	if err := src.decodeImages(); err != nil {
		return nil, err
	}
	materials := make([]*world.Material, len(names))
	images := &mtlImages{source: src, normalMaps: map[*image.NRGBA]bool{}, masked: map[[2]*image.NRGBA]maskedImage{}}
	for i, m := range used {
		if m == nil {
			materials[i] = Plain
		} else if materials[i], err = m.material(images); err != nil {
			return nil, err
		}
	}
	return materials, nil
}

// foldName keys a material for a match regardless of letter case. No real name holds a line end.
func foldName(name string) string { return "\n" + strings.ToLower(name) }

// findLibraries returns the paths of the files that mtllib statements name. One statement may hold
// a name with spaces, or several names.
func findLibraries(src *source, statements []string) ([]string, error) {
	var found numbering
	for _, statement := range statements {
		names := strings.Fields(statement)
		if _, err := src.find(src.path, statement); err == nil || strings.Count(strings.ToLower(statement), ".mtl") < 2 {
			names = []string{statement}
		}
		for _, name := range names {
			if name == "" {
				continue
			}
			path, err := src.find(src.path, name)
			if errors.Is(err, fs.ErrNotExist) {
				// Renaming an OBJ and its MTL together leaves the old name inside.
				own := filepath.Base(src.path)
				path, err = src.find(src.path, strings.TrimSuffix(own, filepath.Ext(own))+".mtl")
			}
			switch {
			case errors.Is(err, fs.ErrNotExist):
				src.warn("material library %.80q was not found, so its materials are plain", name)
			case err != nil:
				return nil, err
			default:
				found.number(path)
			}
		}
	}
	return found.names, nil
}

func parseMTL(path string, text []byte, defined library) error {
	blender := bytes.HasPrefix(bytes.TrimSpace(text), []byte("# Blender"))
	var m *mtl
	for s := newScanner(text); s.nextLine(); s.endLine() {
		keyword := string(s.keyword())
		if keyword == "newmtl" {
			if len(defined) >= 2*maxMaterials {
				return s.errorf("%w", overLimit("materials", maxMaterials))
			}
			m = &mtl{path: path, blender: blender, values: map[string][3]float64{}, maps: map[string]*mtlMap{}}
			name := s.rest()
			defined[name], defined[foldName(name)] = m, m
		} else if m != nil && s.more() {
			if err := m.statement(keyword, s); err != nil {
				return err
			}
		}
	}
	return nil
}

func (m *mtl) statement(keyword string, s *scanner) error {
	switch keyword {
	case "kd", "ks", "ke", "ns", "d", "tr", "illum", "pr", "pm":
		start := *s
		if form := string(s.keyword()); form == "spectral" {
			return nil
		} else if form != "xyz" && form != "-halo" {
			*s = start
		}
		var v [3]float64
		n, err := s.numbers(v[:], 1)
		if n == 1 {
			v[1], v[2] = v[0], v[0]
		}
		m.values[keyword] = [3]float64{float64(orZero(v[0])), float64(orZero(v[1])), float64(orZero(v[2]))}
		return err
	case "bump", "map_bump", "norm", "map_kn":
		m.addMap("bump", s)
	default:
		if strings.HasPrefix(keyword, "map_") || keyword == "disp" || keyword == "decal" || keyword == "refl" {
			m.addMap(keyword, s)
		}
	}
	return nil
}

// addMap reads a texture statement: options, then a file name that may hold spaces.
func (m *mtl) addMap(keyword string, s *scanner) {
	t := &mtlMap{line: s.line, bumpScale: 1}
	size, offset := []float64{1, 1, 1}, []float64{0, 0, 0}
	for t.file == "" && s.more() {
		start := *s
		switch strings.ToLower(string(s.word())) {
		case "-s":
			optionNumbers(s, size)
		case "-o":
			optionNumbers(s, offset)
		case "-t", "-mm":
			optionNumbers(s, make([]float64, 3))
		case "-bm":
			scale := []float64{1}
			optionNumbers(s, scale)
			t.bumpScale = scale[0]
		case "-clamp":
			if string(s.keyword()) == "on" {
				t.texture.WrapU, t.texture.WrapV = world.Clamp, world.Clamp
			}
		case "-blendu", "-blendv", "-boost", "-cc", "-colorspace", "-imfchan", "-texres", "-type":
			s.word()
		default:
			*s = start
			t.file = s.rest()
		}
	}
	// The options act on the file's v, which runs upwards.
	if transform := [6]float64{size[0], 0, offset[0], 0, size[1], 1 - size[1] - offset[1]}; transform != [6]float64{0: 1, 4: 1} {
		t.texture.Transform = &transform
	}
	// Blender writes "." for an image that has no file.
	if t.file != "" && t.file != "." {
		m.maps[keyword] = t
	}
}

// optionNumbers reads up to len(dst) numbers, and stops before a word that is not one.
func optionNumbers(s *scanner, dst []float64) {
	for i := range dst {
		start := *s
		value, err := s.number()
		if err != nil {
			*s = start
			return
		}
		dst[i] = float64(orZero(value))
	}
}
