//go:build lanes

package raster

import "github.com/splitframe/splitframe/internal/lanes"

// filterReach is the distance, in texels, from which a caster leaves a fragment's sunlight whole.
const filterReach = 2

// depthLift is how far a fragment is moved towards the sun, in texels.
const depthLift = 0.5

// liftOf returns how many texels, along the sun's axes, a fragment is moved so that its surface does not shade it.
func (v *sunView) liftOf(normal vec3) vec3 {
	n := v.axes.direction(normal)
	return n.scale(0.4 + filterReach*lanes.Sqrt(lanes.Max(1-n.z*n.z, 0))).add(vec3{z: depthLift})
}

// shiftOf returns the parts of a texel that take a fragment's place to its spot. Its depth is -endless if it needs none.
func (v *sunView) shiftOf(normal vec3, leastFacing float32) vec3 {
	// The first texel is the one before the fragment's own, and depths are rounded to a step.
	shift := v.liftOf(normal).add(vec3{-1, -1, 0.5 / stepsPerTexel}).scale(texelParts)
	shift.z = lanes.Select(v.axes.z.dot(normal) > leastFacing, shift.z, -endless)
	return shift
}

// A grain is the bits of a float: the widest that a texel may be. Its exponent is the level, and its fraction the way to the next.
const (
	fractionBits = 23
	fractionMask = 1<<fractionBits - 1
	exponentBias = 127
	// fadeStart is the fraction above which a level fades to the next, over the last sixteenth of its distances.
	fadeStart = (1 - fadeShare) * (1 << fractionBits)
	fadeShare = 0.0625
)

func grainOf(widest float32) int32 { return lanes.Bits(clamp(widest, 1e-9, 1e9)) }

// texelOf returns the width of a level's texels.
func texelOf(grain int32) float32 { return lanes.Float(grain &^ fractionMask) }

// coarsestTexel is texelOf the next level if that is read too.
func coarsestTexel(grain int32) float32 { return texelOf(grain + (fractionMask - fadeStart)) }

func powerOfTwo(exponent int32) float32 {
	return lanes.Float((exponentBias + exponent) << fractionBits)
}

// The exponent's top bits fall off the word, and with them all but 1 of its bias.
func layerOf(texel float32, depth int32) int32 {
	return lanes.Bits(texel)<<(depthBits-fractionBits) + depth + (layerMiddle + 1<<depthBits)
}

// partsPerUnit is texelParts / texel, for a power of two.
func partsPerUnit(texel float32) float32 {
	return lanes.Float((2*exponentBias+partBits)<<fractionBits - 1<<32 - lanes.Bits(texel))
}

// spotOf returns where a place in the sun's view lies among texels of a width.
func spotOf(place, shift vec3, texel float32) spot {
	return spotAt(place.scale(partsPerUnit(texel)).add(shift), layerOf(texel, 0))
}

// spotAt rounds a place that is in parts of a texel. layer is its level's at depth 0.
func spotAt(parts vec3, layer int32) spot {
	const most = farthestSpot * texelParts
	return spot{lanes.Round(parts.x), lanes.Round(parts.y), layer + lanes.Round(clamp(parts.z, -most, most))>>(partBits-stepBits)}
}
