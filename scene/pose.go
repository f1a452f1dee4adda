package scene

import (
	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/internal/unfused"
	"github.com/splitframe/splitframe/model"
	"github.com/splitframe/splitframe/world"
)

// Pose is a scene at one moment. The zero value is ready, and reusing one costs no allocation and
// nothing for the objects that never change. One goroutine may pose it at a time.
type Pose struct {
	// World is valid until the next posing. Do not change its first Scene.Static instances.
	World world.World

	scene   *Scene
	actors  []actorState
	playing []model.Playback
	store   model.Store
	finder  *footFinder
}

// actor is one copy of an object that changes. Parents come before their children.
type actor struct {
	*behaviour
	// parent is the nearest ancestor that changes, or -1 for the world.
	parent int
	// mover is the actor whose course it follows: itself, unless only an ancestor has one.
	mover            int
	parentFromCopy   fauxgl.Matrix
	delay, stepDelay float64
	// parts are the instances that move with it, in its own space: its model's and then those of
	// the descendants that never change.
	parts []world.Instance
}

type actorState struct {
	present        bool
	worldFromModel fauxgl.Matrix
}

func (a *actor) present(t float64) bool { return t-a.delay >= a.join && t-a.delay < a.leave }

func (a *actor) parentFromModel(t float64) fauxgl.Matrix {
	local := a.copyFromModel(t - a.delay)
	return unfused.Multiply(&a.parentFromCopy, &local)
}

// Pose sets p to the scene at scene time t.
func (s *Scene) Pose(p *Pose, t float64) { s.PoseBlurred(p, t, t) }

// PoseBlurred sets p to moment t of a motion-blurred frame whose own time is shown. An object that
// jumps, joins or leaves between the two is as it is at shown, so that it appears in one place, and
// the others keep all their blur.
func (s *Scene) PoseBlurred(p *Pose, t, shown float64) {
	if p.scene != s || len(p.World.Instances) < len(s.static) {
		p.scene, p.actors = s, make([]actorState, len(s.actors))
		p.World.Instances = append(make([]world.Instance, 0, s.mostInstances), s.static...)
	}
	p.World.Environment, p.World.Instances = s.environment, p.World.Instances[:len(s.static)]
	p.store.Reset()
	for i := range s.actors {
		a, state := &s.actors[i], &p.actors[i]
		if state.present = a.present(shown) && (a.parent < 0 || p.actors[a.parent].present); !state.present {
			continue
		}
		at := t
		if t != shown && a.motion != nil && a.motion.take(t-a.delay) != a.motion.take(shown-a.delay) {
			at = shown
		}
		if state.worldFromModel = a.parentFromModel(at); a.parent >= 0 {
			state.worldFromModel = unfused.Multiply(&p.actors[a.parent].worldFromModel, &state.worldFromModel)
		}
		p.add(i, &state.worldFromModel, at)
	}
}

func (p *Pose) add(actor int, worldFromActor *fauxgl.Matrix, t float64) {
	a := &p.scene.actors[actor]
	first, rigid := len(p.World.Instances), a.parts
	if len(a.acts) > 0 {
		p.playing = a.acts.playing(p.playing[:0], t-a.delay, t-a.stepDelay)
		if stance, held := p.stance(actor, t-a.delay); held {
			p.World.Instances = a.legs.Pose(p.World.Instances, &p.store, *worldFromActor, &stance, p.playing...)
		} else {
			p.World.Instances = a.model.Pose(p.World.Instances, &p.store, *worldFromActor, p.playing...)
		}
		posed := p.World.Instances[first:]
		for i := range posed {
			posed[i].Material, posed[i].Object, posed[i].NoShadow = a.parts[i].Material, a.parts[i].Object, a.parts[i].NoShadow
		}
		first, rigid = len(p.World.Instances), a.parts[len(posed):]
	}
	p.World.Instances = append(p.World.Instances, rigid...)
	for i := range rigid {
		p.World.Instances[first+i].WorldFromModel = unfused.Multiply(worldFromActor, &rigid[i].WorldFromModel)
	}
}

// stance returns how an actor's feet are moved at its own time t, and whether any act that shows holds them.
func (p *Pose) stance(actor int, t float64) (stance model.Stance, held bool) {
	a := &p.scene.actors[actor]
	if a.legs == nil {
		return stance, false
	}
	if p.finder == nil {
		p.finder = new(footFinder)
	}
	a.acts.each(t, func(act *act, weight float64) {
		if act.footing != nil && weight > 0 {
			walker{p.scene, actor, act}.addStance(&stance, p.finder, t, weight)
			held = true
		}
	})
	return stance, held
}

// worldFromActor places one actor without posing the rest.
func (s *Scene) worldFromActor(i int, t float64) fauxgl.Matrix {
	a := &s.actors[i]
	m := a.parentFromModel(t)
	if a.parent < 0 {
		return m
	}
	parent := s.worldFromActor(a.parent, t)
	return unfused.Multiply(&parent, &m)
}
