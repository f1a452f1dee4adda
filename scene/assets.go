package scene

import (
	"cmp"
	"errors"
	"fmt"
	"image"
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
	folder string

	models     map[string]*model.Model
	recordings map[string]*recording
}

func newAssets(scenePath string, options Options) *assets {
	a := &assets{
		loader: model.Loader{FS: options.FS, Visit: options.Visit}, folder: filepath.Dir(scenePath),
		models: map[string]*model.Model{}, recordings: map[string]*recording{},
	}
	maps.Copy(a.models, options.Models)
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

// wanted lists files in order, and the first key that names each.
type wanted struct {
	paths []string
	keys  map[string]origin
}

func (a *assets) want(list *wanted, name string, at origin, key string) {
	if name == "" {
		return
	}
	file := a.path(name)
	if _, known := list.keys[file]; !known {
		list.paths, list.keys[file] = append(list.paths, file), at.in(key)
	}
}

// prefetch checks the scene's models, images and tracks against the limits, and only then loads the models
// and images, in parallel. The loader remembers any other error until it is asked for in the order of the file.
func (a *assets) prefetch(keys *sceneKeys) error {
	models, images := &wanted{keys: map[string]origin{}}, &wanted{keys: map[string]origin{}}
	var tracks []*trackKeys
	var walk func([]objectKeys)
	walk = func(objects []objectKeys) {
		for i := range objects {
			o := &objects[i]
			a.want(images, optionalOf(o.Texture).value, o.origin, "texture")
			a.want(images, o.Sprite, o.origin, "sprite")
			if a.models[o.Model] == nil && model.IsModelFile(o.Model) {
				a.want(models, o.Model, o.origin, "model")
			}
			if o.Track != nil {
				tracks = append(tracks, o.Track)
			}
			walk(o.Children)
		}
	}
	walk(keys.Objects)
	if keys.Map != nil {
		a.want(images, keys.Map.Image, keys.Map.origin, "image")
	}
	for _, logo := range keys.Overlays.Logo {
		a.want(images, logo.Image, logo.origin, "image")
	}
	if file, err := a.loader.Check(models.paths, images.paths); err != nil {
		return cmp.Or(models.keys[file], images.keys[file]).errorf("", "%w", a.explain(file, err))
	}
	if err := new(totals).add(keys.Objects, 1, a.leastSize); err != nil {
		return err
	}
	for _, track := range tracks {
		if _, err := a.recording(track.File); err != nil {
			return track.errorf("file", "%w", err)
		}
	}

	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, file := range models.paths {
		group.Go(func() error { _, err := a.loader.Model(file); return err })
	}
	for _, file := range images.paths {
		group.Go(func() error { _, err := a.loader.Image(file); return err })
	}
	_ = group.Wait()
	return nil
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

func (a *assets) read(file string, most int64) ([]byte, error) {
	data, err := a.loader.ReadFile(file, most)
	return data, a.explain(file, err)
}

// explain adds to the error of a missing file the name in its folder that is most like it.
func (a *assets) explain(file string, err error) error {
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	entries, _ := a.list(filepath.Dir(file)) // a folder that cannot be listed has no match
	if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == filepath.Base(file) }) {
		return err // what is missing is a model's side file
	}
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

func (a *assets) list(folder string) ([]fs.DirEntry, error) {
	if a.loader.FS != nil {
		return fs.ReadDir(a.loader.FS, filepath.ToSlash(folder))
	}
	return os.ReadDir(folder)
}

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
