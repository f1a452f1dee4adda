package scene

import (
	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/internal/srgb"
	"github.com/splitframe/splitframe/world"
)

func (k *environmentKeys) environment() (world.Environment, error) {
	e := world.Environment{
		Background: srgb.Color(k.Background),
		Ambient:    srgb.Color(k.Ambient),
		Sun:        world.Sun{Direction: k.Sun.Direction, Color: brighter(srgb.Color(k.Sun.Color), k.Sun.Intensity), Shadows: k.Sun.Shadows},
		ToneMap:    k.ToneMap,
		Exposure:   k.Exposure,
	}
	if length(e.Sun.Direction) < 1e-9 {
		return e, k.Sun.errorf("direction", "has no length; [0, -1, 0] shines straight down")
	}
	if alpha := k.Background.A; alpha != 0 && alpha != 255 {
		return e, k.errorf("background", `cannot be partly transparent; give a solid colour or "transparent"`)
	}
	distant := fauxgl.Color{R: e.Background.R, G: e.Background.G, B: e.Background.B, A: 1}
	if k.Sky != nil {
		e.Sky = &world.Sky{Zenith: srgb.Color(k.Sky.Zenith), Horizon: srgb.Color(k.Sky.Horizon), Ground: srgb.Color(k.Sky.Ground), Light: k.Sky.Light}
		distant = e.Sky.Horizon
	}
	if k.Fog != nil {
		if k.Fog.End <= k.Fog.Start {
			return e, k.Fog.errorf(k.Fog.firstOf("end", "start"), "the fog ends at %g and starts at %g; make end the greater", k.Fog.End, k.Fog.Start)
		}
		e.Fog = world.Fog{Color: distant, Start: k.Fog.Start, End: k.Fog.End}
		if k.Fog.Color != nil {
			e.Fog.Color = srgb.Color(*k.Fog.Color)
		}
	}
	return e, nil
}
