package bench

import (
	"context"
	"image"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/splitframe/splitframe"
	"github.com/splitframe/splitframe/internal/bench/meter"
	"github.com/splitframe/splitframe/internal/bench/record"
	"github.com/splitframe/splitframe/internal/bench/workload"
)

// machine is a clock that moves only when work is done on it.
type machine struct {
	now meter.Times
	// slowness is how many times longer work takes at a moment.
	slowness func(seconds float64) float64
	// passes has the label of each fake whose pass began, in order.
	passes []string
	open   int
}

func steady() *machine { return &machine{slowness: func(float64) float64 { return 1 }} }

func (m *machine) Now() meter.Times { return m.now }

func (m *machine) Pace(int) time.Duration { return m.work(10*time.Millisecond, 1) }

func (m *machine) work(d time.Duration, threads int) time.Duration {
	d = time.Duration(float64(d) * m.slowness(m.now.Wall.Seconds()))
	m.now.Wall += d
	m.now.CPU += d * time.Duration(threads)
	return d
}

func (m *machine) runner(repeats int) runner {
	return runner{clock: m, repeats: repeats, leastRepeats: leastGateRepeats, warmUp: 1, say: func(string, ...any) {}}
}

// drifts are machines whose speed changes by 15%, each with 2% of noise on top.
func drifts(seed uint64) map[string]*machine {
	random := rand.New(rand.NewPCG(seed, 0))
	noisy := func(drift func(float64) float64) *machine {
		return &machine{slowness: func(s float64) float64 { return (1 + 0.15*drift(s)) * (0.98 + 0.04*random.Float64()) }}
	}
	return map[string]*machine{
		"slowing":  noisy(func(s float64) float64 { return min(s/4, 1) }),
		"speeding": noisy(func(s float64) float64 { return 1 - min(s/4, 1) }),
		"waving":   noisy(func(s float64) float64 { return (1 + math.Sin(s+float64(seed))) / 2 }),
		"stepping": noisy(func(s float64) float64 { return min(math.Floor(s/2), 1) }),
	}
}

// fake is a program whose frames have 10,000 pixels. A frame takes 1,000 ns a pixel, times cost: a
// tenth to pose, a tenth for text, and the rest on two threads. Encoding takes 3,000 ns a pixel.
type fake struct {
	*machine
	label  string
	frames int
	cost   func(n int) float64
}

func costing(factor float64) func(int) float64 { return func(int) float64 { return factor } }

func (f fake) load(context.Context, record.Case) (subject, error) {
	m, err := meter.New(f.machine, func() (*workload.Workload, error) {
		f.work(2*time.Second, 1)
		facts := record.Facts{Width: 100, Height: 100, Workers: 2}
		for n := range f.frames {
			facts.Frames = append(facts.Frames, 10*n)
		}
		return &workload.Workload{
			Facts: facts, Draw: f.drawer(1),
			NewTimed: func() (workload.DrawFunc, error) { return f.drawer(1.25), nil },
			Encode: func(dst []byte, _ *image.RGBA) []byte {
				f.work(30*time.Millisecond, 1)
				return append(dst, make([]byte, 500)...)
			},
		}, nil
	})
	f.open++
	return fakeSubject{m, f}, err
}

// drawer has a second of preparation in its first frame.
func (f fake) drawer(overhead float64) workload.DrawFunc {
	preparation := time.Second
	return func(_ context.Context, dst *image.RGBA, n int) (s splitframe.Stats, _ error) {
		f.work(preparation, 1)
		preparation, dst.Pix[0] = 0, byte(n)
		tenth := time.Duration(float64(time.Millisecond) * f.cost(n) * overhead)
		s.Views, s.TrianglesIn, s.Pose = 2, 100, f.work(tenth, 1)
		s.Raster, s.Shade = 2*f.work(2*tenth, 2), 2*f.work(6*tenth, 2)
		s.Overlays = []splitframe.OverlayCost{{Name: "text", Time: f.work(tenth, 1)}}
		return s, nil
	}
}

type fakeSubject struct {
	*meter.Meter
	of fake
}

func (s fakeSubject) Pass(ctx context.Context) (meter.Pass, error) {
	s.of.passes = append(s.of.passes, s.of.label)
	return s.Meter.Pass(ctx)
}

func (s fakeSubject) Close() { s.of.open-- }

var oneRow = []Row{{"row", record.Case{Scene: "scene"}}}

func (f fake) measure(t *testing.T, repeats int) record.Result {
	t.Helper()
	results, err := f.runner(repeats).measure(t.Context(), oneRow, f.load)
	if err != nil {
		t.Fatal(err)
	}
	return results[0][0]
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v ± %v", what, got, want, tolerance)
	}
}
