package composite

import (
	"math"
	"sync"

	"github.com/splitframe/splitframe/internal/srgb"
)

// rootSteps is the number of steps in the encoding table. At this size a level survives the round
// trip, any other value is within 0.1 of a level of its true rounding, and the table stays in cache.
const rootSteps = 2047

// curves take sRGB levels to linear light and back.
type curves struct {
	linear [256]float32
	// level is indexed by the square root of the light, which spaces its entries almost evenly.
	level [rootSteps + 1]float32
}

var sharedCurves = sync.OnceValue(func() *curves {
	c := &curves{linear: srgb.Linear}
	for i := range c.level {
		c.level[i] = float32(math.Round(255 * srgb.Encode(float64(i*i)/(rootSteps*rootSteps))))
	}
	return c
})

// planes is a row of linear light, premultiplied: all its reds, then greens, blues and alphas.
type planes []float32
