package model

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/splitframe/splitframe/internal/memo"
)

// Loader reads models and images, each file once, so that their users share them by pointer.
// The zero value reads from disk. It is safe for concurrent use, and loads different files in parallel.
// Errors start with the file's path, and wrap fs.ErrNotExist when a file is missing.
type Loader struct {
	// FS, if set, is read in place of the disk. Do not change it after the first use.
	FS fs.FS
	// Visit, if set, is told of each file before it is read or sought, even one that is missing.
	// Calls come one at a time, and must not use the Loader.
	Visit func(path string)

	models                        loads[*Model]
	picturesByPath, picturesBySum loads[*picture]

	mu    sync.Mutex
	files map[string]bool
}

// Load reads one model from disk. Use a Loader to share textures between several.
func Load(path string) (*Model, error) { return new(Loader).Model(path) }

// IsModelFile reports whether a path ends in .gltf, .glb, .obj, .stl or .ply, in any letter case.
func IsModelFile(path string) bool { return readerFor(path) != nil }

func readerFor(path string) func(*source, []byte) (*Model, error) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".gltf", ".glb":
		return readGLTF
	case ".obj":
		return readOBJ
	case ".stl":
		return readSTL
	case ".ply":
		return readPLY
	}
	return nil
}

// Model reads a model and its side files. The path's extension names the format.
func (l *Loader) Model(path string) (*Model, error) {
	path = l.clean(path)
	return l.models.get(path, func() (*Model, error) {
		if !IsModelFile(path) {
			return nil, fmt.Errorf("%s: not a model format that can be read; export it as .glb, .gltf, .obj, .stl or .ply", path)
		}
		data, err := l.ReadFile(path, maxFileBytes)
		if err != nil {
			return nil, err
		}
		return l.parse(path, data)
	})
}

// parse reads a model from the contents of the file at path.
func (l *Loader) parse(path string, data []byte) (*Model, error) {
	if len(data) == 0 {
		return nil, fmt.Errorf("%s: the file is empty", path)
	}
	src := &source{loader: l, path: path, files: []string{path}}
	m, err := readerFor(path)(src, data)
	if err == nil && m.Triangles() == 0 {
		err = errors.New(strings.Join(append([]string{"the file has no triangles to draw"}, src.warnings...), "; "))
	}
	if err != nil {
		return nil, inFile(path, err)
	}
	slices.Sort(src.files)
	m.files = slices.Compact(src.files)
	for _, warning := range src.warnings {
		m.warnings = append(m.warnings, path+": "+warning)
	}
	return m, nil
}

// Image reads a PNG, JPEG, WebP, BMP, TIFF, GIF or TGA file. Do not change the result, which is shared.
func (l *Loader) Image(path string) (*image.NRGBA, error) {
	path = l.clean(path)
	p, err := l.pictureAt(path)
	if err != nil {
		return nil, err
	}
	img, err := p.decode()
	if err != nil {
		return nil, inFile(path, err)
	}
	return img, nil
}

// Files returns the sorted paths of every file read so far, by loads that failed too.
func (l *Loader) Files() []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Sorted(maps.Keys(l.files))
}

// loads does the load for each key once, and remembers an error as it does a value.
type loads[T any] struct{ outcomes memo.Map[string, outcome[T]] }

type outcome[T any] struct {
	value T
	err   error
}

func (l *loads[T]) get(key string, load func() (T, error)) (T, error) {
	o := l.outcomes.Get(key, func(string) outcome[T] {
		value, err := load()
		return outcome[T]{value, err}
	})
	return o.value, o.err
}

// lineError is a fault on one line of a text file.
type lineError struct {
	line int
	err  error
}

func (e *lineError) Error() string { return fmt.Sprintf("%d: %v", e.line, e.err) }
func (e *lineError) Unwrap() error { return e.err }

// inFile starts an error with "path: " or, if it has a line, "path:line: ".
func inFile(path string, err error) error {
	if _, located := err.(*lineError); located { //nolint:errorlint // A wrapped line is one of a side file.
		return fmt.Errorf("%s:%w", path, err)
	}
	return fmt.Errorf("%s: %w", path, err)
}
