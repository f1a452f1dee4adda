package raster

import (
	"image"
	"math"

	"github.com/splitframe/splitframe/internal/srgb"
	"github.com/splitframe/splitframe/world"
)

// texelMost is the greatest value of a channel. A texel holds the square roots of three linear values,
// in ten bits each: that keeps every 8-bit sRGB level, and is undone by one product.
const texelMost = 1<<10 - 1

// mipmaps is an image at every size. Each level has a border of one texel that holds what lies
// beyond its edge, so that the four texels of a sample are always two pairs.
type mipmaps struct {
	texels []int32
	// For each level: where its border starts, its size, and the distance between rows.
	start, stride [16]int32
	width, height [16]float32
	lastLevel     float32
}

// content says what part of an image a texture holds.
type content uint8

const (
	colors         content = iota // sRGB
	weightedColors                // sRGB times alpha, so that clear texels add no colour
	alphas                        // alpha, in the first channel
	data                          // linear
)

// mipmapKey is all that mipmaps are made from.
type mipmapKey struct {
	image            *image.NRGBA
	content          content
	repeatU, repeatV bool
	oneLevel         bool
}

func keyOf(t *world.Texture, c content) mipmapKey {
	return mipmapKey{t.Image, c, t.WrapU == world.Repeat, t.WrapV == world.Repeat, t.NoMipmaps}
}

func newMipmaps(key mipmapKey) *mipmaps {
	m := &mipmaps{}
	var levels []image.Point
	total := 0
	for size := key.image.Rect.Size(); len(levels) < len(m.start); size = image.Pt(max(1, size.X/2), max(1, size.Y/2)) {
		i := len(levels)
		m.start[i], m.stride[i], m.width[i], m.height[i] = int32(total), int32(size.X+2), float32(size.X), float32(size.Y)
		levels, total = append(levels, size), total+(size.X+2)*(size.Y+2)
		if key.oneLevel || size == image.Pt(1, 1) {
			break
		}
	}
	m.texels, m.lastLevel = make([]int32, total), float32(len(levels)-1)
	for level, size := range levels {
		if level == 0 {
			m.convert(key)
		} else {
			m.shrink(level, levels[level-1], size)
		}
		m.border(level, size, key)
	}
	return m
}

// row returns row y of a level with its border, which rows -1 and height belong to.
func (m *mipmaps) row(level, y int) []int32 {
	stride := int(m.stride[level])
	return m.texels[int(m.start[level])+(y+1)*stride:][:stride]
}

func root(square float32) int32 { return int32(float32(math.Sqrt(float64(square))) + 0.5) }

func (m *mipmaps) convert(key mipmapKey) {
	var squares [256]float32
	var roots [256]int32
	for level := range squares {
		linear := srgb.Linear[level]
		if key.content == alphas || key.content == data {
			linear = float32(level) / 255
		}
		squares[level] = linear * texelMost * texelMost
		roots[level] = root(squares[level])
	}
	for y := range key.image.Rect.Dy() {
		pix, row := key.image.Pix[y*key.image.Stride:], m.row(0, y)
		for x := range key.image.Rect.Dx() {
			switch p := [4]uint8(pix[4*x:]); {
			case key.content == alphas:
				row[x+1] = roots[p[3]]
			case key.content == weightedColors && p[3] < 255:
				alpha := float32(p[3]) / 255
				row[x+1] = root(squares[p[0]]*alpha) | root(squares[p[1]]*alpha)<<10 | root(squares[p[2]]*alpha)<<20
			default:
				row[x+1] = roots[p[0]] | roots[p[1]]<<10 | roots[p[2]]<<20
			}
		}
	}
}

// shrink averages a level's texels, by area, into the next.
func (m *mipmaps) shrink(level int, from, to image.Point) {
	sums := make([]vec3, from.X+2)
	for y := range to.Y {
		clear(sums)
		for k, weight := range shares(y, from.Y) {
			if weight == 0 {
				continue
			}
			for x, texel := range m.row(level-1, 2*y+k)[1:][:from.X] {
				r, g, b := texel&texelMost, texel>>10&texelMost, texel>>20
				sums[x] = sums[x].add(vec3{float32(r * r), float32(g * g), float32(b * b)}.scale(weight))
			}
		}
		row := m.row(level, y)[1:]
		for x := range to.X {
			weights := shares(x, from.X)
			mean := sums[2*x].scale(weights[0]).add(sums[2*x+1].scale(weights[1])).add(sums[2*x+2].scale(weights[2]))
			row[x] = root(mean.x) | root(mean.y)<<10 | root(mean.z)<<20
		}
	}
}

// shares says how much texels 2i, 2i+1 and 2i+2 of a row give to texel i of the row half as long.
func shares(i, length int) [3]float32 {
	switch half, whole := length/2, float32(length); {
	case length%2 == 0:
		return [3]float32{0.5, 0.5}
	case length == 1:
		return [3]float32{1}
	default:
		return [3]float32{float32(half-i) / whole, float32(half) / whole, float32(i+1) / whole}
	}
}

func (m *mipmaps) border(level int, size image.Point, key mipmapKey) {
	left, right, top, bottom := 1, size.X, 0, size.Y-1
	if key.repeatU {
		left, right = right, left
	}
	if key.repeatV {
		top, bottom = bottom, top
	}
	for y := range size.Y {
		row := m.row(level, y)
		row[0], row[size.X+1] = row[left], row[right]
	}
	copy(m.row(level, -1), m.row(level, top))
	copy(m.row(level, size.Y), m.row(level, bottom))
}
