package camera

import (
	"cmp"
	"math"
	"slices"

	"github.com/splitframe/splitframe/internal/unfused"
)

// interval is the time that an eased change takes.
type interval struct{ start, end float64 }

func (i interval) holds(t float64) bool { return t > i.start && t < i.end }

func (i interval) progress(t float64) float64 {
	return unfused.Smoothstep((t - i.start) / (i.end - i.start))
}

func (i interval) middle() float64 { return unfused.Lerp(i.start, i.end, 0.5) }

// crosses reports whether i takes time, and j or an end of j falls within it.
func (i interval) crosses(j interval) bool {
	return i.start < i.end && i.start < j.end && j.start < i.end
}

// schedule makes room for each player before it joins and closes up after it has left, so that it
// is on screen for all of its time. When nobody is in the game, the camera waits where someone was or will be.
func (d *Director) schedule() {
	order := slices.Collect(d.everyone().all())
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(d.actors[i].Join, d.actors[j].Join) })
	var last *actor
	var arrivals, departures []*interval
	for _, i := range order {
		a := &d.actors[i]
		a.arrival = interval{a.Join - d.screenAt(a.Join).JoinTime, a.Join}
		a.departure = interval{a.Leave, a.Leave + d.screenAt(a.Leave).JoinTime}
		if a.Join == d.actors[order[0]].Join {
			a.arrival = interval{math.Inf(-1), math.Inf(-1)}
		} else if last.Leave < a.Join {
			last.departure = interval{a.Join, a.Join + d.screenAt(a.Join).JoinTime}
		}
		if last == nil || a.Leave > last.Leave {
			last = a
		}
		arrivals, departures = append(arrivals, &a.arrival), append(departures, &a.departure)
	}
	for _, i := range order {
		if a := &d.actors[i]; a.Leave == last.Leave {
			a.departure = interval{math.Inf(1), math.Inf(1)}
		}
	}

	// A cell that appeared or vanished while another was on its way would do so with a jump.
	busy := d.recasts()
	untangle(arrivals, busy, func(own, other interval) interval { return interval{other.start - (own.end - own.start), other.start} })
	for _, arrival := range arrivals {
		busy = append(busy, *arrival)
	}
	slices.SortStableFunc(departures, func(a, b *interval) int { return cmp.Compare(b.start, a.start) })
	untangle(departures, busy, func(own, other interval) interval { return interval{other.end, other.end + (own.end - own.start)} })
}

// recasts returns the instants at which an eased change of whom to follow starts or ends.
func (d *Director) recasts() (instants []interval) {
	for i, c := range d.script.Changes {
		if d.script.recasts(i) {
			instants = append(instants, interval{c.At, c.At}, interval{c.At + c.Duration, c.At + c.Duration})
		}
	}
	return instants
}

// untangle moves each ease until it is clear of the busy times. One that then crosses an earlier one of the list joins it.
func untangle(eases []*interval, busy []interval, past func(own, other interval) interval) {
	for n, ease := range eases {
		for i := slices.IndexFunc(busy, ease.crosses); i >= 0; i = slices.IndexFunc(busy, ease.crosses) {
			*ease = past(*ease, busy[i])
		}
		for _, other := range eases[:n] {
			if other.crosses(*ease) && ease.crosses(*other) {
				*ease = *other
			}
		}
	}
}
