package scene

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"strings"
)

// Usual sizes of text, as shares of the frame's shorter side.
const (
	titleSize   = 1.0 / 9
	captionSize = 1.0 / 22
	labelSize   = 1.0 / 30
)

func (b *builder) readOverlays() (err error) {
	k, o := &b.keys.Overlays, &b.scene.Overlays
	if k.Font != "" {
		o.FontPath = b.assets.path(k.Font)
		if o.Font, err = b.assets.read(o.FontPath, mostFontBytes); err != nil {
			return k.errorf("font", "%w", err)
		}
	}
	for i := range k.Labels {
		err = cmp.Or(err, b.addLabels(&k.Labels[i]))
	}
	for i := range k.Titles {
		err = cmp.Or(err, b.addText(&k.Titles[i], titleSize, Placement{[2]float64{0.5, 0.5}, [2]float64{0.5, 0.5}}))
	}
	for i := range k.Captions {
		err = cmp.Or(err, b.addText(&k.Captions[i], captionSize, Placement{[2]float64{0.5, 0.94}, [2]float64{0.5, 1}}))
	}
	for i := range k.Logo {
		err = cmp.Or(err, b.addLogo(&k.Logo[i]))
	}
	return err
}

func (b *builder) span(at origin, k *spanKeys) (Span, error) {
	s := Span{At: optionalOf(k.At).or(math.Inf(-1)), Until: optionalOf(k.Until).or(math.Inf(1)), Fade: k.Fade, Peak: k.Opacity}
	if s.Until <= s.At {
		return s, at.errorf("until", "must be after at, which is %g", s.At)
	}
	b.lastEvent = max(b.lastEvent, optionalOf(k.Until).value)
	return s, nil
}

// lettering has a thin outline and a shadow by default, so that it reads over any picture.
func (b *builder) lettering(at origin, text string, k *styleKeys, share float64, usual color.NRGBA) Lettering {
	size := cmp.Or(k.Size, share*float64(min(b.scene.Width, b.scene.Height)))
	source, line := b.doc.place(at.node)
	if line > 0 {
		source += fmt.Sprintf(":%d", line)
	}
	return Lettering{
		Content: strings.TrimRight(text, "\n"), Size: size, Color: optionalOf(k.Color).or(usual), Source: source,
		Outline: optionalOf(k.Outline).or(size / 24), OutlineColor: k.OutlineColor, Shadow: optionalOf(k.Shadow).or(size / 24),
	}
}

func (b *builder) addLabels(k *labelKeys) error {
	span, err := b.span(k.origin, &k.spanKeys)
	if err != nil {
		return err
	}
	first, end := 0, len(b.scene.Players)
	if all, _ := parseBool(k.Player); !all && k.Player != "all" {
		if first, err = b.player(k.in("player"), k.Player); err != nil {
			return err
		}
		end = first + 1
	}
	for i := first; i < end; i++ {
		p := b.scene.Players[i]
		b.scene.Overlays.Labels = append(b.scene.Overlays.Labels, Label{
			Span: span, Player: i, Corner: k.Place == "corner",
			Lettering: b.lettering(k.origin, cmp.Or(k.Text, p.Name), &k.styleKeys, labelSize, p.Color),
		})
	}
	return nil
}

// moved returns a placement with a position and an anchor of the user's. With only a position, the
// anchor follows it, so that the graphic stays inside the frame.
func (p Placement) moved(position, anchor *[2]float64) Placement {
	if position != nil {
		p.Position = *position
		for axis, v := range position {
			p.Anchor[axis] = 0.5
			if v < 0.2 {
				p.Anchor[axis] = 0
			} else if v > 0.8 {
				p.Anchor[axis] = 1
			}
		}
	}
	p.Anchor = optionalOf(anchor).or(p.Anchor)
	return p
}

func (b *builder) addText(k *textKeys, share float64, usual Placement) error {
	span, err := b.span(k.origin, &k.spanKeys)
	b.scene.Overlays.Texts = append(b.scene.Overlays.Texts, Text{
		Span: span, Lettering: b.lettering(k.origin, k.Text, &k.styleKeys, share, white),
		Placement: usual.moved(k.Position, k.Anchor), Align: k.Align,
	})
	return err
}

func (b *builder) addLogo(k *logoKeys) error {
	picture, err := b.assets.image(k.Image)
	if err != nil {
		return k.errorf("image", "%w", err)
	}
	span, err := b.span(k.origin, &k.spanKeys)
	width, height := float64(b.scene.Width), float64(b.scene.Height)
	margin := min(width, height) / 25
	corner := Placement{[2]float64{1 - margin/width, 1 - margin/height}, [2]float64{1, 1}}
	fitting := min(float64(picture.Rect.Dy()), height/5, width/3*float64(picture.Rect.Dy())/float64(picture.Rect.Dx()))
	b.scene.Overlays.Logos = append(b.scene.Overlays.Logos, Logo{
		Span: span, Image: picture, Height: cmp.Or(k.Height, fitting), Placement: corner.moved(k.Position, k.Anchor),
	})
	return err
}
