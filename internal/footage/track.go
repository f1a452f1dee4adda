package footage

import (
	"cmp"
	"slices"
	"sort"

	"github.com/splitframe/splitframe/internal/unfused"
	"github.com/splitframe/splitframe/region"
)

// sample is where one player is at one moment.
type sample struct {
	// frame counts the footage's frames from 0, and may fall between two.
	frame float64
	// at runs from (0, 0) at the top left of the frame to (1, 1) at the bottom right.
	at region.Point
	// split goes from 0, merged, to 1, when the line is whole.
	split float64
	// cut says that the player jumps here, and does not travel from the sample before.
	cut  bool
	line int
}

// track is one player's samples, in order of frame.
type track struct {
	name    string
	samples []sample
}

// at is linear between samples, and holds the ends.
func (t *track) at(frame int) sample {
	now := float64(frame)
	// Times are rounded when they are logged, so a sample just after a frame belongs to it.
	const slack = 0.1
	next := sort.Search(len(t.samples), func(i int) bool { return t.samples[i].frame > now+slack })
	from := t.samples[max(0, next-1)]
	if next == 0 || next == len(t.samples) || t.samples[next].cut || from.frame >= now-slack {
		return from
	}
	to := t.samples[next]
	share := (now - from.frame) / (to.frame - from.frame)
	at := region.Point{X: unfused.Lerp(from.at.X, to.at.X, share), Y: unfused.Lerp(from.at.Y, to.at.Y, share)}
	return sample{at: at, split: unfused.Lerp(from.split, to.split, share)}
}

func (t *track) sort() {
	slices.SortStableFunc(t.samples, func(a, b sample) int { return cmp.Compare(a.frame, b.frame) })
}

// extent returns the first and last frames at which any of the sorted tracks has a sample.
func extent(tracks []track) (first, last float64) {
	first, last = tracks[0].samples[0].frame, tracks[0].samples[0].frame
	for _, t := range tracks {
		first, last = min(first, t.samples[0].frame), max(last, t.samples[len(t.samples)-1].frame)
	}
	return first, last
}

func eachSample(tracks []track, do func(s *sample)) {
	for _, t := range tracks {
		for i := range t.samples {
			do(&t.samples[i])
		}
	}
}

func playerNames(tracks []track) (names []string) {
	for _, t := range tracks {
		names = append(names, t.name)
	}
	return names
}
