package scene

import (
	"cmp"

	"github.com/splitframe/splitframe/internal/unfused"
	"github.com/splitframe/splitframe/model"
)

// act is what a model plays from one time on.
type act struct {
	// at is when it starts, and over is how long it takes to replace the act before.
	at, over float64
	// clip is the one clip, or the idle clip of a gait. Nil is the rest pose.
	clip         *model.Clip
	speed, start float64
	loop         bool
	gait         *gait
	// footing is nil unless the feet are held.
	footing *footing
}

// acts is a model's animation, in order of time.
type acts []act

// mostBlended is how many unfinished cross-fades are kept. The oldest counts as finished.
const mostBlended = 8

// each visits the acts that show at time t, latest first, with their weights.
func (a acts) each(t float64, visit func(*act, float64)) {
	now := max(0, lastAtOrBefore(a, t, func(a *act) float64 { return a.at }))
	for i, rest := now, 1.0; rest > 0; i-- {
		weight := rest
		if i > 0 && now-i < mostBlended {
			weight *= unfused.Smoothstep(progress(t-a[i].at, a[i].over))
		}
		rest -= weight
		visit(&a[i], weight)
	}
}

// playing appends the clips that play at time t. stepTime is the time on the course that a gait follows.
func (a acts) playing(dst []model.Playback, t, stepTime float64) []model.Playback {
	a.each(t, func(a *act, weight float64) { dst = a.playing(dst, t, stepTime, weight) })
	return dst
}

func (a *act) playing(dst []model.Playback, t, stepTime, weight float64) []model.Playback {
	if a.gait != nil {
		dst, weight = a.gait.playing(dst, stepTime, weight)
	}
	if a.clip != nil && weight > 0 {
		dst = append(dst, model.Playback{Clip: a.clip, Time: a.clipTime(t), Weight: weight})
	}
	return dst
}

func (a *act) clipTime(t float64) float64 {
	t = a.start + float64((t-a.at)*a.speed)
	if a.loop && a.clip.Duration() > 0 {
		return wrap(t, a.clip.Duration())
	}
	return t
}

// animate appends an act to a template's animation.
func (b *builder) animate(t *template, k *animationKeys, at, over float64) error {
	if t.keys.Model == "" {
		return k.errorf("", "only an object with a model can be animated")
	}
	if err := cmp.Or(k.atMostOne("clip", "idle"), k.atMostOne("clip", "walk"), k.atMostOne("clip", "run")); err != nil {
		return err
	}
	if b.acts++; b.acts > mostActs {
		return k.errorf("", "this takes the scene past the limit of %d changes of animation", mostActs)
	}
	a := act{at: at, over: over, speed: k.Speed, start: k.Start, loop: k.Loop}
	var err error
	if k.Idle != "" {
		a.clip, err = findClip(t, k, "idle", k.Idle)
	} else {
		a.clip, err = findClip(t, k, "clip", k.Clip)
	}
	if err != nil {
		return err
	}
	if a.clip != nil && a.speed < 0 && !k.has("start") {
		a.start = a.clip.Duration()
	}
	if k.Walk != "" || k.Run != "" {
		if a.gait, a.footing, err = b.gait(t, k, a.clip); err != nil {
			return err
		}
	}
	t.acts = append(t.acts, a)
	return nil
}

// findClip returns nil for an empty name.
func findClip(t *template, k *animationKeys, key, name string) (*model.Clip, error) {
	if name == "" {
		return nil, nil
	}
	if clip := t.model.Clip(name); clip != nil {
		return clip, nil
	}
	var names []string
	for _, clip := range t.model.Clips() {
		names = append(names, clip.Name())
	}
	return nil, k.errorf(key, "%s has no clip named %q; %s", t.keys.Model, name, suggest(name, names))
}
