package raster

import (
	"image"

	"github.com/splitframe/splitframe/internal/lanes"
	"github.com/splitframe/splitframe/internal/srgb"
	"github.com/splitframe/splitframe/world"
)

// texelMost is the greatest value of a channel. A texel holds the square roots of three linear values,
// in ten bits each: that keeps every 8-bit sRGB level, and is undone by one product.
const texelMost = 1<<10 - 1

// A level is stored as upright strips, so that texels that are near in any direction are near in
// memory. Each row of a strip ends with a copy of the next strip's first texel.
const (
	stripShift = 3
	stripWidth = 1 << stripShift
	stripRow   = stripWidth + 1
)

// mipmaps is an image at every size. Each level has a border of one texel that holds what lies
// beyond its edge, so that the four texels of a sample are always two pairs, one row apart.
type mipmaps struct {
	// For each level: where it starts, the distance between its strips, and its size without the border.
	start, stride [16]int32
	width, height [16]float32
	lastLevel     float32
	texels        []int32
}

// grid is one level in plain rows, with its border.
type grid struct {
	size   image.Point
	texels []int32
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

func halved(size image.Point) image.Point { return image.Pt(max(1, size.X/2), max(1, size.Y/2)) }

func newMipmaps(key mipmapKey) *mipmaps {
	m := &mipmaps{}
	levels, total := 0, 0
	for size := key.image.Rect.Size(); levels < len(m.start); size = halved(size) {
		stride := (size.Y + 2) * stripRow
		m.start[levels], m.stride[levels], m.width[levels], m.height[levels] = int32(total), int32(stride), float32(size.X), float32(size.Y)
		levels, total = levels+1, total+(size.X/stripWidth+1)*stride
		if key.oneLevel || size == image.Pt(1, 1) {
			break
		}
	}
	m.texels, m.lastLevel = make([]int32, total), float32(levels-1)
	g := converted(key)
	for level := range levels {
		if level > 0 {
			g = g.shrunk()
		}
		g.border(key)
		m.store(level, g)
	}
	return m
}

func (m *mipmaps) store(level int, g grid) {
	for y := range g.size.Y + 2 {
		row, at := g.row(y-1), int(m.start[level])+y*stripRow
		for x := 0; x <= g.size.X; x, at = x+stripWidth, at+int(m.stride[level]) {
			copy(m.texels[at:at+stripRow], row[x:])
		}
	}
}

func newGrid(size image.Point) grid { return grid{size, make([]int32, (size.X+2)*(size.Y+2))} }

// row returns row y with its border, which rows -1 and height belong to.
func (g grid) row(y int) []int32 { return g.texels[(y+1)*(g.size.X+2):][:g.size.X+2] }

func root(square float32) int32 { return int32(lanes.Sqrt(square) + 0.5) }

func converted(key mipmapKey) grid {
	g := newGrid(key.image.Rect.Size())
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
		pix, row := key.image.Pix[y*key.image.Stride:], g.row(y)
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
	return g
}

// shrunk returns the next level, whose texels are means by area.
func (g grid) shrunk() grid {
	from, to := g.size, halved(g.size)
	next := newGrid(to)
	sums := make([]vec3, from.X+2)
	for y := range to.Y {
		clear(sums)
		for k, weight := range shares(y, from.Y) {
			if weight == 0 {
				continue
			}
			for x, texel := range g.row(2*y + k)[1:][:from.X] {
				r, g, b := texel&texelMost, texel>>10&texelMost, texel>>20
				sums[x] = sums[x].add(vec3{float32(r * r), float32(g * g), float32(b * b)}.scale(weight))
			}
		}
		row := next.row(y)[1:]
		for x := range to.X {
			weights := shares(x, from.X)
			mean := sums[2*x].scale(weights[0]).add(sums[2*x+1].scale(weights[1])).add(sums[2*x+2].scale(weights[2]))
			row[x] = root(mean.x) | root(mean.y)<<10 | root(mean.z)<<20
		}
	}
	return next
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

func (g grid) border(key mipmapKey) {
	size := g.size
	left, right, top, bottom := 1, size.X, 0, size.Y-1
	if key.repeatU {
		left, right = right, left
	}
	if key.repeatV {
		top, bottom = bottom, top
	}
	for y := range size.Y {
		row := g.row(y)
		row[0], row[size.X+1] = row[left], row[right]
	}
	copy(g.row(-1), g.row(top))
	copy(g.row(size.Y), g.row(bottom))
}
