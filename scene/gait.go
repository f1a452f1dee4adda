package scene

import (
	"cmp"
	"math"
	"slices"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/model"
	"github.com/splitframe/splitframe/world"
)

// gait plays a walk and a run by ground speed. Their time comes from the distance gone, so a foot
// that is down stays where it is at any speed.
type gait struct {
	gaitUse
	// cycles is the number of strides taken by each of the course's marks.
	cycles []float64
}

// gaitUse identifies a gait, so that equal ones share their table.
type gaitUse struct {
	course    *course
	walk, run pace
}

// pace is a clip, and the ground speed at which it plays in its own time.
type pace struct {
	clip  *model.Clip
	speed float64
}

func (p pace) stride() float64 { return p.speed * p.clip.Duration() }

// fullStride is the share of the walk's own speed from which the idle clip has no part.
const fullStride = 0.3

// gait returns nil for an object that never moves.
func (b *builder) gait(t *template, k *animationKeys) (*gait, error) {
	mover, scale := t.mover()
	walk, err := b.pace(t, k, "walk", k.Walk, k.WalkSpeed, scale)
	if err != nil {
		return nil, err
	}
	run, err := b.pace(t, k, "run", k.Run, k.RunSpeed, scale)
	if err != nil || mover == nil {
		return nil, err
	}
	use := gaitUse{mover.motion.course, cmp.Or(walk, run), cmp.Or(run, walk)}
	if b.gaits[use] == nil {
		b.gaits[use] = newGait(use)
	}
	return b.gaits[use], nil
}

func newGait(use gaitUse) *gait {
	g := &gait{gaitUse: use}
	marks := g.course.marks
	g.cycles = make([]float64, len(marks))
	for i := 1; i < len(marks); i++ {
		running := g.running(g.course.speed((marks[i-1].at + marks[i].at) / 2))
		g.cycles[i] = g.cycles[i-1] + (marks[i].distance-marks[i-1].distance)/lerp(g.walk.stride(), g.run.stride(), running)
	}
	return g
}

func (b *builder) pace(t *template, k *animationKeys, key, name string, speed, scale float64) (pace, error) {
	clip, err := findClip(t, k, key, name)
	if clip == nil {
		return pace{}, err
	}
	if clip.Duration() == 0 {
		return pace{}, k.errorf(key, "%s is a single pose; choose a clip that moves", name)
	}
	if speed == 0 {
		if _, known := b.footSpeeds[clip]; !known {
			b.footSpeeds[clip] = footSpeed(t.model, clip)
		}
		if speed = b.footSpeeds[clip]; speed == 0 {
			b.warn(k.errorf(key, "no foot pushes along the ground in %s, so its pace is a guess; set %s_speed", name, key))
			speed = t.model.Bounds().Size().MaxComponent()
		}
		speed *= scale
	}
	return pace{clip, max(speed, 1e-9)}, nil
}

// running returns the run's share of the stride at a ground speed. A mix of two gaits plants neither
// one's feet, so they mix only near the speed at which the walk is as hurried as the run is slowed.
func (g *gait) running(speed float64) float64 {
	const band = 0.15
	change := max(math.Sqrt(g.walk.speed*g.run.speed), g.walk.speed/(1-band))
	return progress(speed/change-(1-band), 2*band)
}

// runningAround averages running over a short time, so that a sudden change of speed does not pop.
func (g *gait) runningAround(t float64) (share float64) {
	const moments = 8
	for i := range moments {
		share += g.running(g.course.speed(t + float64(speedWindow*((float64(i)+0.5)/moments-0.5))))
	}
	return share / moments
}

// playing appends the walk and the run, and returns the weight that is left for standing.
func (g *gait) playing(dst []model.Playback, t, weight float64) ([]model.Playback, float64) {
	speed := g.course.speed(t)
	moving := weight * smoothstep(progress(speed, fullStride*g.walk.speed))
	phase := wrap(g.course.total(t, func(i int) float64 { return g.cycles[i] }), 1)
	running := 0.0
	if g.run.clip != g.walk.clip {
		running = float64(moving * g.runningAround(t))
	}
	if running < moving {
		dst = append(dst, model.Playback{Clip: g.walk.clip, Time: phase * g.walk.clip.Duration(), Weight: moving - running})
	}
	if running > 0 {
		dst = append(dst, model.Playback{Clip: g.run.clip, Time: phase * g.run.clip.Duration(), Weight: running})
	}
	return dst, weight - moving
}

// footSpeed measures how fast the ground passes under a model that plays a clip on the spot: the
// median speed of its lowest point while that is down and pushing. It is 0 if no foot pushes.
func footSpeed(m *model.Model, clip *model.Clip) float64 {
	const contact = 0.02 // how far a foot that is down may rise, as a share of the model's height
	steps := lowestPoints(m, clip)
	// A foot may dip as it swings forward, but most of the time the lowest one is going back.
	back := fauxgl.V(median(steps, func(s footstep) float64 { return s.velocity.X }), 0, median(steps, func(s footstep) float64 { return s.velocity.Z }))
	steps = slices.DeleteFunc(steps, func(s footstep) bool { return float64(s.velocity.X*back.X)+float64(s.velocity.Z*back.Z) <= 0 })
	slack := float64(contact * m.Bounds().Size().Y)
	ground := median(steps, func(s footstep) float64 { return s.height })
	steps = slices.DeleteFunc(steps, func(s footstep) bool { return s.height > ground+slack })
	if speed := median(steps, func(s footstep) float64 { return groundLength(s.velocity) }); speed > slack {
		return settle(speed)
	}
	return 0
}

// footstep is the lowest point of a model at one moment.
type footstep struct {
	height   float64
	velocity fauxgl.Vector
}

func lowestPoints(m *model.Model, clip *model.Clip) (steps []footstep) {
	const moments = 32
	pose := func(moment int) []world.Instance {
		return m.Pose(nil, nil, fauxgl.Identity(), model.Playback{Clip: clip, Time: clip.Duration() * float64(moment) / moments, Weight: 1})
	}
	now := pose(0)
	feet := lowVertices(now)
	for moment := 1; moment <= moments && len(feet) > 0; moment++ {
		from, foot := fauxgl.V(0, math.Inf(1), 0), feet[0]
		for _, v := range feet {
			if p := v.in(now); p.Y < from.Y-1e-6 {
				from, foot = p, v
			}
		}
		now = pose(moment)
		to := foot.in(now)
		steps = append(steps, footstep{max(from.Y, to.Y), to.Sub(from).MulScalar(moments / clip.Duration())})
	}
	return steps
}

// median is 0 if there are no steps.
func median(steps []footstep, of func(footstep) float64) float64 {
	if len(steps) == 0 {
		return 0
	}
	slices.SortStableFunc(steps, func(a, b footstep) int { return cmp.Compare(of(a), of(b)) })
	return of(steps[len(steps)/2])
}

type vertex struct{ instance, index int }

func (v vertex) in(posed []world.Instance) fauxgl.Vector {
	return model.Position(&posed[v.instance], v.index)
}

// lowVertices returns the vertices in the lowest third of a posed model, thinned to a few thousand.
func lowVertices(posed []world.Instance) (low []vertex) {
	const most = 4000
	bounds := model.Bounds(posed)
	for i := range posed {
		for j := range posed[i].Mesh.Positions {
			if v := (vertex{i, j}); v.in(posed).Y <= lerp(bounds.Min.Y, bounds.Max.Y, 1.0/3) {
				low = append(low, v)
			}
		}
	}
	every, kept := len(low)/most+1, low[:0]
	for i := 0; i < len(low); i += every {
		kept = append(kept, low[i])
	}
	return kept
}
