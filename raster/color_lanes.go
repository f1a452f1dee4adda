//go:build lanes

package raster

import (
	"github.com/splitframe/splitframe/internal/lanes"
	"github.com/splitframe/splitframe/internal/srgb"
)

// A sample is an sRGB colour with straight alpha, packed in a word with red lowest.
const opaqueAlpha = 0xff << 24

func encodeChannel(linear float32) uint32 { return uint32(int32(srgb.Level(linear) + 0.5)) }

// encode packs a colour, and leaves its alpha 0.
func encode(c vec3) uint32 {
	return encodeChannel(c.x) | encodeChannel(c.y)<<8 | encodeChannel(c.z)<<16
}

func decode(sample uint32) vec3 {
	return vec3{srgb.LightOfByte(sample & 0xff), srgb.LightOfByte(sample >> 8 & 0xff), srgb.LightOfByte(sample >> 16 & 0xff)}
}

func packAlpha(alpha float32) uint32 { return uint32(int32(clamp(alpha, 0, 1)*255+0.5)) << 24 }

func alphaOf(sample uint32) float32 { return float32(int32(sample>>24)) / 255 }

// over blends a colour onto a sample, in linear light.
func over(color vec3, alpha float32, sample uint32) uint32 {
	share, covered := alpha, uint32(opaqueAlpha)
	if sample>>24 != 0xff {
		alpha = lanes.Select(sample == voidMark, 1, alpha)
		total := mix(alphaOf(sample), 1, alpha)
		share, covered = alpha/total, packAlpha(total)
	}
	return encode(decode(sample).mix(color.least(gray(1)), share)) | covered
}

// resolveOpaque sets first to the mean, in linear light, of four opaque samples.
//
//lanes:kernel
func resolveOpaque(first, second, third, fourth []uint32) {
	for i := range lanes.Range(len(first)) {
		if a, b, c, d := first[i], second[i], third[i], fourth[i]; (a^b)|(a^c)|(a^d) != 0 {
			first[i] = encode(decode(a).add(decode(b)).add(decode(c).add(decode(d))).scale(0.25)) | opaqueAlpha
		}
	}
}

// resolveClear is resolveOpaque for samples with any alpha. It premultiplies the result, as image.RGBA wants.
//
//lanes:kernel
func resolveClear(first, second, third, fourth []uint32) {
	for i := range lanes.Range(len(first)) {
		samples := [4]uint32{first[i], second[i], third[i], fourth[i]}
		if a := samples[0]; (a^samples[1])|(a^samples[2])|(a^samples[3]) != 0 || a>>24 != 0xff {
			var sum vec3
			var total float32
			for s := range samples {
				sum, total = sum.add(decode(samples[s]).scale(alphaOf(samples[s]))), total+alphaOf(samples[s])
			}
			straight, pixel := encode(sum.scale(1/total)), packAlpha(total*0.25)
			for channel := range 3 {
				pixel |= uint32(int32(float32(int32(straight>>(8*channel)&0xff))*alphaOf(pixel)+0.5)) << (8 * channel)
			}
			first[i] = pixel
		}
	}
}
