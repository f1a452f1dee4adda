package model

import (
	"math"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/internal/unfused"
)

const (
	// tableRate is the rows in a second of a table of feet. Keys at 24, 30 or 60 a second fall on rows.
	tableRate = 240
	// longestTable is in seconds. It keeps a table under 1 MB for each leg.
	longestTable = 8
)

// legClip is a clip of the skeleton.
type legClip struct {
	Clip
	// table has each foot at the first of some evenly spaced moments, and so on.
	table func() []Foot
}

func (l *Legs) tabulate(clip *Clip) []Foot {
	spans := max(1, int(math.Round(clip.duration*tableRate)))
	table, store := make([]Foot, (spans+1)*len(l.legs)), new(Store)
	for row := range spans + 1 {
		l.locate(table[row*len(l.legs):], store, Playback{clip, clip.duration * float64(row) / float64(spans), 1})
	}
	return table
}

// read sets each leg's foot to where it is between two rows of the table.
func (c *legClip) read(feet []Foot, time float64) {
	table := c.table()
	spans := len(table)/len(feet) - 1
	at := 0.0
	if time > 0 {
		at = float64(min(time/c.duration, 1) * float64(spans))
	}
	row := min(int(at), spans-1)
	u := at - float64(row)
	lerp := func(a, b *fauxgl.Vector) fauxgl.Vector {
		return fauxgl.V(unfused.Lerp(a.X, b.X, u), unfused.Lerp(a.Y, b.Y, u), unfused.Lerp(a.Z, b.Z, u))
	}
	for i := range feet {
		foot, a, b := &feet[i], &table[row*len(feet)+i], &table[(row+1)*len(feet)+i]
		foot.Hip, foot.Ankle, foot.Reach, foot.Points = lerp(&a.Hip, &b.Hip), lerp(&a.Ankle, &b.Ankle), unfused.Lerp(a.Reach, b.Reach, u), a.Points
		for p := range a.Points {
			foot.Sole[p] = lerp(&a.Sole[p], &b.Sole[p])
		}
	}
}
