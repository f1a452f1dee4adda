package composite

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/splitframe/splitframe/region"
)

// EffectKind says what an Effect does.
type EffectKind int

// The kinds of effect.
const (
	// Tint mixes the picture evenly with a colour: by default red, at 0.4.
	Tint EffectKind = iota
	// Flash covers the picture with a colour, white by default, which is gone after FlashSeconds.
	Flash
	// Haze is drifting clouds, green by default.
	Haze
	// HueCycle sends waves of changing hue across the picture. It takes no colour.
	HueCycle
)

// FlashSeconds is how long a Flash lasts.
const FlashSeconds = 0.4

var (
	effectNames  = []string{Tint: "tint", Flash: "flash", Haze: "haze", HueCycle: "hue_cycle"}
	effectColors = map[EffectKind]color.NRGBA{Tint: {255, 0, 0, 102}, Flash: white, Haze: {124, 190, 48, 204}, HueCycle: white}
)

// ParseEffectKind reads "tint", "flash", "haze" or "hue_cycle".
func ParseEffectKind(name string) (EffectKind, error) {
	i := slices.Index(effectNames, strings.ReplaceAll(strings.ToLower(name), "-", "_"))
	if i < 0 {
		return 0, fmt.Errorf("unknown effect %q: choose from %s", name, strings.Join(effectNames, ", "))
	}
	return EffectKind(i), nil
}

// Effect recolours a region, and leaves alpha as it is.
type Effect struct {
	Kind EffectKind
	// Region is what the effect covers. Its pattern is fixed to the frame, not to the region.
	Region region.Region
	// Color replaces the kind's own colour, unless it is zero. Its alpha is how much of it shows at most.
	Color color.NRGBA
	// Strength goes from 0, no effect, to 1.
	Strength float64
	// Time is the seconds since the effect began.
	Time float64
}

// activeEffect is an Effect in the form that kernels take.
type activeEffect struct {
	kind   EffectKind
	region region.Region
	wash   wash
	field  field
}

func (a *activeEffect) prepare(bounds image.Rectangle, e *Effect) {
	c := cmp.Or(e.Color, effectColors[e.Kind])
	amount := unit(e.Strength)
	if e.Kind != HueCycle {
		amount *= float64(c.A) / 255
	}
	if e.Kind == Flash {
		left := unit(1 - e.Time/FlashSeconds)
		amount *= left * left
	}
	a.kind, a.region, a.wash = e.Kind, e.Region, newWash(opaque(c), amount)
	if a.wash.weight == 0 {
		a.region = nil
	}
	if e.Kind == Haze || e.Kind == HueCycle {
		a.field.prepare(bounds, e.Kind, e.Time)
	}
}

// draw recolours a run of row y that starts at pixels from the frame's left.
func (a *activeEffect) draw(pix []uint32, at, y int) {
	switch f := &a.field; a.kind {
	case Haze:
		f.seek(y)
		hazeRow(pix, f.above[at:], f.below[at:], len(pix), f, &a.wash)
	case HueCycle:
		f.seek(y)
		hueRow(pix, f.above[at:], f.below[at:], len(pix), f, &a.wash)
	default:
		a.wash.tint(pix, pix, 0, 0)
	}
}

// field is the smooth pattern behind an effect. It is worked out on a few rows, and is linear between them.
type field struct {
	kind            EffectKind
	top, gap, strip int
	above, below    []float32
	// share is how far the current row is from above to below.
	share float32
	// Patterns are measured in frame heights from the centre, so they look the same at any size.
	left, y, step, time float32
	height              int
}

// strips is how many times a pattern is worked out down the frame. The finest wisp of haze spans about five.
const strips = 90

// patternPeriod is the seconds after which a pattern starts again, which keeps it precise in a float32.
const patternPeriod = 1 << 14

func (f *field) prepare(bounds image.Rectangle, kind EffectKind, time float64) {
	f.kind, f.top, f.height = kind, bounds.Min.Y, bounds.Dy()
	f.gap, f.strip = max(1, f.height/strips), math.MinInt
	f.above = resize(f.above, bounds.Dx())
	f.below = resize(f.below, len(f.above))
	f.step = 1 / float32(f.height)
	f.left = float32(1-len(f.above)) / float32(2*f.height)
	f.time = float32(unit(math.Mod(time, patternPeriod)/patternPeriod) * patternPeriod)
}

func (f *field) seek(y int) {
	strip := (y - f.top) / f.gap
	f.share = float32((y-f.top)%f.gap) / float32(f.gap)
	switch strip {
	case f.strip:
		return
	case f.strip + 1:
		f.above, f.below = f.below, f.above
	default:
		f.evaluate(f.above, strip)
	}
	f.evaluate(f.below, strip+1)
	f.strip = strip
}

func (f *field) evaluate(values []float32, strip int) {
	f.y = float32(2*strip*f.gap+1-f.height) / float32(2*f.height)
	if f.kind == Haze {
		cloudsRow(values, len(values), f)
	} else {
		wavesRow(values, len(values), f)
	}
}
