package bench

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/splitframe/splitframe/camera"
	"github.com/splitframe/splitframe/internal/bench/record"
	"github.com/splitframe/splitframe/internal/bench/workload"
)

// Limits on a plan.
const (
	mostRows    = 1000
	mostWorkers = 1024
)

// Row is a case, and the name that matches it between runs.
type Row struct {
	Name string
	Case record.Case
}

// Plan asks for every scene with every combination of the listed settings.
type Plan struct {
	Scenes  []string
	Sizes   []record.Size
	Samples []int
	Engines []string
	Workers []int
	Players []int
	Splits  []string
	Angles  []float64
	// Sweeps names settings to take through their usual values, each by itself.
	Sweeps []string
	Frames string
	Set    []string
	Debug  string
}

// Rows lists what the plan asks for, scene by scene.
func (p Plan) Rows() ([]Row, error) {
	if err := p.check(); err != nil {
		return nil, err
	}
	scenes, plans := p.Scenes, []Plan{p}
	if len(p.Sweeps) > 0 {
		plans = p.sweeps()
	}
	switch {
	case len(scenes) > 0:
	case len(p.Sweeps) > 0:
		scenes = []string{workload.Trailer}
	default:
		scenes = workload.BuiltIn()
	}
	var rows []Row
	for _, scene := range scenes {
		for _, plan := range plans {
			for _, c := range plan.cases(scene) {
				name := shortName(scene, scenes)
				for _, setting := range c.Settings() {
					name += "/" + setting.String()
				}
				if !slices.ContainsFunc(rows, func(r Row) bool { return r.Name == name }) {
					rows = append(rows, Row{name, c})
				}
				if len(rows) > mostRows {
					return nil, errTooManyRows
				}
			}
		}
	}
	return rows, nil
}

var errTooManyRows = fmt.Errorf("the scenes and settings combine to more rows than the limit of %d", mostRows)

func (p Plan) check() error {
	outside := func(list []int, most int) bool {
		return slices.ContainsFunc(list, func(n int) bool { return n < 1 || n > most })
	}
	combinations := 1.0
	for _, n := range []int{len(p.Sizes), len(p.Samples), len(p.Engines), len(p.Workers), len(p.Players), len(p.Splits), len(p.Angles)} {
		combinations *= float64(max(n, 1))
	}
	switch {
	case combinations > mostRows:
		return errTooManyRows
	case outside(p.Workers, mostWorkers):
		return fmt.Errorf("--workers must be from 1 to %d", mostWorkers)
	case outside(p.Players, camera.MaxPlayers):
		return fmt.Errorf("--players must be from 1 to %d", camera.MaxPlayers)
	case slices.ContainsFunc(p.Samples, func(n int) bool { return n != 1 && n != 4 }):
		return errors.New("--samples must be 1 or 4")
	case slices.ContainsFunc(p.Angles, func(a float64) bool { return !(math.Abs(a) <= 360) }):
		return errors.New("--angle must be from -360 to 360 degrees")
	}
	return nil
}

// sweeps returns a plan for each swept setting. A setting that has a list keeps it.
func (p Plan) sweeps() (plans []Plan) {
	sweep := func(name string, change func(*Plan)) {
		if plan := p; slices.Contains(p.Sweeps, name) || slices.Contains(p.Sweeps, "all") {
			change(&plan)
			plans = append(plans, plan)
		}
	}
	wide := func(height int) record.Size { return record.Size{Width: height * 16 / 9, Height: height} }
	sweep("size", func(p *Plan) { fill(&p.Sizes, wide(360), wide(720), wide(1080), wide(2160)) })
	sweep("samples", func(p *Plan) { fill(&p.Samples, 1, 4) })
	sweep("engine", func(p *Plan) {
		fill(&p.Engines, "tiled", "fauxgl")
		fill(&p.Sizes, wide(360)) // fauxgl would take many minutes at 1080p.
	})
	sweep("workers", func(p *Plan) { fill(&p.Workers, doublings(runtime.GOMAXPROCS(0))...) })
	sweep("players", func(p *Plan) { fill(&p.Players, 1, 2, 3, 4, 6, 8) })
	sweep("split", func(p *Plan) { fill(&p.Splits, record.Merged, record.Whole, record.Owned) })
	sweep("angle", func(p *Plan) { fill(&p.Angles, 0, 30, 60, 90) })
	return plans
}

func fill[T any](list *[]T, usual ...T) {
	if len(*list) == 0 {
		*list = usual
	}
}

// doublings returns 1, 2, 4 and so on, ending with last.
func doublings(last int) (list []int) {
	for n := 1; n < last; n *= 2 {
		list = append(list, n)
	}
	return append(list, last)
}

// cases combines the settings that mean something to a scene.
func (p Plan) cases(scene string) []record.Case {
	cases := []record.Case{{Scene: scene, Frames: p.Frames, Set: p.Set, Debug: p.Debug}}
	cases = across(cases, p.Sizes, func(c *record.Case, v record.Size) { c.Size = v })
	if scene == workload.Compositor {
		methods := []string{record.Copy, record.Spans, record.Marked, record.PerPixel}
		cases = across(cases, methods, func(c *record.Case, v string) { c.Method, c.Set, c.Debug = v, nil, "" })
	} else {
		cases = across(cases, p.Samples, func(c *record.Case, v int) { c.Samples = v })
		cases = across(cases, p.Engines, func(c *record.Case, v string) { c.Engine = v })
		cases = across(cases, p.Workers, func(c *record.Case, v int) { c.Workers = v })
		cases = across(cases, p.Players, func(c *record.Case, v int) { c.Players = v })
		cases = across(cases, p.Splits, func(c *record.Case, v string) { c.Split = v })
	}
	return across(cases, p.Angles, func(c *record.Case, v float64) {
		if c.Method != record.Copy {
			c.Angle = &v
		}
	})
}

// across returns each case with each value, or as it is if there are none.
func across[T any](cases []record.Case, values []T, set func(*record.Case, T)) (result []record.Case) {
	if len(values) == 0 {
		return cases
	}
	for _, c := range cases {
		for _, v := range values {
			set(&c, v)
			result = append(result, c)
		}
	}
	return result
}

// shortName leaves out a file's folder, so that a baseline holds in another checkout, unless that
// would take the name of another scene.
func shortName(scene string, all []string) string {
	base, path := filepath.Base(scene), filepath.Clean(scene)
	clash := func(other string) bool { return filepath.Base(other) == base && filepath.Clean(other) != path }
	switch {
	case workload.IsBuiltIn(scene):
		return scene
	case workload.IsBuiltIn(path):
		return "./" + path
	case workload.IsBuiltIn(base) || slices.ContainsFunc(all, clash):
		return strings.TrimPrefix(filepath.ToSlash(path), "/")
	}
	return base
}
