package scene

import (
	"cmp"
	"math"

	"github.com/splitframe/splitframe/internal/memo"
	"github.com/splitframe/splitframe/internal/unfused"
	"github.com/splitframe/splitframe/model"
)

// gait plays a walk and a run by ground speed. Their time comes from the distance gone, so a foot
// that is down stays where it is at any speed.
type gait struct {
	gaitUse
	// spent has the seconds of each clip by each of the course's marks. The rates at which they
	// grow are the clips' weights.
	spent []mix
	// counts has the strides taken by each mark, and between marks wherever their length changes.
	counts []strideCount
}

// mix is an amount of walking and one of running.
type mix struct{ walk, run float64 }

func (m mix) near(o mix) bool {
	return math.Abs(m.walk-o.walk)+math.Abs(m.run-o.run) <= 0.005*(m.walk+m.run)
}

type strideCount struct{ distance, strides float64 }

// gaitUse identifies a gait, so that equal ones share their tables.
type gaitUse struct {
	course    *course
	walk, run pace
	// handover is nil unless both are measured.
	handover *handover
}

// pace is a clip, and the ground speed at which it takes its own time.
type pace struct {
	clip  *model.Clip
	speed float64
	// measured is nil for a clip that plays evenly.
	measured *stride
	// lead is the share of a stride by which the clip is ahead.
	lead float64
}

func (p *pace) length() float64 { return float64(p.speed * p.clip.Duration()) }

func (p *pace) playback(strides, weight float64) model.Playback {
	share := wrap(strides+p.lead, 1)
	time := share * p.clip.Duration()
	if p.measured != nil {
		time = p.measured.clipTime(share)
	}
	return model.Playback{Clip: p.clip, Time: time, Weight: weight}
}

// gaits holds what a scene's objects share while it loads.
type gaits struct {
	byUse     memo.Map[gaitUse, *gait]
	strides   memo.Map[*model.Clip, *stride]
	handovers memo.Map[[2]*stride, *handover]
	legs      memo.Map[walkOf, *model.Legs]
	footings  memo.Map[footingUse, *footing]
}

// gait returns no gait for an object that never moves over the ground, though it may step as it turns.
func (b *builder) gait(t *template, k *animationKeys, idle *model.Clip) (*gait, *footing, error) {
	mover, scale := t.mover()
	walk, err := b.pace(t, k, "walk", k.Walk, k.WalkSpeed, scale)
	if err != nil {
		return nil, nil, err
	}
	run, err := b.pace(t, k, "run", k.Run, k.RunSpeed, scale)
	if err != nil {
		return nil, nil, err
	}
	footing := b.footing(t, mover, idle, cmp.Or(walk, run).measured, cmp.Or(run, walk).measured)
	if mover == nil {
		return nil, footing, nil
	}
	use := gaitUse{course: mover.motion.course, walk: cmp.Or(walk, run), run: cmp.Or(run, walk)}
	if w, r := walk.measured, run.measured; w != nil && r != nil && w != r {
		use.handover = b.gaits.handovers.Get([2]*stride{w, r}, func([2]*stride) *handover { return measureHandover(w, r) })
		use.run.lead = use.handover.lead
	}
	return b.gaits.byUse.Get(use, newGait), footing, nil
}

func (b *builder) pace(t *template, k *animationKeys, key, name string, speed, scale float64) (pace, error) {
	clip, err := findClip(t, k, key, name)
	if clip == nil {
		return pace{}, err
	}
	if clip.Duration() == 0 {
		return pace{}, k.errorf(key, "%s is a single pose; choose a clip that moves", name)
	}
	var measured *stride
	if speed == 0 {
		if measured = b.gaits.strides.Get(clip, func(*model.Clip) *stride { return measureStride(t.model, clip) }); measured != nil {
			speed = measured.length() / clip.Duration()
		} else {
			b.warn(k.errorf(key, "no foot pushes along the ground in %s, so its pace is a guess; set %s_speed", name, key))
			speed = t.model.Bounds().Size().MaxComponent()
		}
		speed *= scale
	}
	return pace{clip: clip, speed: max(speed, 1e-9), measured: measured}, nil
}

func newGait(use gaitUse) *gait {
	g := &gait{gaitUse: use}
	g.chooseClips()
	g.countStrides()
	return g
}

const (
	// fullStride is the share of the walk's own speed from which the idle clip has no part.
	fullStride = 0.3
	// reluctance is how far the speed must pass that of the change between walk and run, as a share.
	reluctance = 0.1
)

// chooseClips gives each piece of the course the walk or the run. A mix of the two plants neither
// one's feet, so no speed holds one. They change where the walk is as hurried as the run is slowed.
func (g *gait) chooseClips() {
	change := max(math.Sqrt(g.walk.speed*g.run.speed), g.walk.speed/(1-reluctance))
	marks, threshold := g.course.marks, change
	g.spent = make([]mix, len(marks))
	for i := 1; i < len(marks); i++ {
		seconds, middle := marks[i].at-marks[i-1].at, (marks[i-1].at+marks[i].at)/2
		speed := g.course.speed(middle) / g.size(middle)
		g.spent[i] = g.spent[i-1]
		if speed > threshold && g.run.clip != g.walk.clip {
			g.spent[i].run += seconds
			threshold = change * (1 - reluctance)
		} else {
			g.spent[i].walk += float64(seconds * easeOut.apply(progress(speed, fullStride*g.walk.speed)))
			threshold = change * (1 + reluctance)
		}
	}
}

// weights are averaged over a short time, so that a sudden change of speed does not pop.
func (g *gait) weights(t float64) mix {
	from, to := g.course.window(t)
	first, last := g.spentBy(from), g.spentBy(to)
	// Rounding keeps a steady gait to one clip.
	weight := func(seconds float64) float64 { return math.Round(seconds/max(to-from, instant)*0x1p16) / 0x1p16 }
	return mix{weight(last.walk - first.walk), weight(last.run - first.run)}
}

func (g *gait) spentBy(t float64) mix {
	t, laps := g.course.motion.local(t)
	i, next, u := g.course.piece(t)
	from, to, lap := g.spent[i], g.spent[next], g.spent[len(g.spent)-1]
	return mix{unfused.Lerp(from.walk, to.walk, u) + float64(laps*lap.walk), unfused.Lerp(from.run, to.run, u) + float64(laps*lap.run)}
}

// size returns how much the path's keys enlarge the object, and so its stride, at a time within them.
func (g *gait) size(t float64) float64 {
	return max(math.Abs(g.course.motion.scale.at(t, unitScale).Z), 1e-3)
}

// length returns that of a stride with some weights. The idle clip's part shortens it.
func (g *gait) length(w mix) float64 {
	const shortest = 0.01
	return max(float64(w.walk*g.walk.length())+float64(w.run*g.run.length()), shortest*g.walk.length())
}

func (g *gait) countStrides() {
	marks := g.course.marks
	g.counts = []strideCount{{}}
	first := g.weights(marks[0].at)
	for i := 1; i < len(marks); i++ {
		last := g.weights(marks[i].at)
		g.count(marks[i-1].at, marks[i].at, first, last, 0)
		first = last
	}
}

// count adds the strides of a stretch of time, which it halves until the weights and the size are steady or it is short.
func (g *gait) count(from, to float64, first, last mix, depth int) {
	const shortest, deepest = 1.0 / 50, 24
	middle := (from + to) / 2
	w := g.weights(middle)
	size := g.size(middle)
	grows := math.Abs(g.size(from)-size)+math.Abs(g.size(to)-size) > 0.01*size
	if to-from > shortest && depth < deepest && (grows || !w.near(first) || !w.near(last)) {
		g.count(from, middle, first, w, depth+1)
		g.count(middle, to, w, last, depth+1)
		return
	}
	before, distance := g.counts[len(g.counts)-1], g.course.distanceInLap(to)
	gone := (distance - before.distance) / size
	if !(gone > 0) {
		return
	}
	strides := gone / g.length(w)
	// Each lap of a loop reaches a change at another point of the stride, so one table cannot suit them all.
	if g.handover != nil && first.run != last.run && w.walk+w.run > 0.99 && !g.course.motion.loop {
		strides = g.handover.advance(before.strides, strides, gone*g.walk.measured.length()/g.walk.length(), first.run, last.run)
	}
	g.counts = append(g.counts, strideCount{distance, before.strides + strides})
}

// strides returns how many have been taken by time t.
func (g *gait) strides(t float64) float64 {
	t, laps := g.course.motion.local(t)
	distance := g.course.distanceInLap(t)
	i, next, u := between(g.counts, distance, func(c *strideCount) float64 { return c.distance })
	return unfused.Lerp(g.counts[i].strides, g.counts[next].strides, u) + float64(laps*g.counts[len(g.counts)-1].strides)
}

// playing appends the walk and the run, and returns the weight that is left for standing.
func (g *gait) playing(dst []model.Playback, t, weight float64) ([]model.Playback, float64) {
	w, strides := g.weights(t), g.strides(t)
	if w.walk > 0 {
		dst = append(dst, g.walk.playback(strides, weight*w.walk))
	}
	if w.run > 0 {
		dst = append(dst, g.run.playback(strides, weight*w.run))
	}
	return dst, float64(weight * (1 - w.walk - w.run))
}
