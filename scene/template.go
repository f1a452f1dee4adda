package scene

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/model"
)

// template is one object of the file, checked and with its files loaded. It is placed once for
// each of its copies, in each copy of its parent.
type template struct {
	*behaviour
	keys     *objectKeys
	parent   *template
	children []*template
	look     look
	copies   []placement
	// placings counts its copies in all the copies of its ancestors.
	placings int
	// mostHeld is that of its acts, once it is placed.
	mostHeld int

	isPlayer bool
	// players lists the copies of a player as they are placed.
	players []placedPlayer
}

// behaviour is the part of a template that posing needs, which outlives the YAML.
type behaviour struct {
	model *model.Model
	// extent stretches the model alone, and not the children: it is a sprite's size.
	extent                fauxgl.Vector
	rotation, spin, scale fauxgl.Vector
	motion                *motion
	turns                 bool // whether it faces along its course
	turnTime              float64
	join, leave           float64
	acts                  acts
	// legs is nil unless an act has a footing.
	legs *model.Legs
}

// changes reports whether the object differs from one time to another.
func (b *behaviour) changes() bool {
	return b.motion != nil || b.spin != fauxgl.Vector{} || len(b.acts) > 0 || !math.IsInf(b.join, 0) || !math.IsInf(b.leave, 0)
}

// isActor reports whether each copy is posed for every frame.
func (t *template) isActor() bool { return t.changes() || t.isPlayer }

// copyFromModel returns the object's transform at time t, within the place of its copy.
func (b *behaviour) copyFromModel(t float64) fauxgl.Matrix {
	position, rotation, scale := fauxgl.Vector{}, addScaled(b.rotation, b.spin, t), b.scale
	if m := b.motion; m != nil {
		t, _ = m.local(t)
		position = m.position.at(t, position)
		rotation = rotation.Add(m.rotation.at(t, fauxgl.Vector{}))
		scale = scale.Mul(m.scale.at(t, unitScale))
		if b.turns {
			rotation.Y += m.course.heading(t, b.turnTime)
		}
	}
	return compose(position, rotation, scale)
}

// mover returns the object, or its nearest ancestor, that moves over the ground, and the size of
// the model's unit in the space of that course.
func (t *template) mover() (*template, float64) {
	scale := 1.0
	for ; t != nil; t = t.parent {
		scale *= math.Abs(t.scale.Z)
		if m := t.motion; m != nil && m.course != nil && m.course.marks[len(m.course.marks)-1].distance > 0 {
			break
		}
	}
	return t, scale
}

// templates checks a list of objects.
func (b *builder) templates(list []objectKeys, parent *template) error {
	for i := range list {
		o := &list[i]
		t, err := b.template(o, parent)
		if err != nil {
			return err
		}
		b.all = append(b.all, t)
		if parent != nil {
			parent.children = append(parent.children, t)
		}
		if o.Name != "" {
			b.named[o.Name] = append(b.named[o.Name], t)
		}
		if err := b.templates(o.Children, t); err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) template(o *objectKeys, parent *template) (*template, error) {
	err := cmp.Or(o.atMostOne("shape", "model", "sprite"), o.atMostOne("sprite", "texture"),
		o.atMostOne("path", "track"), o.atMostOne("repeat", "scatter"))
	if err != nil {
		return nil, err
	}
	t := &template{keys: o, parent: parent, behaviour: &behaviour{
		extent: unitScale, rotation: optionalOf(o.Rotation).value, spin: o.Spin, scale: o.Scale.vector(), turnTime: o.TurnTime,
		join: optionalOf(o.Join).or(math.Inf(-1)), leave: optionalOf(o.Leave).or(math.Inf(1)),
	}}
	t.rotation.Y += o.Facing
	if t.leave <= t.join {
		return nil, o.errorf("leave", "must be after join, which is %g", t.join)
	}
	if err := b.dress(t); err != nil {
		return nil, err
	}
	if t.motion, err = b.motion(o); err != nil {
		return nil, err
	}
	if t.motion != nil && t.motion.course != nil {
		t.turns = o.Rotation == nil && len(t.motion.rotation.keys) == 0 && (o.Sprite == "" || o.has("facing"))
	}
	if o.Animation != nil {
		err = b.animate(t, o.Animation, 0, 0)
	}
	return t, err
}

// dress gives a template its model and its look.
func (b *builder) dress(t *template) (err error) {
	o := t.keys
	var texture *image.NRGBA
	if file := cmp.Or(o.Sprite, optionalOf(o.Texture).value); file != "" {
		if texture, err = b.assets.image(file); err != nil {
			return o.errorf(o.firstOf("sprite", "texture"), "%w", err)
		}
	}
	t.look = lookOf(&o.lookKeys, texture)
	switch {
	case len(o.Hide) > 0 && o.Model == "":
		return o.errorf("hide", "only a model has parts to hide")
	case o.Model != "":
		return b.loadModel(t)
	case o.Shape != "":
		t.model = model.Shape(o.Shape)
	case o.Sprite != "":
		t.model, t.look.flat = model.Shape("plane"), flatSprite
		t.extent = fauxgl.V(float64(texture.Rect.Dx()), 1, float64(texture.Rect.Dy()))
	case len(o.Children) == 0 && o.Name == "" && o.Group == "" && o.Slot == 0:
		b.warn(o.errorf("", "there is nothing to draw; give the object a shape, a model, a sprite or children"))
	}
	return nil
}

// trimmed identifies a model without some of its parts.
type trimmed struct {
	model *model.Model
	hide  string
}

func (b *builder) loadModel(t *template) (err error) {
	o := t.keys
	if t.model, err = b.assets.model(o.Model); err != nil {
		return o.errorf("model", "%w", err)
	}
	if len(o.Hide) == 0 {
		return nil
	}
	key := trimmed{t.model, strings.Join(o.Hide, "\n")}
	if b.trimmed[key] == nil {
		if b.trimmed[key], err = t.model.Without(o.Hide...); err != nil {
			parts := t.model.Parts()
			wrong := o.Hide[slices.IndexFunc(o.Hide, func(name string) bool { return !slices.Contains(parts, name) })]
			return o.errorf("hide", "%w; %s", err, suggest(wrong, parts))
		}
	}
	t.model = b.trimmed[key]
	return nil
}

// layOut decides where every template's copies go.
func (b *builder) layOut() (err error) {
	scatters := 0
	for _, t := range b.all {
		if t.keys.Scatter == nil {
			t.copies = repeat(t.keys)
		} else {
			if t.copies, err = b.scatter(t.keys, scatters); err != nil {
				return err
			}
			scatters++
		}
		if t.placings = len(t.copies); t.parent != nil {
			t.placings *= t.parent.placings
		}
	}
	return nil
}
