// Package check draws frames of scenes and holds them against a folder of goldens.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"regexp"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/splitframe/splitframe"
	"github.com/splitframe/splitframe/composite"
	"github.com/splitframe/splitframe/golden"
	"github.com/splitframe/splitframe/internal/frames"
	"github.com/splitframe/splitframe/internal/interrupt"
	"github.com/splitframe/splitframe/scene"
)

// Options say what to draw and what to compare it with.
type Options struct {
	// Dir, FailureDir and Update are as for golden.Store.
	Dir, FailureDir string
	Update          bool
	Tolerance       golden.Tolerance

	// Draw has the engine, size, samples, debug modes and workers, and Set the scene's overrides.
	Draw splitframe.Options
	Set  []string
	// Frames is a list that package frames reads. If it is empty, KeyFrames chooses.
	Frames string
	// EachDebug adds a case for each debug mode to every frame.
	EachDebug bool
	// Only, if set, selects cases by name.
	Only *regexp.Regexp
	// Complete says that the run asks for every golden in Dir, so that any other is an orphan.
	Complete bool
	// MaskFile is no orphan, though it may be in Dir.
	MaskFile string
}

// Outcome is what a run found.
type Outcome struct {
	golden.Report
	// Unselected names the goldens that were neither checked nor found to be orphans.
	Unselected []string
	// Warnings come from loading the scenes.
	Warnings []string
}

// DebugModes are those that Options.EachDebug goes through.
var DebugModes = []composite.Debug{composite.ShowCenters, composite.ShowColors, composite.SolidSplit, composite.ForceRed}

// Version is what goldens drawn by an engine record.
func Version(engine splitframe.Engine) string {
	return fmt.Sprintf("picture version %d (%s)", splitframe.PictureVersion, engine)
}

// KeyFrames returns the first and last frames, those on both sides of every split and merge,
// and the one in the middle of each stretch between them.
func KeyFrames(r *splitframe.Renderer) []int {
	var numbers []int
	start := 0
	for _, transition := range append(r.Transitions(), splitframe.Transition{Frame: r.Frames()}) {
		end := transition.Frame - 1
		numbers = append(numbers, start, (start+end)/2, end)
		start = transition.Frame
	}
	return slices.Compact(numbers)
}

// run is the state of one call of Run.
type run struct {
	Options
	Outcome
	store *golden.Store
	// indexed says that the index lists some goldens, so that one which it lacks was renamed or is a stray.
	indexed bool
}

// Run checks scene files, and the YAML files in folders. A scene that cannot be drawn is a result, and does not stop the others.
func Run(ctx context.Context, paths []string, o Options) (Outcome, error) {
	r := &run{Options: o, store: &golden.Store{Dir: o.Dir, FailureDir: o.FailureDir, Update: o.Update, Version: Version(o.Draw.Engine)}}
	r.Title = "goldens in " + o.Dir
	stored, err := r.store.Unchecked()
	if err != nil {
		return Outcome{}, err
	}
	for _, origin := range stored {
		r.indexed = r.indexed || origin.Source != ""
	}
	if paths, err = sceneFiles(paths); err != nil {
		return Outcome{}, err
	}
	subjects := nameSubjects(paths, o.Dir, o.Update, stored)
	err = r.store.Batch(func() error {
		for _, s := range subjects {
			if err := r.checkScene(ctx, s); ctx.Err() != nil {
				return errors.New("interrupted")
			} else if err != nil {
				s.frames = 0
				r.Results = append(r.Results, golden.Result{Name: s.name, Status: golden.Errored, Message: err.Error()})
			}
		}
		if len(r.Results) == 0 {
			return fmt.Errorf("nothing to check: no case matches %q; they are named like %s", o.Only, caseName(subjects[0].name, 0, o.Draw.Debug))
		}
		return r.findOrphans(subjects)
	})
	return r.Outcome, err
}

func (r *run) selects(name string) bool { return r.Only == nil || r.Only.MatchString(name) }

// variants returns the sets of debug modes in which each frame is drawn.
func (r *run) variants() []composite.Debug {
	variants := []composite.Debug{r.Draw.Debug}
	for _, mode := range DebugModes {
		if r.EachDebug && !r.Draw.Debug.Has(mode) {
			variants = append(variants, r.Draw.Debug|mode)
		}
	}
	return variants
}

func (r *run) checkScene(ctx context.Context, s *subject) error {
	loaded, err := interrupt.Await(ctx, func() (*scene.Scene, error) { return splitframe.Load(s.path, r.Set...) })
	if err != nil {
		return err
	}
	r.Warnings = append(r.Warnings, loaded.Warnings...)
	s.frames = loaded.Frames
	var numbers []int
	if r.Frames != "" {
		if numbers, err = frames.Parse(r.Frames, s.frames); err != nil {
			return err
		}
	}
	for _, debug := range r.variants() {
		options := r.Draw
		options.Debug = debug
		if len(numbers) != 1 {
			options.Workers = 1 // Frames are drawn side by side instead.
		}
		renderer, err := splitframe.New(loaded, options)
		if err != nil {
			return err
		}
		if numbers == nil {
			numbers = KeyFrames(renderer)
		}
		selected := slices.DeleteFunc(slices.Clone(numbers), func(n int) bool { return !r.selects(caseName(s.name, n, debug)) })
		if err := r.checkFrames(ctx, s, renderer, selected); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) checkFrames(ctx context.Context, s *subject, renderer *splitframe.Renderer, numbers []int) error {
	results := make([]golden.Result, len(numbers))
	group, ctx := errgroup.WithContext(ctx)
	var taken atomic.Int64
	for range min(len(numbers), cmp.Or(r.Draw.Workers, runtime.GOMAXPROCS(0))) {
		group.Go(func() error {
			frame := image.NewRGBA(renderer.Bounds())
			for i := int(taken.Add(1)) - 1; i < len(numbers); i = int(taken.Add(1)) - 1 {
				if _, err := renderer.Draw(ctx, frame, numbers[i]); err != nil {
					return err
				}
				name := caseName(s.name, numbers[i], renderer.Options().Debug)
				results[i] = r.store.Check(golden.Case{Name: name, Image: frame, Tolerance: r.Tolerance, Source: s.source})
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	r.Results = append(r.Results, results...)
	return nil
}
