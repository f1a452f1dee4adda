package splitframe

import (
	"errors"
	"fmt"
	"strings"

	"github.com/splitframe/splitframe/composite"
	"github.com/splitframe/splitframe/raster"
)

// Options say how to draw a scene. The zero value draws it as it is written, on every CPU.
type Options struct {
	Engine Engine
	// Width and Height replace the scene's size and keep its framing: lengths given in pixels scale
	// with the height. If only one is set, the other follows the scene's shape.
	Width, Height int
	// Samples, 1 or 4, replaces the scene's samples a pixel.
	Samples int
	// Workers is the most goroutines that one frame uses. Zero means GOMAXPROCS.
	// Use 1 when drawing as many frames at once as there are CPUs.
	Workers int
	// Debug chooses the debug modes.
	Debug composite.Debug
	// Shader supplies the caller's own shaders. It needs the Fauxgl engine.
	Shader raster.ShaderFunc
	// Transparent leaves the background and the sky transparent.
	Transparent bool
	// WholeViews draws all of each view into a buffer of its own, and then composites them, as a game
	// engine does. The picture is the same, so its use is to measure the difference.
	WholeViews bool
	// Timed fills in the times of Stats, at a small cost.
	Timed bool
}

func (o Options) check() error {
	switch {
	case o.Engine != Tiled && o.Engine != Fauxgl:
		return fmt.Errorf("there is no engine %d", o.Engine)
	case o.Shader != nil && o.Engine != Fauxgl:
		return errors.New("a custom shader needs the fauxgl engine")
	case min(o.Width, o.Height) < 1 || max(o.Width, o.Height) > raster.MaxSide:
		return fmt.Errorf("size %dx%d: each side must be from 1 to the limit of %d", o.Width, o.Height, raster.MaxSide)
	case o.Samples != 1 && o.Samples != 4:
		return fmt.Errorf("samples must be 1 or 4, not %d", o.Samples)
	case o.Workers < 0:
		return fmt.Errorf("workers must be 0 or more, not %d", o.Workers)
	}
	return nil
}

// Engine names a rasterizer.
type Engine int

const (
	// Tiled is vectorised and threaded, and gives the same pixels on every CPU.
	Tiled Engine = iota
	// Fauxgl draws each camera with a fauxgl.Context, and accepts custom shaders.
	Fauxgl
)

// ParseEngine reads "tiled" or "fauxgl".
func ParseEngine(name string) (Engine, error) {
	for _, e := range []Engine{Tiled, Fauxgl} {
		if strings.EqualFold(name, e.String()) {
			return e, nil
		}
	}
	return 0, fmt.Errorf("unknown engine %q: use tiled or fauxgl", name)
}

// String returns the name that ParseEngine reads.
func (e Engine) String() string {
	if e == Fauxgl {
		return "fauxgl"
	}
	return "tiled"
}

func newEngine(o Options) raster.Engine {
	options := raster.Options{Multisample: o.Samples == 4, Workers: o.Workers, Timed: o.Timed}
	if o.Engine == Fauxgl {
		return raster.NewFauxgl(options, o.Shader)
	}
	return raster.NewTiled(options)
}
