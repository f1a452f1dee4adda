package scene

import (
	"encoding/json"
	"fmt"
	"math"
	"path/filepath"
	"strings"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/model"
)

// turntableText is an ordinary scene, so overrides work on it. The model is scaled to reach one
// unit from its middle, since the camera's near and far planes suit that size.
const turntableText = `duration: 5
environment:
  sky: {zenith: "#e4e8ee", horizon: "#c3c8d0", ground: "#8b8e94", light: 0.7}
  sun: {direction: [0.45, -0.8, -0.65], color: "#fff6ea", intensity: 0.75}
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
      - {name: model, model: %[5]s, position: [%.9[6]g, %.9[7]g, %.9[8]g], animation: %[9]s}
`

const (
	turntableFOV   = 30.0
	turntablePitch = 18.0
	// turntableFill is the share of the frame's height that the model may reach.
	turntableFill = 0.9
)

// turntable returns a scene in which the model at a path turns once.
func (a *assets) turntable(path string) ([]byte, error) {
	name := filepath.Base(path)
	m, err := a.model(name)
	if err != nil {
		return nil, err
	}
	bounds, animation := m.Bounds(), []byte("null")
	if clip := showpiece(m); clip != nil {
		const moments = 12
		for i := range moments + 1 {
			playing := model.Playback{Clip: clip, Time: clip.Duration() * float64(i) / moments, Weight: 1}
			bounds = bounds.Extend(model.Bounds(m.Pose(nil, nil, fauxgl.Identity(), playing)))
		}
		animation, _ = json.Marshal(map[string]string{"clip": clip.Name()})
	}
	half := bounds.Size().MulScalar(0.5)
	reach := length(half)
	if !(reach >= 1/mostNumber && length(bounds.Center())+reach <= mostNumber) {
		return nil, fmt.Errorf("%s: the model is too large, too small or too far from the origin to frame", path)
	}
	distance := fittingDistance(groundLength(half)/reach, half.Y/reach)
	sin, cos := sincos(turntablePitch)
	quoted, _ := json.Marshal(name)
	centre := bounds.Center().Negate()
	return fmt.Appendf(nil, turntableText, turntableFOV, distance*sin, distance*cos, 1/reach, quoted, centre.X, centre.Y, centre.Z, animation), nil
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

// fittingDistance returns how far the camera must be for a square frame to hold an upright cylinder.
func fittingDistance(radius, halfHeight float64) (distance float64) {
	sin, cos := sincos(turntablePitch)
	halfSin, halfCos := sincos(turntableFOV / 2)
	slope := turntableFill * halfSin / halfCos
	for angle := 0.0; angle < 360; angle += 5 {
		x, z := sincos(angle)
		for _, y := range [...]float64{-halfHeight, halfHeight} {
			up, towards := float64(y*cos)-float64(radius*z*sin), float64(y*sin)+float64(radius*z*cos)
			distance = max(distance, towards+max(math.Abs(radius*x), math.Abs(up))/slope)
		}
	}
	return distance
}
