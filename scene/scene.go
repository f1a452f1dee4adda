// Package scene reads and checks a scene file, and poses it as a world at any time.
//
// Loading has four steps: the YAML is decoded into the structs of the keys*.go files, each object
// becomes a template, templates are placed as static instances or as actors, and the timeline is
// shared out between the cameras, the clock, the actors and the overlays.
//
// There are two clocks. Frames are evenly spaced in the video's time, and everything else is in
// scene time, which runs slower during slow motion. Scene.Time leads from one to the other.
package scene

import (
	"cmp"
	"image/color"
	"io/fs"
	"reflect"
	"slices"

	"github.com/splitframe/splitframe/camera"
	"github.com/splitframe/splitframe/model"
	"github.com/splitframe/splitframe/world"
)

// Scene is a checked scene with all its files loaded. Do not change its fields.
// It is safe for concurrent use.
type Scene struct {
	// Width and Height are the frame's size, to which all lengths in pixels refer.
	Width, Height int
	// Samples is 1 or 4.
	Samples    int
	Rate       Rate
	Frames     int
	MotionBlur MotionBlur
	// Script directs the cameras. camera.New accepts it, unless Options.Players was given.
	Script camera.Script
	// Players has the order of Script.Players.
	Players  []Player
	Overlays Overlays
	// Static is how many instances, at the start of every posed world, never change.
	Static int
	// Files lists every file that was read, sorted.
	Files []string
	// Warnings names what was ignored or looks like a mistake.
	Warnings []string

	clock         clock
	cuts          []float64
	environment   world.Environment
	static        []world.Instance
	actors        []actor
	mostInstances int
	plans         *plans // shared by copies of the scene
}

// MotionBlur says how to blur a frame. It is off if Samples is 0.
type MotionBlur struct {
	// Shutter is the share of the time between frames that is averaged.
	Shutter float64
	// Samples is how many moments are averaged.
	Samples int
}

// Player is an object that cameras follow.
type Player struct {
	Name string
	// Object is the world.Instance.Object of all its parts, or -1 for one of Options.Players.
	Object int
	// Color is the object's own colour, or else one that is distinct among the players.
	Color color.NRGBA
}

// Options say how to load a scene. The zero value reads it from disk as it is written.
type Options struct {
	// FS, if set, is read in place of the disk.
	FS fs.FS
	// Set holds overrides such as "screen.max_separation=12", applied in order.
	Set []string
	// Models are made in Go, by model.FromFauxgl for one. An object's model key finds them before any file.
	Models map[string]*model.Model
	// Players, if set, names players who are outside the scene, as in captured footage.
	// Labels and effects then refer to these, and the scene needs none of its own.
	Players []string
	// Visit, if set, is told of each file before it is read or sought, one call at a time. Unlike
	// Scene.Files it covers missing files and loads that fail, so it suits watching for changes.
	Visit func(path string)
}

// Load reads the scene file at path, and the files that it names. For a model file it makes a
// scene in which the model turns once, framed and lit. Its errors are of type *Error.
func Load(path string, options Options) (*Scene, error) {
	files := newAssets(path, options)
	if model.IsModelFile(path) {
		return loadTurntable(path, files, options)
	}
	data, err := files.read(path, mostSceneBytes)
	if err != nil {
		return nil, &Error{Err: err}
	}
	return parse(path, data, files, options)
}

// Parse is Load for a scene that is in memory. Errors call it name, and its paths are relative to name's folder.
func Parse(name string, data []byte, options Options) (*Scene, error) {
	return parse(name, data, newAssets(name, options), options)
}

func parse(name string, data []byte, files *assets, options Options) (*Scene, error) {
	doc, err := readDocument(name, data, options.Set)
	if err != nil {
		return nil, doc.locate(err)
	}
	var keys sceneKeys
	into := reflect.ValueOf(&keys).Elem()
	setDefaults(into)
	if err := decode(doc.root, into, nil); err != nil {
		return nil, doc.locate(err)
	}
	b := newBuilder(doc, &keys, files, options.Players)
	if err := b.build(); err != nil {
		return nil, doc.locate(err)
	}
	return b.scene, nil
}

// Time returns the scene time that a frame shows. A fraction gives a moment between two frames.
func (s *Scene) Time(frame float64) float64 { return s.clock.sceneTime(s.Rate.Seconds(frame)) }

// Cuts returns the scene times, in order, at which a player jumps, joins or leaves. From such a
// time on the new state holds, and motion blur must not reach across it. Do not change the result.
func (s *Scene) Cuts() []float64 { return s.cuts }

// IsPlayer reports whether a world.Instance.Object is a player.
func (s *Scene) IsPlayer(object int) bool {
	return slices.ContainsFunc(s.Players, func(p Player) bool { return p.Object == object })
}

func sortedSet[T cmp.Ordered](items []T) []T {
	slices.Sort(items)
	return slices.Compact(items)
}
