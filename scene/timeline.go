package scene

import (
	"cmp"
	"math"
	"slices"
	"strconv"
)

// How long changes take, in seconds, if they do not say.
const (
	usualCrossFade  = 0.25
	usualFade       = 1
	usualEffectFade = 0.3
)

func (e *eventKeys) over(usual float64) float64 { return optionalOf(e.Over).or(usual) }

func (b *builder) orderTimeline() error {
	slices.SortStableFunc(b.keys.Timeline, func(a, b eventKeys) int { return cmp.Compare(a.At, b.At) })
	for i := range b.keys.Timeline {
		if err := b.keys.Timeline[i].check(); err != nil {
			return err
		}
	}
	return nil
}

func (e *eventKeys) check() error {
	switch {
	case e.Object != "" && e.Animation == nil:
		return e.errorf("object", "needs an animation beside it, for the object to change to")
	case e.Animation != nil && e.Object == "":
		return e.errorf("animation", "needs an object beside it, with the name of what to animate")
	case e.firstOf("screen", "speed", "fade_from", "fade_to", "effect", "animation") == "":
		return e.errorf("", "the event changes nothing; add screen, speed, fade_from, fade_to, effect or animation")
	case e.Until != nil && e.Effect == nil && e.Speed == 0:
		return e.errorf("until", "ends only an effect or a speed; to undo anything else, add a later event")
	case e.Until != nil && *e.Until <= e.At:
		return e.errorf("until", "must be after at, which is %g", e.At)
	}
	return e.atMostOne("fade_from", "fade_to")
}

func (b *builder) changeAnimations() error {
	for i := range b.keys.Timeline {
		e := &b.keys.Timeline[i]
		if e.Animation == nil {
			continue
		}
		if b.named[e.Object] == nil {
			return e.errorf("object", "no object is named %q; %s", e.Object, suggest(e.Object, b.names()))
		}
		for _, t := range b.named[e.Object] {
			if len(t.acts) == 0 {
				t.acts = acts{{}} // the rest pose, to fade from
			}
			if err := b.animate(t, e.Animation, e.At, e.over(usualCrossFade)); err != nil {
				return err
			}
		}
	}
	return nil
}

// readEvents takes the timeline's speeds, fades and effects.
func (b *builder) readEvents() error {
	b.scene.clock = clockOf(b.keys.Timeline)
	for i := range b.keys.Timeline {
		e := &b.keys.Timeline[i]
		b.lastEvent = max(b.lastEvent, e.At+e.over(0), optionalOf(e.Until).value)
		if e.FadeFrom != nil || e.FadeTo != nil {
			b.addFade(e)
		}
		if e.Effect != nil {
			if err := b.addEffect(e); err != nil {
				return err
			}
		}
	}
	return nil
}

// clockOf applies each speed in turn. One with an until is back to normal by then, unless another has taken over.
func clockOf(events []eventKeys) (c clock) {
	for i := range events {
		e := &events[i]
		if e.Speed == 0 {
			continue
		}
		if e.Until == nil {
			c.change(e.At, e.over(0), e.Speed)
			continue
		}
		over := min(e.over(0), (*e.Until-e.At)/2)
		c.change(e.At, over, e.Speed)
		c.change(*e.Until-over, over, 1)
	}
	return c
}

func (b *builder) addFade(e *eventKeys) {
	o := &b.scene.Overlays
	f := fade{at: e.At, over: e.over(usualFade)}
	if e.FadeFrom != nil {
		f.color, f.from = *e.FadeFrom, 1
		if len(o.fades) == 0 { // a film that opens with a fade is covered until it begins
			o.fades = append(o.fades, fade{at: math.Inf(-1), color: f.color, from: 1, to: 1})
		}
	} else {
		f.color, f.to = *e.FadeTo, 1
		if before, amount := o.Fade(e.At); before == f.color {
			f.from = amount
		}
	}
	o.fades = append(o.fades, f)
	b.lastEvent = max(b.lastEvent, f.at+f.over)
}

func (b *builder) addEffect(e *eventKeys) error {
	k := e.Effect
	effect := Effect{Kind: k.Kind, Color: k.Color, Span: Span{
		At: e.At, Until: optionalOf(e.Until).or(math.Inf(1)), Fade: e.over(usualEffectFade), Peak: k.Strength,
	}}
	if k.Kind == "flash" {
		effect.Fade = e.over(0)
	}
	for i, word := range k.Players {
		if word == "all" {
			effect.Players = nil
			break
		}
		player, err := b.player(k.in("players."+strconv.Itoa(i)), word)
		if err != nil {
			return err
		}
		effect.Players = append(effect.Players, player)
	}
	effect.Players = sortedSet(effect.Players)
	b.scene.Overlays.Effects = append(b.scene.Overlays.Effects, effect)
	return nil
}
