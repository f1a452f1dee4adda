// Package overlay turns a scene's effects, labels, titles, logos and fades at one time into parts
// of a composite.Frame. It needs no 3D, so it serves rendered scenes and captured footage alike.
package overlay

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/splitframe/splitframe/composite"
	"github.com/splitframe/splitframe/region"
	"github.com/splitframe/splitframe/scene"
)

// Player is where one player is in the frame.
type Player struct {
	// Index is the player's place in the scene's Players.
	Index int
	// Head is the top of the player, above which a label floats.
	Head region.Point
	// Unseen says that the player is not in the picture, so no label floats above it.
	Unseen bool
	// Side is the part of the frame that the player's effects cover, and Cell the part that holds its corner label.
	Side, Cell region.Region
	// Turning goes from 0, for a label at the top left of a fixed cell, to 1, for one at a corner of the frame.
	Turning float64
}

// Set is a scene's overlays, made ready for frames of one size. It is safe for concurrent use.
type Set struct {
	overlays *scene.Overlays
	frame    image.Rectangle
	// scale takes the scene's pixels to the frame's.
	scale float64
	font  *composite.Font
	kinds []composite.EffectKind
	logos []*composite.Graphic
	whole region.Region
}

// wrapWidth is the share of the frame's width at which titles and captions wrap.
const wrapWidth = 0.9

// New prepares the overlays of s for frames of a size. It reports any text that cannot be drawn.
func New(s *scene.Scene, size image.Point) (*Set, error) {
	o := &s.Overlays
	set := &Set{overlays: o, frame: image.Rectangle{Max: size}, scale: float64(size.Y) / float64(s.Height), whole: region.Whole()}
	var err error
	if o.Font != nil {
		if set.font, err = composite.ParseFont(o.Font); err != nil {
			return nil, fmt.Errorf("%s: %w", o.FontPath, err)
		}
	}
	for _, effect := range o.Effects {
		kind, err := composite.ParseEffectKind(effect.Kind)
		if err != nil {
			return nil, err
		}
		set.kinds = append(set.kinds, kind)
	}
	for _, logo := range o.Logos {
		graphic, err := composite.NewLogo(logo.Image, image.Pt(0, max(1, int(math.Round(logo.Height*set.scale)))))
		if err != nil {
			return nil, fmt.Errorf("overlays.logo: %w", err)
		}
		set.logos = append(set.logos, graphic)
	}
	for i := range o.Labels {
		if _, err := set.letter(&o.Labels[i].Lettering, ""); err != nil {
			return nil, err
		}
	}
	for i := range o.Texts {
		if _, err := set.letter(&o.Texts[i].Lettering, o.Texts[i].Align); err != nil {
			return nil, err
		}
	}
	return set, nil
}

// letter draws text. The font keeps the recent ones, so a long film's captions are not all held at once.
func (s *Set) letter(l *scene.Lettering, align string) (*composite.Graphic, error) {
	text := composite.Text{
		Content: l.Content, Font: s.font, Size: l.Size * s.scale, Color: l.Color,
		MaxWidth: wrapWidth * float64(s.frame.Dx()),
		Outline:  l.Outline * s.scale, OutlineColor: l.OutlineColor, Shadow: l.Shadow * s.scale,
	}
	switch align {
	case "left":
		text.Align = composite.AlignLeft
	case "right":
		text.Align = composite.AlignRight
	}
	graphic, err := text.Graphic()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", l.Source, err)
	}
	return graphic, nil
}

// Fill sets the Effects, Overlays and Fade of f for scene time t, reusing its slices.
func (s *Set) Fill(f *composite.Frame, t float64, players []Player) (err error) {
	f.Effects = s.AppendEffects(f.Effects[:0], t, players)
	f.Fade = s.Fade(t)
	if f.Overlays, err = s.AppendText(f.Overlays[:0], t, players); err != nil {
		return err
	}
	f.Overlays = s.AppendLogos(f.Overlays, t)
	return nil
}

// AppendEffects appends the effects that are on at scene time t. One that is on every player
// covers the whole frame.
func (s *Set) AppendEffects(effects []composite.Effect, t float64, players []Player) []composite.Effect {
	for i, e := range s.overlays.Effects {
		effect := composite.Effect{Kind: s.kinds[i], Color: e.Color, Strength: e.Amount(t), Time: t - e.At}
		if effect.Strength == 0 {
			continue
		}
		spared := func(p Player) bool { return e.Players != nil && !slices.Contains(e.Players, p.Index) }
		if e.Players == nil || len(players) > 0 && !slices.ContainsFunc(players, spared) {
			effect.Region = s.whole
			effects = append(effects, effect)
			continue
		}
		for _, p := range players {
			if !spared(p) {
				effect.Region = p.Side
				effects = append(effects, effect)
			}
		}
	}
	return effects
}

// AppendText appends the labels, titles and captions that show at scene time t.
func (s *Set) AppendText(overlays []composite.Overlay, t float64, players []Player) ([]composite.Overlay, error) {
	for i := range s.overlays.Labels {
		label := &s.overlays.Labels[i]
		owner := slices.IndexFunc(players, func(p Player) bool { return p.Index == label.Player })
		if owner < 0 || label.Amount(t) == 0 {
			continue
		}
		graphic, err := s.letter(&label.Lettering, "")
		if err != nil {
			return nil, err
		}
		if at, shown := s.placeLabel(graphic.Size(), players[owner], label.Corner); shown {
			overlays = append(overlays, composite.Overlay{Graphic: graphic, At: at, Opacity: label.Amount(t)})
		}
	}
	for i := range s.overlays.Texts {
		text := &s.overlays.Texts[i]
		if text.Amount(t) == 0 {
			continue
		}
		graphic, err := s.letter(&text.Lettering, text.Align)
		if err != nil {
			return nil, err
		}
		overlays = append(overlays, s.place(graphic, text.Placement, text.Amount(t)))
	}
	return overlays, nil
}

// AppendLogos appends the logos that show at scene time t.
func (s *Set) AppendLogos(overlays []composite.Overlay, t float64) []composite.Overlay {
	for i, logo := range s.overlays.Logos {
		if opacity := logo.Amount(t); opacity > 0 {
			overlays = append(overlays, s.place(s.logos[i], logo.Placement, opacity))
		}
	}
	return overlays
}

// Fade returns the fade at scene time t.
func (s *Set) Fade(t float64) composite.Fade {
	color, amount := s.overlays.Fade(t)
	return composite.Fade{Color: color, Amount: amount}
}

func (s *Set) place(graphic *composite.Graphic, p scene.Placement, opacity float64) composite.Overlay {
	return composite.Overlay{
		Graphic: graphic,
		At:      region.Point{X: p.Position[0] * float64(s.frame.Dx()), Y: p.Position[1] * float64(s.frame.Dy())},
		Anchor:  region.Point{X: p.Anchor[0], Y: p.Anchor[1]},
		Opacity: opacity,
	}
}
