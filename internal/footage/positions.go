package footage

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/splitframe/splitframe/camera"
	"github.com/splitframe/splitframe/internal/frames"
	"github.com/splitframe/splitframe/internal/table"
)

// reel is what a positions file is read against.
type reel struct {
	// names has one name for each clip.
	names []string
	size  image.Point
	// count frames play at rate, which may be unknown. The first one's file has the number first.
	count, first int
	rate         frames.Rate
}

// The columns of a positions file. Player i's two coordinates follow firstPlayerColumn + 2i.
const (
	frameColumn = iota
	timeColumn
	nameColumn
	splitColumn
	cutColumn
	depthColumn
	screenColumn
	firstPlayerColumn
)

func (r reel) columns() []table.Column {
	onScreen := func(uv, xy string) []string {
		return []string{uv, "screen" + uv, "screen" + xy, "pixel" + xy, "viewport" + xy}
	}
	columns := []table.Column{
		frameColumn:  {Name: "frame", Aliases: []string{"frame number", "frame index"}},
		timeColumn:   {Name: "time", Aliases: []string{"t", "seconds", "timestamp"}},
		nameColumn:   {Name: "name", Aliases: []string{"player", "player name", "player id"}},
		splitColumn:  {Name: "split", Aliases: []string{"split active"}},
		cutColumn:    {Name: "cut"},
		depthColumn:  {Name: "z"},
		screenColumn: {Name: "u", Aliases: onScreen("u", "x")},
	}
	for i := range camera.MaxPlayers {
		n := strconv.Itoa(i + 1)
		for _, axis := range [][2]string{{"u", "x"}, {"v", "y"}} {
			var names []string
			for _, letter := range axis {
				if i < len(r.names) {
					names = append(names, r.names[i]+letter)
				}
				names = append(names, "p"+n+letter, "player"+n+letter, letter+n)
			}
			column := table.Column{Name: "p" + n + "_" + axis[0], Aliases: names}
			if i == 0 {
				column = table.Column{Name: axis[0], Aliases: slices.Concat(onScreen(axis[0], axis[1]), names, axis[1:]), Required: true}
			}
			columns = append(columns, column)
		}
	}
	return columns
}

// readPositions returns a track for each clip, in the clips' order.
func (r reel) readPositions(file string, data []byte) ([]track, error) {
	t, err := table.Open(file, data, r.columns()...)
	if err != nil {
		return nil, err
	}
	if t.Has(depthColumn) && !t.Has(screenColumn) {
		return nil, fmt.Errorf("%s: x, y and z look like places in the world; name the columns of screen positions u and v", file)
	}
	if t.Has(timeColumn) && !t.Has(frameColumn) && r.rate == (frames.Rate{}) && r.count > 1 {
		return nil, fmt.Errorf("%s gives times, but the footage does not say how fast it plays: give --fps", file)
	}
	tracks, err := r.readTracks(t)
	if err != nil {
		return nil, err
	}
	if len(tracks) != len(r.names) {
		return nil, fmt.Errorf("%s has positions for %d of the players, and there are %d clips: "+
			"give each a row with its name, or columns such as p2_u and p2_v", file, len(tracks), len(r.names))
	}
	for i := range tracks {
		if err := sortOnce(&tracks[i], t); err != nil {
			return nil, err
		}
	}
	if inPixels(tracks, t.Unit(firstPlayerColumn)) {
		eachSample(tracks, func(s *sample) { s.at.X, s.at.Y = s.at.X/float64(r.size.X), s.at.Y/float64(r.size.Y) })
	}
	// Frames are the numbers in the files' names, unless they only make sense counted from 0.
	if first, last := extent(tracks); t.Has(frameColumn) && (first >= float64(r.first) || last >= float64(r.first+r.count-1)) {
		eachSample(tracks, func(s *sample) { s.frame -= float64(r.first) })
	}
	r.matchClips(tracks)
	return tracks, nil
}

// readTracks reads a row for each player at each moment if there is a name column, and otherwise
// a pair of columns for each player.
func (r reel) readTracks(t *table.Table) (tracks []track, err error) {
	for i := 0; !t.Has(nameColumn) && i < camera.MaxPlayers && t.Has(firstPlayerColumn+2*i); i++ {
		tracks = append(tracks, track{name: r.names[min(i, len(r.names)-1)]})
	}
	add := func(to *track, column int) error {
		s, err := r.readSample(t, column, len(to.samples))
		to.samples = append(to.samples, s)
		return err
	}
	for err == nil && t.Next() {
		if !t.Has(nameColumn) {
			for i := range tracks {
				err = cmp.Or(err, add(&tracks[i], firstPlayerColumn+2*i))
			}
			continue
		}
		name := norm.NFC.String(t.Text(nameColumn))
		i := slices.IndexFunc(tracks, func(t track) bool { return strings.EqualFold(t.name, name) })
		switch {
		case name == "":
			return nil, t.Errorf("name is missing")
		case i < 0 && len(tracks) == len(r.names):
			return nil, t.Errorf("%.40q is one player more than the %d clips, after %.40q", name, len(r.names), playerNames(tracks))
		case i < 0:
			i, tracks = len(tracks), append(tracks, track{name: strings.Clone(name)})
		}
		err = add(&tracks[i], firstPlayerColumn)
	}
	return tracks, cmp.Or(err, t.Err())
}

// readSample reads a player's nth sample, whose coordinates start at column.
func (r reel) readSample(t *table.Table, column, n int) (sample, error) {
	s := sample{frame: float64(n), split: 1, line: t.Line()}
	var errs [5]error
	switch {
	case t.Has(frameColumn):
		s.frame, errs[0] = t.Number(frameColumn)
	case t.Has(timeColumn):
		s.frame, errs[0] = t.Number(timeColumn)
		s.frame *= cmp.Or(r.rate, stillRate).PerSecond()
		if t.Unit(timeColumn) == "ms" {
			s.frame /= 1000
		}
	}
	s.at.X, errs[1] = t.Number(column)
	s.at.Y, errs[2] = t.Number(column + 1)
	s.cut, errs[3] = t.Flag(cutColumn)
	if t.Has(splitColumn) {
		s.split, errs[4] = readSplit(t)
	}
	if err := cmp.Or(errs[:]...); err != nil {
		return s, err
	}
	if max(math.Abs(s.frame), math.Abs(s.at.X), math.Abs(s.at.Y)) > farthest {
		return s, t.Errorf("a frame or a position is past the limit of %g", farthest)
	}
	return s, nil
}

// farthest bounds positions and frame numbers.
const farthest = 1e9

// readSplit reads a number from 0 to 1, or a word for yes or no.
func readSplit(t *table.Table) (float64, error) {
	amount, err := t.Number(splitColumn)
	if err == nil && (amount < 0 || amount > 1) {
		return 0, t.Errorf("split is %v, and must be from 0 to 1", amount)
	}
	if err == nil || t.Text(splitColumn) == "" {
		return amount, err
	}
	split, err := t.Flag(splitColumn)
	if split {
		return 1, err
	}
	return 0, err
}

// sortOnce sorts a track, and refuses two different samples at one moment, unless the second is a cut.
func sortOnce(tr *track, t *table.Table) error {
	tr.sort()
	for i, s := range tr.samples[1:] {
		if before := tr.samples[i]; s.frame == before.frame && !s.cut && (s.at != before.at || s.split != before.split) {
			return t.ErrorAt(s.line, "%.40s is somewhere else at the same moment on line %d", tr.name, before.line)
		}
	}
	return nil
}

// inPixels tells pixels from shares of the frame. A player is mostly on screen, and so mostly below
// 2 in shares, and never stays in the four pixels of the corner.
func inPixels(tracks []track, unit string) bool {
	votes := 0
	eachSample(tracks, func(s *sample) {
		if votes--; max(math.Abs(s.at.X), math.Abs(s.at.Y)) > 2 {
			votes += 2
		}
	})
	return votes > 0 || unit == "px" || unit == "pixels"
}

// matchClips puts tracks in the clips' order: by name if the clips are named after the players,
// by number if the players are numbered, and otherwise as they first appear.
func (r reel) matchClips(tracks []track) {
	byClip := func(t track) int {
		return slices.IndexFunc(r.names, func(name string) bool { return strings.EqualFold(norm.NFC.String(name), t.name) })
	}
	byNumber := func(t track) int {
		n, err := strconv.Atoi(strings.TrimLeft(strings.TrimPrefix(strings.ToLower(t.name), "player"), "p _-"))
		if err != nil {
			return -1
		}
		return n
	}
	for _, rank := range []func(track) int{byClip, byNumber} {
		if !slices.ContainsFunc(tracks, func(t track) bool { return rank(t) < 0 }) {
			slices.SortStableFunc(tracks, func(a, b track) int { return cmp.Compare(rank(a), rank(b)) })
			return
		}
	}
}
