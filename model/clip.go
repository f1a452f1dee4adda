package model

import "slices"

// Clip is a named animation of one model's nodes and morph weights.
type Clip struct {
	name     string
	duration float64
	channels []channel
}

// Name returns the clip's name. A clip that has none in its file is named by its number, from "0".
func (c *Clip) Name() string { return c.name }

// Duration returns the time of the clip's last key, in seconds. It is 0 for a single pose.
func (c *Clip) Duration() float64 { return c.duration }

// property is what a channel moves.
type property uint8

const (
	translation property = iota
	rotation
	scale
	morphWeights
)

// width returns the numbers in one of the property's values. Morph weights count singly.
func (p property) width() int {
	return [...]int{translation: 3, rotation: 4, scale: 3, morphWeights: 1}[p]
}

type interpolation uint8

const (
	linear interpolation = iota
	step
	cubic
)

// channel holds the keys of one property of one node.
type channel struct {
	node          int
	property      property
	interpolation interpolation
	times         []float32
	// values has width numbers for each key. A cubic key has three such: in-tangent, value, out-tangent.
	values []float32
	width  int
}

// locate returns the last key at or before a time, and how far the time is towards the next key.
// Outside the keys it holds the nearest.
func (c *channel) locate(time float64) (key int, fraction float64) {
	// Keys are float32. Comparing in that precision puts a frame at 0.1 s on the key at 0.1 s, not just before it.
	key, onKey := slices.BinarySearch(c.times, float32(time))
	switch {
	case onKey:
		for key+1 < len(c.times) && c.times[key+1] == c.times[key] {
			key++
		}
		return key, 0
	case key == 0:
		return 0, 0
	case key == len(c.times) || c.interpolation == step:
		return key - 1, 0
	}
	from, to := float64(c.times[key-1]), float64(c.times[key])
	return key - 1, (time - from) / (to - from)
}

// row returns up to four numbers of a row of values, starting at one of its elements.
func (c *channel) row(row, first int) (v vec4) {
	for i, value := range c.values[row*c.width+first : row*c.width+min(first+4, c.width)] {
		v[i] = float64(value)
	}
	return v
}

// sample returns up to four numbers of the channel's value, starting at element first.
func (c *channel) sample(key int, t float64, first int) vec4 {
	if c.interpolation == cubic {
		return c.hermite(key, t, first)
	}
	from := c.row(key, first)
	if t == 0 {
		return from
	}
	to := c.row(key+1, first)
	if c.property == rotation {
		return slerp(from.unit(), to.unit(), t)
	}
	return from.addScaled(to.sub(from), t)
}

func (c *channel) hermite(key int, t float64, first int) vec4 {
	from := c.row(3*key+1, first)
	if t == 0 {
		return from
	}
	span := float64(c.times[key+1]) - float64(c.times[key])
	leaving, arriving, to := c.row(3*key+2, first), c.row(3*key+3, first), c.row(3*key+4, first)
	return from.addScaled(to.sub(from), t*t*(3-float64(2*t))).
		addScaled(leaving, span*t*(1-t)*(1-t)).
		addScaled(arriving, span*t*t*(t-1))
}
