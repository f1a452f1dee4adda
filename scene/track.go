package scene

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/fogleman/fauxgl"
	"golang.org/x/text/unicode/norm"

	"github.com/splitframe/splitframe/internal/table"
)

const (
	timeColumn = iota
	xColumn
	yColumn
	zColumn
	yawColumn
	nameColumn
	cutColumn
)

var trackColumns = []table.Column{
	timeColumn: {Name: "time", Aliases: []string{"t", "seconds", "timestamp", "time s", "time sec", "time ms (ms)", "t ms (ms)", "timestamp ms (ms)"}, Required: true},
	xColumn:    {Name: "x", Aliases: []string{"pos x", "position x"}, Required: true},
	yColumn:    {Name: "y", Aliases: []string{"pos y", "position y"}, Required: true},
	zColumn:    {Name: "z", Aliases: []string{"pos z", "position z"}, Required: true},
	yawColumn:  {Name: "yaw", Aliases: []string{"yaw deg", "yaw rad (rad)"}},
	nameColumn: {Name: "name", Aliases: []string{"player"}},
	cutColumn:  {Name: "cut", Aliases: []string{"respawn"}},
}

// recording is a track file.
type recording struct {
	file    string
	samples []sample
	// rows has the places in samples of each name's rows, in order of time.
	rows   map[string][]int32
	hasYaw bool
	// taken holds the names that objects follow.
	taken map[string]bool
}

type sample struct {
	at, yaw  float64
	position fauxgl.Vector
	line     int32
	cut      bool
}

func readRecording(file string, data []byte) (*recording, error) {
	t, err := table.Open(file, data, trackColumns...)
	if err != nil {
		return nil, err
	}
	perSecond := map[string]float64{"": 1, "s": 1, "sec": 1, "secs": 1, "seconds": 1, "ms": 1000, "milliseconds": 1000}[t.Unit(timeColumn)]
	if perSecond == 0 {
		return nil, t.Errorf("time is in %q; give it in s or ms", t.Unit(timeColumn))
	}
	perDegree := 1.0
	if strings.HasPrefix(t.Unit(yawColumn), "rad") {
		perDegree = math.Pi / 180
	}
	r := &recording{file: file, samples: make([]sample, 0, t.MostRows()), hasYaw: t.Has(yawColumn), taken: map[string]bool{}}
	// Each sample's owner is the number of its name as written.
	owners, numbers := make([]int32, 0, t.MostRows()), map[string]int32{}
	for t.Next() {
		s, err := readSample(t)
		if err != nil {
			return nil, err
		}
		s.at, s.yaw = s.at/perSecond, s.yaw/perDegree
		owner, known := numbers[t.Text(nameColumn)]
		if !known {
			if owner = int32(len(numbers)); owner == mostTrackNames {
				return nil, t.Errorf("the file has more names than the limit of %d", mostTrackNames)
			}
			numbers[t.Text(nameColumn)] = owner
		}
		r.samples, owners = append(r.samples, s), append(owners, owner)
	}
	if err := t.Err(); err != nil {
		return nil, err
	}
	r.group(owners, numbers)
	if nameless := r.rows[""]; nameless != nil && len(r.rows) > 1 {
		return nil, t.ErrorAt(int(r.samples[slices.Min(nameless)].line), "name is missing; fill it in or remove the row")
	}
	return r, nil
}

// group lists the rows of each name.
func (r *recording) group(owners []int32, numbers map[string]int32) {
	counts, lists := make([]int, len(numbers)), make([][]int32, len(numbers))
	for _, owner := range owners {
		counts[owner]++
	}
	for row, owner := range owners {
		if lists[owner] == nil {
			lists[owner] = make([]int32, 0, counts[owner])
		}
		lists[owner] = append(lists[owner], int32(row))
	}
	r.rows = map[string][]int32{}
	for written, owner := range numbers {
		name := strings.Clone(plainName(written))
		r.rows[name] = append(r.rows[name], lists[owner]...)
	}
	for _, rows := range r.rows {
		slices.SortFunc(rows, func(a, b int32) int { return sampleOrder(&r.samples[a], &r.samples[b]) })
	}
}

// plainName makes equal the spellings of a name that a reader takes for one.
func plainName(name string) string {
	name = strings.ToLower(norm.NFKC.String(name))
	return cmp.Or(strings.TrimFunc(name, func(r rune) bool { return unicode.IsPunct(r) || unicode.IsControl(r) }), name)
}

// sampleOrder puts a cut after another sample of its time, which is where the jump starts.
func sampleOrder(a, b *sample) int {
	switch {
	case a.at != b.at:
		return cmp.Compare(a.at, b.at)
	case a.cut == b.cut:
		return cmp.Compare(a.line, b.line)
	case a.cut:
		return 1
	}
	return -1
}

func readSample(t *table.Table) (s sample, err error) {
	for column, into := range [...]*float64{&s.at, &s.position.X, &s.position.Y, &s.position.Z, &s.yaw} {
		if !t.Has(column) {
			continue
		}
		if *into, err = t.Number(column); err != nil {
			return s, err
		}
		limit := mostNumber
		if column == timeColumn {
			limit = mostTrackTime
		}
		if math.Abs(*into) > limit {
			return s, t.Errorf("%s is %g; the limit is %g", trackColumns[column].Name, *into, limit)
		}
	}
	s.line = int32(t.Line())
	s.cut, err = t.Flag(cutColumn)
	return s, err
}

// warning names the rows that no object follows, since a slip in a name would lose them unseen.
func (r *recording) warning() string {
	left := slices.DeleteFunc(slices.Sorted(maps.Keys(r.rows)), func(name string) bool { return r.taken[name] })
	if len(left) == 0 {
		return ""
	}
	return fmt.Sprintf("%s:%d: no object follows the rows named %.40q", r.file, r.samples[r.rows[left[0]][0]].line, left[:min(len(left), 8)])
}

// trackUse identifies a motion made from a recording, so that objects with equal tracks share it.
type trackUse struct {
	recording          *recording
	name               string
	start, cutDistance float64
	scale              factors
	spline, loop       bool
}

func (b *builder) track(o *objectKeys) (*motion, error) {
	k, at := o.Track, o.Track.in("file")
	r, err := b.assets.recording(k.File)
	if err != nil {
		return nil, at.errorf("", "%w", err)
	}
	use := trackUse{r, plainName(cmp.Or(k.Name, o.Name)), k.Start, k.CutDistance, k.Scale, o.Spline, o.Loop}
	if r.rows[use.name] == nil {
		names := slices.Sorted(maps.Keys(r.rows))
		switch {
		case len(names) == 1 && (k.Name == "" || names[0] == ""):
			use.name = names[0]
		case use.name == "":
			return nil, at.errorf("", "%s has rows for several names, so the object needs a name; %s", r.file, suggest("", names))
		default:
			return nil, k.errorf("name", "%s has no rows named %q; %s", r.file, use.name, suggest(use.name, names))
		}
	}
	r.taken[use.name] = true
	m := b.tracks[use]
	if m == nil {
		rows := r.rows[use.name]
		if err := b.reach(r.samples[rows[len(rows)-1]].at - k.Start); err != nil {
			return nil, err
		}
		if m, err = use.motion(); err != nil {
			return nil, at.errorf("", "%w", err)
		}
		m.finish(o)
		b.tracks[use] = m
	}
	if m.start > 60 && o.Join == nil {
		b.warn(at.errorf("", "the first row is %g seconds into the scene; to start there, write track: {file: %s, start: %s}",
			m.start, k.File, plain(m.start+k.Start)))
	}
	return m, nil
}

func (u trackUse) motion() (*motion, error) {
	samples, rows := u.recording.samples, u.recording.rows[u.name]
	m := &motion{recorded: true, start: samples[rows[0]].at - u.start, end: samples[rows[len(rows)-1]].at - u.start}
	m.position.keys = make([]key, 0, len(rows))
	if u.recording.hasYaw {
		m.rotation.keys = make([]key, 0, len(rows))
	}
	yaw := 0.0
	for i, row := range rows {
		s := &samples[row]
		k := key{at: s.at - u.start, value: s.position.Mul(u.scale.vector()), cut: s.cut}
		if i > 0 && u.cutDistance > 0 && length(k.value.Sub(samples[rows[i-1]].position.Mul(u.scale.vector()))) > u.cutDistance {
			k.cut = true
		}
		if !m.position.add(k) {
			return nil, &table.Error{File: u.recording.file, Line: int(s.line), Message: "an earlier row has the same time, " + plain(s.at) +
				", and another position; add a name column for several players, or a cut column for a respawn"}
		}
		if u.recording.hasYaw {
			yaw = nearestAngle(mirrorYaw(s.yaw, u.scale), yaw)
			k.value = fauxgl.V(0, yaw, 0)
			m.rotation.add(k)
		}
	}
	return m, nil
}

// mirrorYaw turns a heading as a negative scale turns the positions.
func mirrorYaw(yaw float64, scale factors) float64 {
	if scale[0] < 0 {
		yaw = -yaw
	}
	if scale[2] < 0 {
		yaw = 180 - yaw
	}
	return yaw
}
