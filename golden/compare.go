package golden

import (
	"fmt"
	"image"
	"image/color"
	"slices"
)

// Diff says how two pictures differ. Places count from each picture's top left.
//
// Pictures are compared as a PNG file holds them: with straight alpha, and at 16 bits a channel if
// either has that many. A gap is the largest difference in any one channel, in 8-bit levels
// rounded up. The colour under a wholly transparent pixel does not matter.
type Diff struct {
	// Match says that the sizes are equal and the difference is within the tolerance.
	Match bool
	// ExpectedSize and ActualSize are the pictures' sizes. The rest is about the part that both have.
	ExpectedSize, ActualSize image.Point
	// Pixels counts the pixels that differ, and Tolerated the further ones that the tolerance excused.
	Pixels, Tolerated int
	// Bounds is the least rectangle around the pixels that differ.
	Bounds image.Rectangle
	// MeanGap is their mean gap and WorstGap the largest, which is first met at Worst.
	MeanGap  float64
	WorstGap int
	Worst    image.Point
	// WorstExpected and WorstActual are the two colours there.
	WorstExpected, WorstActual color.NRGBA
}

func (d Diff) String() string {
	var text string
	switch {
	case d.ExpectedSize != d.ActualSize:
		return fmt.Sprintf("the size was %d×%d and is %d×%d", d.ExpectedSize.X, d.ExpectedSize.Y, d.ActualSize.X, d.ActualSize.Y)
	case d.Pixels == 0:
		text = "no pixel differs"
	default:
		total := d.ActualSize.X * d.ActualSize.Y
		text = fmt.Sprintf("%d of %d pixels differ (%.3g%%), by %.1f levels on average and %d at most, within %d×%d at %d,%d; the worst, at %d,%d, was %s and is %s",
			d.Pixels, total, 100*float64(d.Pixels)/float64(total), d.MeanGap, d.WorstGap,
			d.Bounds.Dx(), d.Bounds.Dy(), d.Bounds.Min.X, d.Bounds.Min.Y,
			d.Worst.X, d.Worst.Y, hex(d.WorstExpected), hex(d.WorstActual))
	}
	if d.Tolerated > 0 {
		text += fmt.Sprintf("; %d tolerated", d.Tolerated)
	}
	return text
}

func hex(c color.NRGBA) string {
	if c.A == 255 {
		return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	}
	return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A)
}

// Compare measures the difference between two pictures.
func Compare(expected, actual image.Image, tolerance Tolerance) Diff {
	return newComparison(newPicture(expected), newPicture(actual), tolerance).measure()
}

// comparison works through two pictures a row at a time.
type comparison struct {
	expected, actual picture
	tolerance        Tolerance
	shared           image.Rectangle
	gaps             []int32 // of the current row, negated where tolerated
	spare            [2][]uint32
}

func newComparison(expected, actual picture, tolerance Tolerance) *comparison {
	shared := expected.bounds().Intersect(actual.bounds())
	width := shared.Dx()
	return &comparison{expected, actual, tolerance, shared, make([]int32, width), [2][]uint32{make([]uint32, width), make([]uint32, width)}}
}

// scan fills in the gaps of a row, unless it is equal in both pictures.
// It returns how many pixels differ, tolerated or not.
func (c *comparison) scan(y int) int {
	if c.expected.sameRow(c.actual, y) {
		return 0
	}
	if c.expected.depth == rgba16 || c.actual.depth == rgba16 {
		for x := range c.gaps {
			c.gaps[x] = deepGap(c.expected.at16(x, y), c.actual.at16(x, y))
		}
	} else {
		measureGaps(c.gaps, c.expected.words(y, c.spare[0]), c.actual.words(y, c.spare[1]), len(c.gaps))
	}
	changed := countAbove(c.gaps, len(c.gaps), 0)
	if changed > 0 && c.tolerance.excusesPixels() {
		for x, gap := range c.gaps {
			if gap > 0 && c.tolerates(x, y, int(gap)) {
				c.gaps[x] = -gap
			}
		}
	}
	return changed
}

func deepGap(a, b [4]int32) (gap int32) {
	if a[3] == 0 && b[3] == 0 {
		return 0
	}
	for i := range a {
		gap = max(gap, a[i]-b[i], b[i]-a[i])
	}
	return (gap + 0x100) / 0x101
}

func (c *comparison) measure() Diff {
	d := Diff{ExpectedSize: c.expected.size, ActualSize: c.actual.size}
	var total int64
	for y := range c.shared.Dy() {
		changed := c.scan(y)
		if changed == 0 {
			continue
		}
		counted := countAbove(c.gaps, len(c.gaps), 0)
		d.Pixels, d.Tolerated = d.Pixels+counted, d.Tolerated+changed-counted
		if counted == 0 {
			continue
		}
		left, right := 0, len(c.gaps)
		for c.gaps[left] <= 0 {
			left++
		}
		for c.gaps[right-1] <= 0 {
			right--
		}
		d.Bounds = d.Bounds.Union(image.Rect(left, y, right, y+1))
		for part := range slices.Chunk(c.gaps[left:right], 1<<20) { // so that a sum fits 32 bits
			total += int64(sumGaps(part, len(part)))
		}
		if countAbove(c.gaps, len(c.gaps), int32(d.WorstGap)) > 0 {
			worst := slices.Max(c.gaps)
			d.WorstGap, d.Worst = int(worst), image.Pt(slices.Index(c.gaps, worst), y)
		}
	}
	if d.Pixels > 0 {
		d.MeanGap = float64(total) / float64(d.Pixels)
		was, is := c.expected.at(d.Worst.X, d.Worst.Y), c.actual.at(d.Worst.X, d.Worst.Y)
		d.WorstExpected, d.WorstActual = color.NRGBA{was[0], was[1], was[2], was[3]}, color.NRGBA{is[0], is[1], is[2], is[3]}
	}
	d.Match = d.ExpectedSize == d.ActualSize && d.Pixels <= max(c.tolerance.Pixels, 0)
	return d
}
