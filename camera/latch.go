package camera

import (
	"sort"
	"sync"
)

// latchRate is how many times a second a latch looks at the players.
const latchRate = 60

// latch decides, with hysteresis and a dwell, when fixed cells are merged.
// It solves forward as far as it is asked, and keeps only its turns.
type latch struct {
	latchKey
	director *Director

	mutex sync.Mutex
	turns []turn
	// steps is how many steps are solved, and cuts how many of the players' cuts.
	steps, cuts int
	// waited counts the steps for which the spread has asked for the other state.
	waited int
	// alone is whether the last step had fewer than two players, so that there was nothing to merge.
	alone bool
}

type latchKey struct {
	Merge
	named set
}

// turn is a moment at which a latch changed its mind, with the fraction that it had reached.
type turn struct {
	at, from float64
	merged   bool
}

// latch returns the one latch that all settings with this merge rule share.
func (d *Director) latch(screen *Settings) *latch {
	key := latchKey{screen.Merge, d.followed(screen, d.everyone())}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.latches[key] == nil {
		d.latches[key] = &latch{latchKey: key, director: d, turns: []turn{{}}, alone: true}
	}
	return d.latches[key]
}

// fraction goes evenly from 0, split, to 1, merged.
func (l *latch) fraction(t float64) float64 {
	t = max(t, 0)
	l.mutex.Lock()
	defer l.mutex.Unlock()
	// Solving a step past t takes in any cut between the last step and t.
	for ; float64(l.steps-1)/latchRate < t; l.steps++ {
		now, cuts := float64(l.steps)/latchRate, l.director.respawns
		for ; l.cuts < len(cuts) && cuts[l.cuts] <= now; l.cuts++ {
			l.look(max(0, cuts[l.cuts]), true)
		}
		l.look(now, false)
	}
	return l.after(l.turns[sort.Search(len(l.turns), func(i int) bool { return l.turns[i].at > t })-1], t)
}

func (l *latch) after(last turn, t float64) float64 {
	moved := 1.0
	if l.Duration > 0 {
		moved = (t-last.at)/l.Duration + slack
	}
	if last.merged {
		return min(1, last.from+moved)
	}
	return max(0, last.from-moved)
}

// look weighs the players' spread at one time. At a cut, the right state comes at once.
func (l *latch) look(t float64, cut bool) {
	var positions [MaxPlayers]vector
	var cast set
	for i := range l.named.all() {
		// A newcomer counts a step early, so that the state is right by the time that it shows.
		if a := &l.director.actors[i]; t+1.0/latchRate > a.arrival.start && t < a.departure.end {
			cast |= only(i)
			positions[i] = a.at(t)
		}
	}
	fresh := l.alone
	if l.alone = cast.count() < 2; l.alone {
		return
	}
	spread := 0.0
	for i, j := range cast.pairs() {
		spread = max(spread, positions[i].DistanceSquared(positions[j]))
	}
	last := l.turns[len(l.turns)-1]
	merged := spread < l.MergeDistance*l.MergeDistance*(1-slack)
	if last.merged && !fresh {
		merged = spread <= l.SplitDistance*l.SplitDistance*(1+slack)
	}
	switch {
	case fresh || cut && merged != last.merged:
		settled := turn{t, 0, merged}
		if merged {
			settled.from = 1
		}
		l.turns, l.waited = append(l.turns, settled), 0
	case merged == last.merged:
		l.waited = 0
	case float64(l.waited) < l.Dwell*latchRate-slack:
		l.waited++
	default:
		l.turns, l.waited = append(l.turns, turn{t, l.after(last, t), merged}), 0
	}
}
