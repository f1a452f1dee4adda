package scene

import (
	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/internal/unfused"
)

// easing shapes the way from one key to the next.
type easing uint8

const (
	linear easing = iota
	easeIn
	easeOut
	easeInOut
)

var easings = map[string]easing{"in": easeIn, "out": easeOut, "in-out": easeInOut}

func (e easing) apply(u float64) float64 {
	switch e {
	case easeIn:
		return unfused.EaseIn(u)
	case easeOut:
		return unfused.EaseOut(u)
	case easeInOut:
		return unfused.Smoothstep(u)
	}
	return u
}

// key is a value at a time. Its ease and cut say how the value arrives there.
type key struct {
	at    float64
	value fauxgl.Vector
	ease  easing
	cut   bool
}

func keyTime(k *key) float64 { return k.at }

// channel is a position, a rotation or a scale over time. It holds its ends.
type channel struct {
	keys []key
	// slopes has a spline's velocity at each key. It is nil for straight lines.
	slopes []fauxgl.Vector
}

func (c *channel) at(t float64, absent fauxgl.Vector) fauxgl.Vector {
	if len(c.keys) == 0 {
		return absent
	}
	i := lastAtOrBefore(c.keys, t, keyTime)
	if i < 0 || i == len(c.keys)-1 || c.keys[i+1].cut {
		return c.keys[max(i, 0)].value
	}
	return c.between(i, (t-c.keys[i].at)/(c.keys[i+1].at-c.keys[i].at))
}

// between returns the value when the share u of the time from key i to the next has passed.
func (c *channel) between(i int, u float64) fauxgl.Vector {
	from, to := &c.keys[i], &c.keys[i+1]
	u = to.ease.apply(u)
	if c.slopes == nil {
		return addScaled(from.value, to.value.Sub(from.value), u)
	}
	// A cubic Hermite curve.
	span := to.at - from.at
	v := addScaled(from.value, to.value.Sub(from.value), unfused.Smoothstep(u))
	v = addScaled(v, c.slopes[i], span*u*(1-u)*(1-u))
	return addScaled(v, c.slopes[i+1], -span*u*u*(1-u))
}

// closed reports whether the channel ends where it starts.
func (c *channel) closed() bool {
	return len(c.keys) < 2 || c.keys[0].value == c.keys[len(c.keys)-1].value
}

// curve makes the channel a Catmull-Rom spline, joined end to start if it is a ring.
func (c *channel) curve(ring bool) {
	last := len(c.keys) - 1
	// leg returns the move that arrives at key i, and its time, which is 0 if there is none.
	leg := func(i int) (fauxgl.Vector, float64) {
		if ring && last > 0 {
			i = (i+last-1)%last + 1
		}
		if i < 1 || i > last || c.keys[i].cut {
			return fauxgl.Vector{}, 0
		}
		return c.keys[i].value.Sub(c.keys[i-1].value), c.keys[i].at - c.keys[i-1].at
	}
	c.slopes = make([]fauxgl.Vector, len(c.keys))
	for i := range c.keys {
		in, before := leg(i)
		out, after := leg(i + 1)
		pauses := before > 0 && in == fauxgl.Vector{} || after > 0 && out == fauxgl.Vector{}
		if pauses || before+after == 0 {
			continue
		}
		c.slopes[i] = in.Add(out).DivScalar(before + after)
		if before > 0 && in.Y == 0 || after > 0 && out.Y == 0 {
			c.slopes[i].Y = 0 // level ground before a jump stays level
		}
	}
}
