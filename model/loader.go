package model

import (
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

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

	surveys  loads[*surveyed]
	models   loads[*Model]
	pictures loads[*picture]
	// decoded holds images by the hash of their files. Packs of models embed the same atlas in each.
	decoded loads[*image.NRGBA]

	mu    sync.Mutex
	files map[string]bool
	// expected counts images by their likeness, before any is read, and made counts them exactly.
	expected texelTally
	made     int64
}

// Load reads one model from disk. Use a Loader to share textures between several.
func Load(path string) (*Model, error) { return new(Loader).Model(path) }

// IsModelFile reports whether a path ends in .gltf, .glb, .obj, .stl or .ply, in any letter case.
func IsModelFile(path string) bool { return surveyFor(path) != nil }

// build reads the bulk of a model that has passed its survey.
type build func() (*Model, error)

// surveyFor returns the function that checks a file against the limits, in little time and memory.
func surveyFor(path string) func(*source, *io.SectionReader) (build, error) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".gltf", ".glb":
		return surveyGLTF
	case ".obj":
		return surveyOBJ
	case ".stl":
		return surveySTL
	case ".ply":
		return surveyPLY
	}
	return nil
}

// parsing returns a build that parses the whole of a file in memory.
func parsing(src *source, from *io.SectionReader, parse func(*source, []byte) (*Model, error)) build {
	return func() (*Model, error) {
		data, err := readAll(from)
		if err != nil {
			return nil, err
		}
		return parse(src, data)
	}
}

// surveyed is a model that is within the limits. It keeps only its counts once it is built.
type surveyed struct {
	images               texelTally
	instances, triangles int
	src                  *source
	build                build
}

func (l *Loader) survey(path string) (*surveyed, error) {
	return l.surveys.get(path, func() (*surveyed, error) {
		if !IsModelFile(path) {
			return nil, fmt.Errorf("%s: not a model format that can be read; export it as .glb, .gltf, .obj, .stl or .ply", path)
		}
		src := &source{loader: l, path: path, files: []string{path}}
		defer src.rest()
		data, err := src.open(path)
		if err != nil {
			return nil, inFile(path, err)
		}
		if data.Size() == 0 {
			return nil, fmt.Errorf("%s: the file is empty", path)
		}
		build, err := surveyFor(path)(src, data)
		if err != nil {
			return nil, inFile(path, err)
		}
		return &surveyed{src.images, max(src.instances, min(src.triangles, 1)), src.triangles, src, build}, nil
	})
}

// Check holds models and images against the limits, each alone and all together, without loading them.
// It returns the first path that fails, as it was given. A file that passes may yet prove damaged.
func (l *Loader) Check(models, images []string) (failed string, err error) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, path := range models {
		group.Go(func() error { _, err := l.survey(l.clean(path)); return err })
	}
	_ = group.Wait() // Errors are remembered, and met again in order.
	for _, path := range models {
		if _, err := l.admitModel(l.clean(path)); err != nil {
			return path, err
		}
	}
	for _, path := range images {
		if _, err := l.admitImage(l.clean(path)); err != nil {
			return path, err
		}
	}
	return "", nil
}

// Estimate returns a model's instances and triangles as far as Check can tell without loading it,
// which for some files is too few. It gives zeros for one that fails the check.
func (l *Loader) Estimate(path string) (instances, triangles int) {
	s, err := l.survey(l.clean(path))
	if err != nil {
		return 0, 0
	}
	return s.instances, s.triangles
}

func (l *Loader) admitModel(path string) (*surveyed, error) {
	s, err := l.survey(path)
	if err != nil {
		return nil, err
	}
	return s, l.expect(path, s.images.texels)
}

func (l *Loader) admitImage(path string) (*picture, error) {
	p, err := l.pictureAt(path)
	if err != nil {
		return nil, err
	}
	return p, l.expect(path, map[string]int{p.likeness: p.texels})
}

var errNoTriangles = errors.New("the file has no triangles to draw")

// Model reads a model and its side files. The path's extension names the format.
func (l *Loader) Model(path string) (*Model, error) {
	path = l.clean(path)
	return l.models.get(path, func() (*Model, error) {
		s, err := l.admitModel(path)
		if err != nil {
			return nil, err
		}
		src, build := s.src, s.build
		s.src, s.build = nil, nil
		defer src.rest()
		m, err := build()
		if err == nil && m.Triangles() == 0 {
			err = errors.New(strings.Join(append([]string{errNoTriangles.Error()}, src.warnings...), "; "))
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
	})
}

// Image reads a PNG, JPEG, WebP, BMP, TIFF, GIF or TGA file. Do not change the result, which is shared.
func (l *Loader) Image(path string) (*image.NRGBA, error) {
	path = l.clean(path)
	p, err := l.admitImage(path)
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
