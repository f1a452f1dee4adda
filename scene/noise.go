package scene

import (
	"math"
	"slices"
)

const (
	// steadyTime is the seconds over which a noisy track's course is smoothed, each way.
	steadyTime = 0.1
	// leastNoise is the noise that is too little to matter.
	leastNoise = 0.005
)

// noiseOf returns about how far a track's positions stray at random on the ground, or 0. Real motion
// bends the same way from one row to the next, and noise bends back. Rows far apart tell nothing.
func noiseOf(keys []key) float64 {
	const mostSamples = 1000
	bend := func(k []key) flat {
		return flatOf(k[0].value).lerp(flatOf(k[2].value), (k[1].at-k[0].at)/(k[2].at-k[0].at)).sub(flatOf(k[1].value))
	}
	var reversals []float64
	for i := 0; i+4 <= len(keys); i += len(keys)/mostSamples + 1 {
		if k := keys[i : i+4]; k[3].at-k[0].at < 2*steadyTime && !k[1].cut && !k[2].cut && !k[3].cut {
			reversals = append(reversals, -bend(k).dot(bend(k[1:])))
		}
	}
	if square := median(reversals, func(v float64) float64 { return v }); len(reversals) >= 20 && square > leastNoise*leastNoise {
		return math.Sqrt(square)
	}
	return 0
}

// steadied returns keys smoothed forward in time and then back, so that they do not lag, and never across a cut.
func steadied(keys []key) []key {
	keys = slices.Clone(keys)
	follow := func(k, lead *key) {
		k.value = addScaled(k.value, lead.value.Sub(k.value), steadyTime/(steadyTime+math.Abs(k.at-lead.at)))
	}
	for i := 1; i < len(keys); i++ {
		if !keys[i].cut {
			follow(&keys[i], &keys[i-1])
		}
	}
	for i := len(keys) - 1; i > 0; i-- {
		if !keys[i].cut {
			follow(&keys[i-1], &keys[i])
		}
	}
	return keys
}
