package scene

import (
	"slices"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/model"
)

// handover is how a model's feet move in mixes of its walk and its run. The foot that is down
// moves with the change of mix as well as with the stride, and the stride must make up for it.
type handover struct {
	// lead is the share of a stride by which the run is ahead, so that both have the same foot down.
	lead float64
	// steps is by the run's weight and the share of the stride. A length of 0 means that no foot is down.
	steps [handoverMixes][strideMoments]footstep
}

const handoverMixes = 4

func measureHandover(walk, run *stride) *handover {
	feet := lowVertices(walk.pose(0), 300)
	mixed := func(running, lead float64) (places [strideMoments + 1][]fauxgl.Vector) {
		for i := range strideMoments {
			share := float64(i) / strideMoments
			places[i] = placesOf(feet, walk.model.Pose(nil, nil, fauxgl.Identity(),
				model.Playback{Clip: walk.clip, Time: walk.clipTime(share), Weight: 1 - running},
				model.Playback{Clip: run.clip, Time: run.clipTime(wrap(share+lead, 1)), Weight: running}))
		}
		places[strideMoments] = places[0]
		return places
	}
	less, running := mixed(0, 0), mixed(1, 0)
	h := &handover{lead: nearestShift(less[:strideMoments], running[:strideMoments])}
	for j := range h.steps {
		more := mixed(float64(j+1)/handoverMixes, h.lead)
		for i := range h.steps[j] {
			a, b := walk.push(less[i], less[i+1], less[i], more[i]), walk.push(more[i], more[i+1], less[i+1], more[i+1])
			if a.length > 0 && b.length > 0 && min(a.height, b.height) <= walk.highest {
				h.steps[j][i] = footstep{length: (a.length + b.length) / 2, shift: (a.shift + b.shift) / 2}
			}
		}
		less = more
	}
	return h
}

// nearestShift returns the share of a cycle by which b must be ahead of a for their points to be nearest.
func nearestShift(a, b [][]fauxgl.Vector) float64 {
	apart := make([]float64, len(a))
	for shift := range apart {
		for i := range a {
			for v, p := range b[(i+shift)%len(b)] {
				apart[shift] += lengthSquared(p.X-a[i][v].X, p.Z-a[i][v].Z)
			}
		}
	}
	return float64(max(0, slices.Index(apart, slices.Min(apart)))) / float64(len(a))
}

// advance returns the strides that keep the foot still over a short distance, in the model's units,
// while the run's weight goes from one value to another. usual is the strides at a steady mix.
func (h *handover) advance(strides, usual, distance, from, to float64) float64 {
	mix := min(int((from+to)/2*handoverMixes), handoverMixes-1)
	step := h.steps[mix][int(progress(wrap(strides+usual/2, 1), 1)*strideMoments)%strideMoments]
	if step.length == 0 {
		return usual
	}
	needed := (distance - float64(step.shift*(to-from)*handoverMixes)) / (step.length * strideMoments)
	return min(max(needed, usual/mostHurry), usual*mostHurry)
}
