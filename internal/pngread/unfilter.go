package pngread

import (
	"fmt"
	"unsafe"

	"github.com/splitframe/splitframe/internal/lanes"
)

//go:generate go run ../lanes/lanegen

const (
	filterNone = iota
	filterSub
	filterUp
	filterAverage
	filterPaeth
)

// pixel makes the number of channels a constant, which frees the loops of bounds checks.
type pixel interface{ [3]byte | [4]byte }

func pixels[P pixel](row []byte) []P {
	var p P
	return unsafe.Slice((*P)(unsafe.Pointer(&row[0])), len(row)/len(p))
}

// unfilter turns rows, each led by its filter's number, into pixels in place.
func unfilter[P pixel](rows []byte, stride int) error {
	above := make([]byte, stride-1)
	for ; len(rows) > 0; rows = rows[stride:] {
		row := rows[1:stride]
		switch rows[0] {
		case filterNone:
		case filterSub:
			addLeft(pixels[P](row))
		case filterUp:
			addAbove(row, above)
		case filterAverage:
			addAverage(pixels[P](row), pixels[P](above))
		case filterPaeth:
			addPaeth(pixels[P](row), pixels[P](above))
		default:
			return fmt.Errorf("the PNG file uses the unknown filter %d", rows[0])
		}
		above = row
	}
	return nil
}

func addAbove(row, above []byte) {
	addWords(lanes.Words(row), lanes.Words(above), len(row)/4)
	for i := len(row) &^ 3; i < len(row); i++ {
		row[i] += above[i]
	}
}

// The other filters depend on the pixel to the left. Each keeps that pixel in registers, and does
// the channels together so that their chains overlap.

func addLeft[P pixel](row []P) {
	var r, g, b, a byte
	for i := range row {
		p := &row[i]
		r, g, b = r+(*p)[0], g+(*p)[1], b+(*p)[2]
		(*p)[0], (*p)[1], (*p)[2] = r, g, b
		if alpha := len(*p) - 1; alpha == 3 {
			a += (*p)[alpha]
			(*p)[alpha] = a
		}
	}
}

func addAverage[P pixel](row, above []P) {
	var r, g, b, a byte
	for i := range above[:len(row)] {
		p, up := &row[i], &above[i]
		r, g, b = (*p)[0]+mean(r, (*up)[0]), (*p)[1]+mean(g, (*up)[1]), (*p)[2]+mean(b, (*up)[2])
		(*p)[0], (*p)[1], (*p)[2] = r, g, b
		if alpha := len(*p) - 1; alpha == 3 {
			a = (*p)[alpha] + mean(a, (*up)[alpha])
			(*p)[alpha] = a
		}
	}
}

func mean(left, up byte) byte { return byte((uint(left) + uint(up)) / 2) }

func addPaeth[P pixel](row, above []P) {
	above = above[:len(row)]
	for c := range len(row[0]) {
		row[0][c] += above[0][c]
	}
	r, g, b := row[0][0], row[0][1], row[0][2]
	for i := 1; i < len(row); i++ {
		p, up, corner := &row[i], &above[i], &above[i-1]
		r = (*p)[0] + paeth(r, (*up)[0], (*corner)[0])
		(*p)[0] = r
		g = (*p)[1] + paeth(g, (*up)[1], (*corner)[1])
		(*p)[1] = g
		b = (*p)[2] + paeth(b, (*up)[2], (*corner)[2])
		(*p)[2] = b
		if alpha := len(*p) - 1; alpha == 3 {
			// Where the row above is level, as opaque alpha is, the left neighbour always wins.
			guess := row[i-1][alpha]
			if (*up)[alpha] != (*corner)[alpha] {
				guess = paeth(guess, (*up)[alpha], (*corner)[alpha])
			}
			(*p)[alpha] += guess
		}
	}
}

// paeth returns whichever neighbour is nearest to left + up - corner. Solving the specification's
// three distances for the corner leaves two comparisons, which compile without branches.
func paeth(left, up, corner byte) byte {
	l, u, best := int(left), int(up), int(corner)
	low, high, pivot := min(l, u), max(l, u), 3*best-u-l
	if high <= pivot {
		best = low
	}
	if pivot <= low {
		best = high
	}
	return byte(best)
}
