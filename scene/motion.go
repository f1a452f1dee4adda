package scene

import (
	"cmp"
	"math"

	"github.com/fogleman/fauxgl"
)

// motion is an object's path or track. Copies of the object share it.
type motion struct {
	position, rotation, scale channel
	start, end                float64
	loop                      bool
	// recorded marks a track, in which small moves are noise.
	recorded bool
	// noise is how far a track's positions tremble, or 0 if that is too little to matter.
	noise float64
	// jumps holds the times of the cuts in any channel, and one more if a loop starts again with a jump.
	jumps []float64
	// course is nil unless the position changes.
	course *course
}

// local returns the time within the keys that t shows, and how many loops have passed.
func (m *motion) local(t float64) (within, laps float64) {
	if !m.loop {
		return t, 0
	}
	// The comparisons use lapStart, as cuts does, so that the two agree to the last bit.
	laps = math.Floor((t - m.start) / (m.end - m.start))
	if t < m.lapStart(laps) {
		laps--
	} else if t >= m.lapStart(laps+1) {
		laps++
	}
	return m.start + (t - m.lapStart(laps)), laps
}

func (m *motion) lapStart(lap float64) float64 { return m.start + float64(lap*(m.end-m.start)) }

// ring reports whether the motion loops without a jump.
func (m *motion) ring() bool { return m.loop && m.position.closed() }

// take numbers the stretches of time between jumps of the position, the rotation or the scale.
func (m *motion) take(t float64) float64 {
	t, laps := m.local(t)
	return float64(1+lastAtOrBefore(m.jumps, t, func(t *float64) float64 { return *t })) + float64(laps*float64(len(m.jumps)))
}

func (m *motion) findJumps() {
	for _, c := range [...]*channel{&m.position, &m.rotation, &m.scale} {
		for i, k := range c.keys {
			if k.cut && i > 0 {
				m.jumps = append(m.jumps, k.at)
			}
		}
	}
	turned := m.rotation.at(m.end, fauxgl.Vector{}).Sub(m.rotation.at(m.start, fauxgl.Vector{}))
	whole := wrap(turned.X, 360) == 0 && wrap(turned.Y, 360) == 0 && wrap(turned.Z, 360) == 0
	if m.loop && (!m.ring() || !m.scale.closed() || !whole) {
		m.jumps = append(m.jumps, math.Inf(1)) // passed only with the lap
	}
	m.jumps = sortedSet(m.jumps)
}

// cuts yields the times, from about first to about last, at which the position jumps.
func (m *motion) cuts(first, last float64, yield func(float64) bool) bool {
	var times []float64
	if m.loop && !m.ring() {
		times = append(times, m.start)
	}
	if m.course != nil {
		times = append(times, m.course.cuts...)
	}
	_, lap := m.local(first)
	_, lastLap := m.local(last)
	for ; lap <= lastLap && len(times) > 0; lap++ {
		for _, at := range times {
			if lap != 0 {
				at = m.lapStart(lap) + (at - m.start)
			}
			if !yield(at) {
				return false
			}
		}
	}
	return true
}

// motion returns an object's motion, or nil if it has none.
func (b *builder) motion(o *objectKeys) (*motion, error) {
	if o.Track != nil {
		return b.track(o)
	}
	if len(o.Path) > 0 {
		return pathMotion(o)
	}
	if key := o.firstOf("spline", "ease", "loop"); key != "" {
		b.warn(o.errorf(key, "does nothing without a path or a track"))
	}
	return nil, nil
}

// finish loops and curves the keys as their object asks, and charts their course.
func (m *motion) finish(o *objectKeys) {
	m.loop = o.Loop && m.end-m.start >= instant
	if o.Spline {
		m.position.curve(m.ring())
	}
	m.findJumps()
	if m.recorded {
		m.noise = noiseOf(m.position.keys)
	}
	if len(m.position.keys) > 1 {
		m.course = newCourse(m)
	}
}

// instant is the least time between two keys, in seconds. Nearer ones are at one time.
const instant = 1e-6

func pathMotion(o *objectKeys) (*motion, error) {
	m := &motion{start: o.Path[0].At, end: o.Path[len(o.Path)-1].At}
	for i := range o.Path {
		k := &o.Path[i]
		if i > 0 && k.At < o.Path[i-1].At {
			return nil, k.errorf("at", "%g is before the key above it, at %g; put the keys in order of time", k.At, o.Path[i-1].At)
		}
		if k.Position == nil && k.Rotation == nil && k.Scale == nil {
			return nil, k.errorf("", "the key changes nothing; give it a position, a rotation or a scale")
		}
		var scale *fauxgl.Vector
		if k.Scale != nil {
			scale = new(k.Scale.vector())
		}
		channels := [...]*channel{&m.position, &m.rotation, &m.scale}
		for j, value := range [...]*fauxgl.Vector{k.Position, k.Rotation, scale} {
			if value != nil && !channels[j].add(key{k.At, *value, easings[cmp.Or(k.Ease, o.Ease)], k.Cut}) {
				return nil, k.errorf("at", "two keys are at %g; change one, or give the second cut: true", k.At)
			}
		}
	}
	m.finish(o)
	return m, nil
}

// add appends a key, or drops it if it repeats the last. It refuses a jump that is not marked as a cut.
func (c *channel) add(k key) bool {
	if n := len(c.keys); n > 0 && k.at-c.keys[n-1].at < instant && !k.cut {
		return c.keys[n-1].value == k.value
	}
	c.keys = append(c.keys, k)
	return true
}
