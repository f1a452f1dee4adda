package scene

import (
	"encoding/json"
	"fmt"
	"math"
	"path/filepath"
	"strings"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/model"
	"github.com/splitframe/splitframe/world"
)

// turntableText is an ordinary scene, so overrides work on it. The model is scaled to reach one
// unit from its middle, since the camera's near and far planes suit that size.
const turntableText = `duration: 5
environment:
  sky: {zenith: "#eef1f6", horizon: "#e0e4ea", ground: "#b0b4bb", light: 0.6}
  sun: {direction: [0.5, -0.9, -0.5], color: "#fff6ea", intensity: 0.75}
screen:
  layout: free
  fov: %[1]g
  free_camera: [{position: [0, %.6[2]g, %.6[3]g], target: [0, 0, 0]}]
objects:
  - name: turntable
    rotation: [0, -20, 0]
    spin: [0, 72, 0]
    scale: %.9[4]g
    children:
      - {name: model, model: %[5]s, position: [%.9[6]g, %.9[7]g, %.9[8]g], animation: %[9]s, color: %[10]q}
`

const (
	turntableFOV   = 30.0
	turntablePitch = 18.0
	// turntableFill is the share of the frame's height that the model may reach.
	turntableFill = 0.9
)

// loadTurntable frames a model for a square, which any wider frame holds, or else for the
// narrower frame that the overrides ask for.
func loadTurntable(path string, files *assets, options Options) (*Scene, error) {
	load := func(aspect float64) (*Scene, error) {
		text, err := turntable(path, files, aspect)
		if err != nil {
			return nil, &Error{Err: err}
		}
		return parse(path, text, files, options)
	}
	s, err := load(1)
	if err != nil || s.Width >= s.Height {
		return s, err
	}
	return load(float64(s.Width) / float64(s.Height))
}

// turntable returns a scene in which the model at a path turns once.
func turntable(path string, files *assets, aspect float64) ([]byte, error) {
	name := filepath.Base(path)
	m, err := files.model(name)
	if err != nil {
		return nil, err
	}
	shown, animation := m.Pose(nil, nil, fauxgl.Identity()), []byte("null")
	if clip := showpiece(m); clip != nil {
		const moments = 12
		shown = shown[:0]
		for i := range moments + 1 {
			shown = m.Pose(shown, nil, fauxgl.Identity(), model.Playback{Clip: clip, Time: clip.Duration() * float64(i) / moments, Weight: 1})
		}
		animation, _ = json.Marshal(map[string]string{"clip": clip.Name()})
	}
	bounds := model.Bounds(shown)
	radius, halfHeight := radiusAbout(bounds.Center(), shown), bounds.Size().Y/2
	reach := math.Sqrt(lengthSquared(radius, halfHeight))
	if !(reach >= 1/mostNumber && length(bounds.Center())+reach <= mostNumber) {
		return nil, fmt.Errorf("%s: the model is too large, too small or too far from the origin to frame", path)
	}
	distance := fittingDistance(radius/reach, halfHeight/reach, aspect)
	sin, cos := sincos(turntablePitch)
	quoted, _ := json.Marshal(name)
	centre := bounds.Center().Negate()
	return fmt.Appendf(nil, turntableText, turntableFOV, distance*sin, distance*cos, 1/reach, quoted, centre.X, centre.Y, centre.Z, animation, clay(shown)), nil
}

// clay returns a colour that shows the form of a model with none of its own, or else white.
func clay(instances []world.Instance) string {
	for _, instance := range instances {
		if instance.Material != model.Plain || instance.Mesh.Colors != nil {
			return "white"
		}
	}
	return "#c9a282"
}

// radiusAbout returns how far any vertex is from an upright axis.
func radiusAbout(axis fauxgl.Vector, instances []world.Instance) (radius float64) {
	for i := range instances {
		for v := range instances[i].Mesh.Positions {
			radius = max(radius, groundLength(model.Position(&instances[i], v).Sub(axis)))
		}
	}
	return radius
}

// showpiece returns the clip that a turntable plays: the one named idle, or else the first.
func showpiece(m *model.Model) *model.Clip {
	for _, clip := range m.Clips() {
		if strings.EqualFold(clip.Name(), "idle") {
			return clip
		}
	}
	if len(m.Clips()) > 0 {
		return m.Clips()[0]
	}
	return nil
}

// fittingDistance returns how far the camera must be for a frame to hold an upright cylinder.
func fittingDistance(radius, halfHeight, aspect float64) (distance float64) {
	sin, cos := sincos(turntablePitch)
	halfSin, halfCos := sincos(turntableFOV / 2)
	slope := turntableFill * halfSin / halfCos
	for angle := 0.0; angle < 360; angle += 5 {
		x, z := sincos(angle)
		for _, y := range [...]float64{-halfHeight, halfHeight} {
			up, towards := float64(y*cos)-float64(radius*z*sin), float64(y*sin)+float64(radius*z*cos)
			distance = max(distance, towards+max(math.Abs(radius*x)/aspect, math.Abs(up))/slope)
		}
	}
	return distance
}
