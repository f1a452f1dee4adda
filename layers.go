package splitframe

import (
	"image"
	"math"
	"slices"

	"github.com/splitframe/splitframe/camera"
	"github.com/splitframe/splitframe/composite"
	"github.com/splitframe/splitframe/internal/overlay"
	"github.com/splitframe/splitframe/region"
)

// joinViews makes one picture of the drawn views, with all that moves along with their regions.
func (f *frame) joinViews(dst *image.RGBA) {
	start := f.now()
	l := &f.layers
	l.Views, l.Dividers = l.Views[:0], l.Dividers[:0]
	for i, view := range f.current.Views {
		l.Views = append(l.Views, composite.View{Image: f.views[i].Dst, Region: view.Region})
	}
	composite.Draw(dst, &composite.Frame{Views: l.Views})
	f.charge(&f.stats.Composite, start)

	if f.options.Debug.Has(composite.ShowColors) {
		for i := range l.Views {
			l.Views[i].Image = dst
		}
		f.drawLayer(dst, "show-colors", composite.Frame{Views: l.Views, Debug: composite.ShowColors})
	}
	f.placePlayers()
	if l.Effects = f.overlays.AppendEffects(l.Effects[:0], f.current.Time, f.players); len(l.Effects) > 0 {
		f.drawLayer(dst, "effects", composite.Frame{Effects: l.Effects})
	}

	defer f.charge(&f.stats.Composite, f.now())
	for _, divider := range f.current.Dividers {
		l.Dividers = append(l.Dividers, composite.Divider(divider))
	}
	composite.Draw(dst, &composite.Frame{Dividers: l.Dividers})
	for i := range f.current.Views {
		f.markPlayers(dst, &f.current.Views[i])
	}
}

// offFrame is where a mark goes that must not show. Leaving it out would shift the others' colours.
var offFrame = region.Point{X: -1e6, Y: -1e6}

// drawOverlays draws what lies over the finished picture of frame n.
func (f *frame) drawOverlays(n int) (err error) {
	t := f.scene.Time(float64(n))
	if f.current.Time != t {
		f.planViews(t)
		f.placePlayers()
	}
	dst, l := &f.dst, &f.layers
	if l.Overlays, err = f.overlays.AppendText(l.Overlays[:0], t, f.players); err != nil {
		return err
	}
	if len(l.Overlays) > 0 {
		f.drawLayer(dst, "text", composite.Frame{Overlays: l.Overlays})
	}
	if l.Overlays = f.overlays.AppendLogos(l.Overlays[:0], t); len(l.Overlays) > 0 {
		f.drawLayer(dst, "logo", composite.Frame{Overlays: l.Overlays})
	}
	if fade := f.overlays.Fade(t); fade.Amount > 0 {
		f.drawLayer(dst, "fade", composite.Frame{Fade: fade})
	}
	if f.options.Debug.Has(composite.ShowCenters) {
		l.Players = l.Players[:0]
		for _, player := range f.current.Players {
			if player.Behind {
				player.Pixel = offFrame
			}
			l.Players = append(l.Players, player.Pixel)
		}
		f.drawLayer(dst, "show-centers", composite.Frame{Debug: composite.ShowCenters, Players: l.Players})
	}
	if f.options.Debug.Has(composite.ForceRed) {
		f.drawLayer(dst, "force-red", composite.Frame{Debug: composite.ForceRed})
	}
	return nil
}

// drawLayer draws one kind of overlay, so that it can be timed alone.
func (f *frame) drawLayer(dst *image.RGBA, name string, layer composite.Frame) {
	if f.options.Timed {
		i := slices.IndexFunc(f.stats.Overlays, func(c OverlayCost) bool { return c.Name == name })
		if i < 0 {
			i, f.stats.Overlays = len(f.stats.Overlays), append(f.stats.Overlays, OverlayCost{Name: name})
		}
		defer f.charge(&f.stats.Overlays[i].Time, f.now())
	}
	composite.Draw(dst, &layer)
}

// placePlayers says where the plan's players are, for effects and labels.
func (f *frame) placePlayers() {
	f.players = f.players[:0]
	for _, p := range f.current.Players {
		view := &f.current.Views[p.View]
		body := f.scene.Script.Players[p.Index].Bounds()
		_, up, _ := view.Camera.Axes()
		middle := p.Position.Add(body.Center())
		x, y, depth := view.Camera.Project(middle)
		headX, headY, _ := view.Camera.Project(middle.Add(up.MulScalar(up.Abs().Dot(body.Size()) / 2)))
		f.players = append(f.players, overlay.Player{
			Index:   p.Index,
			Head:    region.Point{X: settle(headX), Y: settle(headY)},
			Unseen:  depth <= view.Camera.Near || !f.owns(view, region.Point{X: settle(x), Y: settle(y)}),
			Side:    p.Side,
			Cell:    p.Cell,
			Turning: settle(f.current.Turning),
		})
	}
}

// owns reports whether a point, which may be anywhere, is in the frame and in a view's part of it.
func (f *frame) owns(view *camera.View, at region.Point) bool {
	return at.X >= 0 && at.Y >= 0 && at.X < float64(f.options.Width) && at.Y < float64(f.options.Height) && view.Region.Owns(int(at.X), int(at.Y))
}

// settle drops the last bits of a result, which differ between CPUs, before it decides any pixel.
func settle(v float64) float64 { return math.Round(v*4096) / 4096 }
