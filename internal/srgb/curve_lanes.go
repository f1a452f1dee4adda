//go:build lanes

package srgb

import "github.com/splitframe/splitframe/internal/lanes"

func (c *Curve) at(piece int32, x float32) float32 {
	return (c.square[piece]*x+c.linear[piece])*x + c.constant[piece]
}

// Level is Encode for kernels. It takes any light to a level from 0 to 255, which is not rounded.
func Level(linear float32) float32 {
	v := lanes.Min(lanes.Max(linear, 0), 0.9999)
	return lanes.Select(v < 0.0031308, v*(12.92*255), Encoding.at(lanes.Bits(lanes.Max(v, 1.0/256))>>22&15, v))
}

// Light is Decode for kernels. The level, from 0 to 255, need not be whole.
func Light(level float32) float32 { return Decoding.at(int32(level)>>4, level) }

// LightOfByte is a cheaper Light for a whole level.
func LightOfByte(level uint32) float32 { return Decoding.at(int32(level>>4), float32(int32(level))) }
