package camera

import (
	"math"
	"sort"
	"sync/atomic"

	"github.com/fogleman/fauxgl"
)

const (
	// smoothingRate is the steps in a second of smoothing.
	smoothingRate = 120
	// stretchSteps is how many steps are solved at a time.
	stretchSteps = 512
	// memory is the half-lives after which smoothing has forgotten all but a billionth.
	memory = 30
)

// actor is a player as the cameras know it.
type actor struct {
	Player
	// middle is the centre of its body, from its origin.
	middle vector
	// The screen makes room for it during arrival, and closes up during departure.
	arrival, departure interval

	recent [8]atomic.Pointer[stretch]
	oldest atomic.Uint32
}

func (a *actor) init(p Player) {
	a.Player = p
	if a.Leave == 0 {
		a.Leave = math.Inf(1)
	}
	if a.Join == 0 {
		a.Join = math.Inf(-1)
	}
	a.Body = a.Bounds()
	// Players turn, so the body is as wide in every direction as in its widest.
	wide := max(-a.Body.Min.X, a.Body.Max.X, -a.Body.Min.Z, a.Body.Max.Z)
	a.Body = fauxgl.Box{Min: fauxgl.V(-wide, a.Body.Min.Y, -wide), Max: fauxgl.V(wide, a.Body.Max.Y, wide)}
	a.middle = a.Body.Center()
}

func (a *actor) playing(t float64) bool { return t >= a.Join && t < a.Leave }

// at returns the player's origin. Out of the game it waits where it will join, or where it left.
func (a *actor) at(t float64) vector { return a.Position(clamp(t, a.Join, justBefore(a.Leave))) }

func justBefore(t float64) float64 { return t * (1 - 1e-12) }

// stretch is a run of smoothed positions.
type stretch struct {
	stretchKey
	positions [stretchSteps + 1]vector
}

type stretchKey struct {
	halfLife float64
	// cuts is how many cuts lie before it, and first its first step since the last of them.
	cuts, first int
}

// smoothed returns the position that trails the player with the given half-life. It starts afresh at each cut.
func (a *actor) smoothed(t, halfLife float64) vector {
	cuts := sort.Search(len(a.Cuts), func(i int) bool { return a.Cuts[i] > t })
	steps := (t - a.take(cuts).start) * smoothingRate
	if !(steps > 0) {
		return a.at(t)
	}
	step := int(steps)
	s := a.stretch(stretchKey{halfLife, cuts, step - step%stretchSteps})
	return s.positions[step-s.first].Lerp(s.positions[step-s.first+1], steps-float64(step))
}

// take returns the unbroken time that follows the given number of cuts.
func (a *actor) take(cuts int) interval {
	take := interval{0, math.Inf(1)}
	if cuts > 0 {
		take.start = a.Cuts[cuts-1]
	}
	if cuts < len(a.Cuts) {
		take.end = justBefore(a.Cuts[cuts])
	}
	return take
}

// stretch solves a stretch from its own past alone, so it is the same whichever frames came before.
func (a *actor) stretch(key stretchKey) *stretch {
	for i := range a.recent {
		if s := a.recent[i].Load(); s != nil && s.stretchKey == key {
			return s
		}
	}
	s, take := &stretch{stretchKey: key}, a.take(key.cuts)
	at := func(step int) vector { return a.at(min(take.start+float64(step)/smoothingRate, take.end)) }
	// These weights are exact for a player who moves straight during each step.
	decay := math.Ln2 / (key.halfLife * smoothingRate)
	kept, gained := math.Exp(-decay), -math.Expm1(-decay)/decay

	step := max(0, key.first-int(memory*key.halfLife*smoothingRate)-1)
	position, lag := at(step), vector{}
	for ; step <= key.first+stretchSteps; step++ {
		if step >= key.first {
			s.positions[step-key.first] = position.Sub(lag)
		}
		if take.start+float64(step-1)/smoothingRate > take.end {
			break
		}
		next := at(step + 1)
		position, lag = next, lag.MulScalar(kept).Add(next.Sub(position).MulScalar(gained))
	}
	a.recent[a.oldest.Add(1)%uint32(len(a.recent))].Store(s)
	return s
}
