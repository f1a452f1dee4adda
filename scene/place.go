package scene

import (
	"cmp"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/internal/unfused"
	"github.com/splitframe/splitframe/model"
	"github.com/splitframe/splitframe/world"
)

// site is what a placed object hands down to its children.
type site struct {
	// actor is the nearest ancestor that changes, or -1. actorFromParent leads to its space, or to the world.
	actor           int
	actorFromParent fauxgl.Matrix
	delay           float64
	// stepDelay is the delay of the nearest ancestor that moves over the ground.
	stepDelay float64
	// mover is that ancestor's actor.
	mover int
	look  look
	// object is the thing that the children are parts of, or -1 if each is its own.
	object   int
	inPlayer bool
}

// place adds every copy of a template, and their children, to the scene.
func (b *builder) place(t *template, parent *site) {
	own := t.look.under(&parent.look)
	copied := t.keys.Scatter != nil || len(t.keys.Repeat) > 0
	for i := range t.copies {
		c := &t.copies[i]
		here := *parent
		here.look, here.delay = own, parent.delay+c.delay
		here.look.color = cmp.Or(c.color, own.color)
		// Children are parts of their parent, unless that is a bare group or they are copies.
		if t.isPlayer || !parent.inPlayer && (copied || parent.object < 0 && t.model != nil) {
			here.object, here.inPlayer = b.nextObject, t.isPlayer
			b.nextObject++
		}
		here.actorFromParent = unfused.Multiply(&parent.actorFromParent, &c.parentFromCopy)
		if t.isActor() {
			b.addActor(t, &here)
		} else {
			local := t.copyFromModel(0)
			here.actorFromParent = unfused.Multiply(&here.actorFromParent, &local)
		}
		if t.model != nil {
			b.addParts(t, &here)
		}
		for _, child := range t.children {
			b.place(child, &here)
		}
	}
}

func (b *builder) addActor(t *template, here *site) {
	if mover, _ := t.mover(); mover == t || mover == nil {
		here.stepDelay, here.mover = here.delay, len(b.scene.actors)
	}
	if t.legs != nil && t.mostHeld == 0 {
		t.mostHeld = t.acts.mostHeld()
	}
	b.scene.plans.walkers += t.mostHeld
	b.scene.actors = append(b.scene.actors, actor{
		behaviour: t.behaviour, parent: here.actor, mover: here.mover,
		parentFromCopy: here.actorFromParent, delay: here.delay, stepDelay: here.stepDelay,
	})
	here.actor, here.actorFromParent = len(b.scene.actors)-1, fauxgl.Identity()
	if t.isPlayer {
		t.players = append(t.players, placedPlayer{t, here.actor, here.object, here.look.color})
	}
	if t.motion != nil {
		b.lastKey = max(b.lastKey, t.motion.end+here.delay)
	}
}

// addParts puts a model's instances among the static ones, or gives them to the actor that carries them.
func (b *builder) addParts(t *template, here *site) {
	list := &b.scene.static
	if here.actor >= 0 {
		list = &b.scene.actors[here.actor].parts
	}
	actorFromModel := here.actorFromParent
	if t.extent != unitScale {
		actorFromModel = unfused.Multiply(&actorFromModel, new(fauxgl.Scale(t.extent)))
	}
	for _, part := range b.dressed(t.model, &here.look) {
		part.WorldFromModel = unfused.Multiply(&actorFromModel, &part.WorldFromModel)
		part.Object = here.object
		*list = append(*list, part)
	}
}

// outfit identifies a model in one look.
type outfit struct {
	model *model.Model
	look  look
}

// dressed returns a model's instances at rest in a look, in model space.
func (b *builder) dressed(m *model.Model, l *look) []world.Instance {
	key := outfit{m, *l}
	parts, known := b.outfits[key]
	if !known {
		parts = m.Pose(nil, &b.restStore, fauxgl.Identity())
		for i := range parts {
			parts[i].Material = b.palette.material(parts[i].Material, l)
			parts[i].NoShadow = !l.castShadow.or(l.flat == notFlat)
		}
		b.outfits[key] = parts
	}
	return parts
}

// mapDepth is how far the map lies below its position, so that sprites on the ground are over it.
const mapDepth = 0.1

func (b *builder) placeMap(k *mapKeys) error {
	picture, err := b.assets.image(k.Image)
	if err != nil {
		return k.errorf("image", "%w", err)
	}
	size := fauxgl.V(float64(picture.Rect.Dx())*k.Scale, 1, float64(picture.Rect.Dy())*k.Scale)
	here := site{
		actor: -1, object: b.nextObject, look: look{texture: picture, flat: flatMap, pixelated: optionalOf(&k.Pixelated)},
		actorFromParent: fauxgl.Translate(k.Position.Add(fauxgl.V(size.X/2, -mapDepth, size.Z/2))),
	}
	b.nextObject++
	b.addParts(&template{behaviour: &behaviour{model: model.Shape("plane"), extent: size}}, &here)
	return nil
}
