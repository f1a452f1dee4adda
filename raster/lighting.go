package raster

import (
	"math"

	"github.com/splitframe/splitframe/world"
)

// lighting is a world.Environment as kernels read it.
type lighting struct {
	toSun, sun, ambient     vec3
	zenith, horizon, ground vec3
	skyLight                float32
	fog                     vec3
	fogStart, fogRate       float32
	exposure                float32
	// background is a packed pixel with straight alpha.
	background uint32

	sky, shadows, foggy, toneMap bool
}

func lightingOf(e *world.Environment) lighting {
	l := lighting{
		toSun: narrow(e.Sun.Direction).unit().scale(-1), sun: rgb(e.Sun.Color), ambient: rgb(e.Ambient),
		exposure: float32(math.Exp2(e.Exposure)), toneMap: e.ToneMap,
	}
	if alpha := packAlpha(float32(e.Background.A)); alpha != 0 {
		l.background = encode(rgb(e.Background)) | alpha
	}
	l.shadows = e.Sun.Shadows && l.sun != (vec3{}) && l.toSun.length() > 0.5
	if sky := e.Sky; sky != nil {
		l.sky, l.zenith, l.horizon, l.ground, l.skyLight = true, rgb(sky.Zenith), rgb(sky.Horizon), rgb(sky.Ground), float32(sky.Light)
	}
	if fog := e.Fog; fog.End > fog.Start {
		l.foggy, l.fog, l.fogStart, l.fogRate = true, rgb(fog.Color), float32(fog.Start), float32(1/(fog.End-fog.Start))
	}
	return l
}

func (l *lighting) isOpaque() bool { return l.background>>24 == 255 }
func (l *lighting) showsSky() bool { return l.sky && l.background>>24 != 0 }
