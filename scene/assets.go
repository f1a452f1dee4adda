package scene

import (
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/splitframe/splitframe/model"
)

// assets reads the files that a scene names, each once.
type assets struct {
	loader model.Loader
	fsys   fs.FS
	folder string

	models     map[string]*model.Model
	recordings map[string]*recording
	others     []string
}

// disk is the machine's files under their usual paths, which os.DirFS would refuse.
type disk struct{}

func (disk) Open(name string) (fs.File, error)     { return os.Open(name) }
func (disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

func newAssets(scenePath string, options Options) *assets {
	a := &assets{fsys: options.FS, folder: filepath.Dir(scenePath), models: map[string]*model.Model{}, recordings: map[string]*recording{}}
	maps.Copy(a.models, options.Models)
	if a.loader.FS = options.FS; options.FS == nil {
		a.fsys = disk{}
	}
	return a
}

// path resolves a name in the scene. A backslash is a separator everywhere, so that a scene
// written on Windows renders on Linux.
func (a *assets) path(name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	switch {
	case a.loader.FS != nil:
		return path.Join(filepath.ToSlash(a.folder), name)
	case filepath.IsAbs(name):
		return filepath.Clean(name)
	}
	return filepath.Join(a.folder, name)
}

// prefetch loads the objects' models and images in parallel. The loader remembers any error
// until it is asked for in the order of the file.
func (a *assets) prefetch(objects []objectKeys) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	seen := map[string]bool{"": true}
	fetch := func(name string, load func(path string)) {
		if !seen[name] {
			seen[name] = true
			group.Go(func() error { load(a.path(name)); return nil })
		}
	}
	loadModel := func(path string) { _, _ = a.loader.Model(path) }
	loadImage := func(path string) { _, _ = a.loader.Image(path) }
	var walk func([]objectKeys)
	walk = func(objects []objectKeys) {
		for i := range objects {
			fetch(optionalOf(objects[i].Texture).value, loadImage)
			fetch(objects[i].Sprite, loadImage)
			if a.models[objects[i].Model] == nil {
				fetch(objects[i].Model, loadModel)
			}
			walk(objects[i].Children)
		}
	}
	walk(objects)
	_ = group.Wait()
}

func (a *assets) model(name string) (*model.Model, error) {
	if m := a.models[name]; m != nil {
		return m, nil
	}
	m, err := a.loader.Model(a.path(name))
	if err != nil {
		if slices.Contains(model.ShapeNames(), name) {
			return nil, fmt.Errorf("%s is not a file; write shape: %[1]s", name)
		}
		return nil, a.explain(a.path(name), err)
	}
	a.models[name] = m
	return m, nil
}

func (a *assets) image(name string) (*image.NRGBA, error) {
	picture, err := a.loader.Image(a.path(name))
	return picture, a.explain(a.path(name), err)
}

func (a *assets) recording(name string) (*recording, error) {
	file := a.path(name)
	if r := a.recordings[file]; r != nil {
		return r, nil
	}
	data, err := a.read(file, mostTrackBytes)
	if err != nil {
		return nil, err
	}
	a.recordings[file], err = readRecording(file, data)
	return a.recordings[file], err
}

// read returns a regular file of at most some bytes. It looks before it opens, since opening a pipe blocks.
func (a *assets) read(file string, most int64) ([]byte, error) {
	info, err := fs.Stat(a.fsys, file)
	switch {
	case err != nil:
		return nil, a.explain(file, err)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s: not a regular file", file)
	case info.Size() > most:
		return nil, fmt.Errorf("%s: the file is over the limit of %d MB", file, most>>20)
	}
	opened, err := a.fsys.Open(file)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	data := make([]byte, info.Size())
	if _, err := io.ReadFull(opened, data); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	a.others = append(a.others, file)
	return data, nil
}

// explain adds to the error of a missing file the name in its folder that is most like it.
func (a *assets) explain(file string, err error) error {
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if _, statErr := fs.Stat(a.fsys, file); statErr == nil {
		return err // what is missing is a model's side file
	}
	entries, _ := fs.ReadDir(a.fsys, filepath.ToSlash(filepath.Dir(file))) // a folder that cannot be listed has no match
	var stems []string
	extension := filepath.Ext(file)
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), filepath.Base(file)) {
			return fmt.Errorf("%s: %w; did you mean %q?", file, fs.ErrNotExist, entry.Name())
		}
		if stem, ok := strings.CutSuffix(entry.Name(), extension); ok {
			stems = append(stems, stem)
		}
	}
	if near := nearest(strings.TrimSuffix(filepath.Base(file), extension), stems); near != "" {
		return fmt.Errorf("%s: %w; did you mean %q?", file, fs.ErrNotExist, near+extension)
	}
	return fmt.Errorf("%s: %w", file, fs.ErrNotExist)
}

func (a *assets) files() []string { return sortedSet(append(a.loader.Files(), a.others...)) }

func (a *assets) warnings() (all []string) {
	for _, m := range a.models {
		if m != nil {
			all = append(all, m.Warnings()...)
		}
	}
	for _, r := range a.recordings {
		if warning := r.warning(); warning != "" {
			all = append(all, warning)
		}
	}
	return sortedSet(all)
}
