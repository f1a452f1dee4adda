// Package inspect sums up a model or a scene, as text and as JSON.
package inspect

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe"
	"github.com/splitframe/splitframe/model"
	"github.com/splitframe/splitframe/scene"
)

// Geometry is what there is to draw, with every instance counted.
type Geometry struct {
	Triangles int           `json:"triangles"`
	Instances int           `json:"instances"`
	Bounds    [2][3]float64 `json:"bounds"`
}

// Model describes a model at rest.
type Model struct {
	Geometry
	Materials  int      `json:"materials"`
	Animations []string `json:"animations"`
	// Durations has the seconds of each of Animations.
	Durations []float64 `json:"animation_durations"`
	Parts     []string  `json:"parts"`
	Files     []string  `json:"files"`
	Warnings  []string  `json:"warnings"`
}

// Scene describes a scene, and its geometry at time 0.
type Scene struct {
	Size     [2]int  `json:"size"`
	Samples  int     `json:"samples"`
	FPS      float64 `json:"fps"`
	Frames   int     `json:"frames"`
	Duration float64 `json:"duration"`
	Geometry
	Players     []string     `json:"players"`
	Transitions []Transition `json:"transitions"`
	Files       []string     `json:"files"`
	Warnings    []string     `json:"warnings"`
}

// Transition is a split or a merge.
type Transition struct {
	Frame int     `json:"frame"`
	Time  float64 `json:"time"`
	Split bool    `json:"split"`
	Views int     `json:"views"`
}

// OfModel describes a model.
func OfModel(m *model.Model) Model {
	d := Model{
		Geometry:  Geometry{m.Triangles(), m.Instances(), corners(m.Bounds())},
		Materials: len(m.Materials()), Animations: []string{}, Durations: []float64{},
		Parts: list(m.Parts()), Files: list(m.Files()), Warnings: list(m.Warnings()),
	}
	for _, clip := range m.Clips() {
		d.Animations, d.Durations = append(d.Animations, clip.Name()), append(d.Durations, clip.Duration())
	}
	return d
}

// OfScene describes a scene.
func OfScene(s *scene.Scene) (Scene, error) {
	r, err := splitframe.New(s, splitframe.Options{})
	if err != nil {
		return Scene{}, err
	}
	var pose scene.Pose
	s.Pose(&pose, 0)
	instances := pose.World.Instances
	d := Scene{
		Size: [2]int{s.Width, s.Height}, Samples: s.Samples,
		FPS: float64(s.Rate.Num) / float64(s.Rate.Den), Frames: s.Frames, Duration: r.Time(s.Frames),
		Geometry: Geometry{Instances: len(instances), Bounds: corners(model.Bounds(instances))},
		Players:  []string{}, Transitions: []Transition{}, Files: list(s.Files), Warnings: list(s.Warnings),
	}
	for _, instance := range instances {
		d.Triangles += instance.Mesh.Triangles()
	}
	for _, player := range s.Players {
		d.Players = append(d.Players, player.Name)
	}
	for _, transition := range r.Transitions() {
		d.Transitions = append(d.Transitions, Transition(transition))
	}
	return d, nil
}

// list makes an empty list [] in JSON, and not null.
func list(items []string) []string { return append([]string{}, items...) }

func corners(b fauxgl.Box) [2][3]float64 {
	return [2][3]float64{{b.Min.X, b.Min.Y, b.Min.Z}, {b.Max.X, b.Max.Y, b.Max.Z}}
}

func (g Geometry) rows() string {
	low, high := g.Bounds[0], g.Bounds[1]
	return row("triangles", g.Triangles) + row("instances", g.Instances) +
		row("bounds", fmt.Sprintf("%.5g to %.5g", low, high)) +
		row("extent", fmt.Sprintf("%.5g x %.5g x %.5g", high[0]-low[0], high[1]-low[1], high[2]-low[2]))
}

func (m Model) String() string {
	clips := make([]string, len(m.Animations))
	for i, name := range m.Animations {
		clips[i] = fmt.Sprintf("%s (%.2f s)", name, m.Durations[i])
	}
	return m.rows() + row("materials", m.Materials) + rows("animations", clips) + rows("parts", m.Parts) + rows("files", m.Files)
}

func (s Scene) String() string {
	changes := make([]string, len(s.Transitions))
	for i, t := range s.Transitions {
		changes[i] = fmt.Sprintf("frame %d (%.2f s), views: %d", t.Frame, t.Time, t.Views)
	}
	return row("size", fmt.Sprintf("%dx%d", s.Size[0], s.Size[1])) + row("samples", s.Samples) +
		row("frames", fmt.Sprintf("%d (%.5g s at %.5g fps)", s.Frames, s.Duration, s.FPS)) +
		s.rows() + rows("players", s.Players) + rows("transitions", changes) + rows("files", s.Files)
}

func row[T int | string](label string, value T) string { return fmt.Sprintf("%-12s%v\n", label, value) }

// rows puts each item on a line, under one label. Names come from files, so control characters
// in them must not reach the terminal.
func rows(label string, items []string) string {
	var text strings.Builder
	for _, item := range items {
		if strings.ContainsFunc(item, unicode.IsControl) {
			item = strconv.Quote(item)
		}
		text.WriteString(row(label, item))
		label = ""
	}
	return text.String()
}
