package splitframe

import (
	"image"
	"slices"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/camera"
	"github.com/splitframe/splitframe/internal/occlusion"
	"github.com/splitframe/splitframe/raster"
	"github.com/splitframe/splitframe/world"
)

const (
	// sightHeight is how far above its origin a player must be seen.
	sightHeight = 0.9
	// sharedFadeReach is how near another player's camera must be, as a share of the distance to its
	// target, for that player's fades to show in a view. Without it they would pop at a merge.
	sharedFadeReach = 0.1
	// A peephole's radius is the greater of a length and a share of the frame's height. Its floor is above the player's origin.
	leastPeephole, peepholeShare, peepholeFloor = 2.5, 0.18, 0.15
	// peepholeHeadroom widens it for a tall player, whose head would be lost in the soft rim.
	peepholeHeadroom = 1.5
)

// findCovers finds what hides each player at time t, or did so lately.
func (f *frame) findCovers(t float64) {
	defer f.charge(&f.stats.Pose, f.now())
	f.covers = f.covers[:0]
	if f.current.OcclusionFade > 0 && len(f.current.Players) > 0 {
		since, _ := f.shotAround(t)
		f.covers = f.history.Covers(f.covers, t, since, f)
	}
}

// Probe implements occlusion.Prober. It overwrites the frame's posed world.
func (f *frame) Probe(hits []occlusion.Hit, t float64) []occlusion.Hit {
	plan := f.plan(t)
	f.sights = f.sights[:0]
	for _, player := range plan.Players {
		lens := plan.Views[player.View].Camera
		sight := occlusion.Sight{Player: player.Index, From: lens.Eye, To: player.Position.Add(fauxgl.V(0, sightHeight, 0))}
		if lens.Orthographic {
			_, _, forward := lens.Axes()
			sight.From = sight.To.Sub(forward.MulScalar(sight.To.Sub(lens.Eye).Dot(forward)))
		}
		f.sights = append(f.sights, sight)
	}
	f.scene.Pose(&f.posed, t)
	return f.finder.AppendHits(hits, f.posed.World.Instances, f.sights, func(object int) bool { return !f.scene.IsPlayer(object) })
}

// viewOf returns a planned view, with what is translucent in it.
func (f *frame) viewOf(view *camera.View, dst *image.RGBA) raster.View {
	start, firstPeephole := len(f.fades), len(f.peepholes)
	for _, cover := range f.covers {
		i := slices.IndexFunc(f.current.Players, func(p camera.Placement) bool { return p.Index == cover.Player })
		if i < 0 {
			continue
		}
		player := &f.current.Players[i]
		own := f.current.Views[player.View].Camera
		share := 1 - view.Camera.Eye.Distance(own.Eye)/(sharedFadeReach*own.Eye.Distance(own.Target))
		opacity := settle(1 - f.current.OcclusionFade*cover.Amount*share)
		if opacity >= 1 {
			continue
		}
		if cover.Level {
			f.peepholes = append(f.peepholes, f.peepholeTo(player, &view.Camera, cover.Object, opacity))
		} else if j := slices.IndexFunc(f.fades[start:], func(fade raster.Fade) bool { return fade.Object == cover.Object }); j >= 0 {
			f.fades[start+j].Opacity = min(f.fades[start+j].Opacity, opacity)
		} else {
			f.fades = append(f.fades, raster.Fade{Object: cover.Object, Opacity: opacity})
		}
	}
	return raster.View{Dst: dst, Camera: view.Camera, Region: view.Region, Fades: f.fades[start:], Peepholes: f.peepholes[firstPeephole:]}
}

func (f *frame) peepholeTo(player *camera.Placement, lens *world.Camera, object int, opacity float64) raster.Peephole {
	center, radius := player.Position.Add(fauxgl.V(0, sightHeight, 0)), peepholeShare*float64(f.Bounds().Dy())/lens.Focal
	if !lens.Orthographic {
		radius *= center.Distance(lens.Eye)
	}
	radius = max(radius, leastPeephole, peepholeHeadroom*(f.scene.Script.Players[player.Index].Bounds().Max.Y-sightHeight))
	return raster.Peephole{Object: object, Center: center, Radius: radius, Floor: player.Position.Y + peepholeFloor, Opacity: opacity}
}
