package scene

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/internal/unfused"
	"github.com/splitframe/splitframe/model"
	"github.com/splitframe/splitframe/world"
)

// stride is how the ground passes under a model that plays a clip on the spot. Few clips move the
// foot that is down at an even speed, so one figure for the whole clip would leave it sliding.
type stride struct {
	model *model.Model
	clip  *model.Clip
	// back is the way that the feet push.
	back flat
	// A foot is down up to the height highest, and its sole is the points within sole of its lowest.
	highest, sole float64
	// gone is the distance by each of the clip's evenly spaced moments, in the model's units.
	gone [strideMoments + 1]float64
}

const (
	strideMoments = 64
	// contact is how far a foot that is down may rise, as a share of the model's height.
	contact = 0.02
	// mostHurry is how much faster or slower than its average a part of a clip may play. Without
	// it the whole body would snap past any moment at which the foot hesitates.
	mostHurry = 2.5
)

func (s *stride) length() float64 { return s.gone[strideMoments] }

// clipTime returns the time at which a share of the stride's length has passed.
func (s *stride) clipTime(share float64) float64 {
	gone := float64(share * s.length())
	i := min(sort.SearchFloat64s(s.gone[1:], gone), strideMoments-1)
	return (float64(i) + (gone-s.gone[i])/(s.gone[i+1]-s.gone[i])) / strideMoments * s.clip.Duration()
}

func (s *stride) pose(time float64) []world.Instance {
	return s.model.Pose(nil, nil, fauxgl.Identity(), model.Playback{Clip: s.clip, Time: time, Weight: 1})
}

// measureStride returns nil if no foot pushes along the ground.
func measureStride(m *model.Model, clip *model.Clip) *stride {
	s := &stride{model: m, clip: clip}
	feet := lowVertices(s.pose(0), 2000)
	if len(feet) == 0 {
		return nil
	}
	var places [strideMoments + 1][]fauxgl.Vector
	for i := range places {
		places[i] = placesOf(feet, s.pose(clip.Duration()*float64(i)/strideMoments))
	}
	slack := float64(contact * m.Bounds().Size().Y)
	s.back, s.sole = flatOf(backwards(places[:])), float64(slack/2)
	steps := make([]footstep, strideMoments)
	for i := range steps {
		steps[i] = s.push(places[i], places[i+1], places[i], places[i])
	}
	down := slices.DeleteFunc(slices.Clone(steps), func(f footstep) bool { return f.length == 0 })
	s.highest = median(down, func(f footstep) float64 { return f.height }) + slack
	down = slices.DeleteFunc(down, func(f footstep) bool { return f.height > s.highest })
	usual := median(down, func(f footstep) float64 { return f.length })
	if !(usual*strideMoments > slack*clip.Duration()) {
		return nil
	}
	total := 0.0
	for i, f := range steps {
		if f.length == 0 || f.height > s.highest { // in the air, the body coasts
			steps[i].length = usual
		}
		total += steps[i].length
	}
	mean := total / strideMoments
	for i, f := range steps {
		s.gone[i+1] = s.gone[i] + min(max(f.length, mean/mostHurry), mean*mostHurry)
	}
	return s
}

// backwards returns the direction in which the feet push, or zero. A foot may dip as it swings
// forward, but most of the time the lowest one is going back.
func backwards(places [][]fauxgl.Vector) fauxgl.Vector {
	moves := make([]fauxgl.Vector, len(places)-1)
	for i := range moves {
		lowest := 0
		for v, p := range places[i] {
			if p.Y < places[i][lowest].Y {
				lowest = v
			}
		}
		moves[i] = places[i+1][lowest].Sub(places[i][lowest])
	}
	back := fauxgl.V(median(moves, func(v fauxgl.Vector) float64 { return v.X }), 0, median(moves, func(v fauxgl.Vector) float64 { return v.Z }))
	return back.DivScalar(cmp.Or(groundLength(back), 1))
}

// footstep is how far back the lowest foot that pushes goes from one moment to the next.
type footstep struct {
	height, length float64
	// shift is how far back the same foot goes between two other poses.
	shift float64
}

// push averages the points that go back and are near the lowest such, the lower counting for more,
// so that the weight passes gradually from foot to foot. The length is 0 if none goes back.
func (s *stride) push(from, to, shiftFrom, shiftTo []fauxgl.Vector) footstep {
	back := func(from, to fauxgl.Vector) float64 { return flatOf(to.Sub(from)).dot(s.back) }
	step := footstep{height: math.Inf(1)}
	for v := range from {
		if back(from[v], to[v]) > 0 {
			step.height = min(step.height, max(from[v].Y, to[v].Y))
		}
	}
	weights := 0.0
	for v := range from {
		if length, weight := back(from[v], to[v]), s.sole-(max(from[v].Y, to[v].Y)-step.height); length > 0 && weight > 0 {
			step.length += float64(weight * length)
			step.shift += float64(weight * back(shiftFrom[v], shiftTo[v]))
			weights += weight
		}
	}
	weights = cmp.Or(weights, 1)
	return footstep{step.height, step.length / weights, step.shift / weights}
}

// median reorders the items. It is 0 if there are none.
func median[T any](items []T, of func(T) float64) float64 {
	if len(items) == 0 {
		return 0
	}
	slices.SortStableFunc(items, func(a, b T) int { return cmp.Compare(of(a), of(b)) })
	return of(items[len(items)/2])
}

type vertex struct{ instance, index int }

func placesOf(vertices []vertex, posed []world.Instance) []fauxgl.Vector {
	places := make([]fauxgl.Vector, len(vertices))
	for i, v := range vertices {
		places[i] = model.Position(&posed[v.instance], v.index)
	}
	return places
}

// lowVertices returns the vertices in the lowest third of a posed model, thinned to at most a number.
func lowVertices(posed []world.Instance, most int) (low []vertex) {
	bounds := model.Bounds(posed)
	for i := range posed {
		for j := range posed[i].Mesh.Positions {
			if model.Position(&posed[i], j).Y <= unfused.Lerp(bounds.Min.Y, bounds.Max.Y, 1.0/3) {
				low = append(low, vertex{i, j})
			}
		}
	}
	every, kept := len(low)/most+1, low[:0]
	for i := 0; i < len(low); i += every {
		kept = append(kept, low[i])
	}
	return kept
}
