package lanetest

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/splitframe/splitframe/internal/lanes"
)

func randomData(n int) *data {
	random := rand.New(rand.NewPCG(uint64(n), 1))
	d := &data{out: make([]int32, n+2*lanes.Most), limit: n % 5, inverted: n%2 == 0}
	var rising int32
	for range n {
		rising += random.Int32N(2)
		d.ints, d.rising = append(d.ints, int32(random.Uint32())), append(d.rising, rising)
		d.floats = append(d.floats, float32(random.NormFloat64()*100))
	}
	for _, table := range [][]int32{d.small[:], d.medium[:], d.large[:], d.huge[:]} {
		for i := range table {
			table[i] = random.Int32()
		}
	}
	for i := range d.points {
		d.points[i] = point{random.Float32(), random.Float32()}
	}
	return d
}

func TestEverySetAgreesWithPortableGo(t *testing.T) {
	defer func() { lanes.Active = lanes.Best() }()
	for name, kernel := range map[string]func(*data, int) int{
		"arithmetic": func(d *data, n int) int { arithmetic(d, n, 1.7); return 0 },
		"branches":   branches,
		"lookups":    func(d *data, n int) int { lookups(d, n); return 0 },
		"packing":    packing,
		"crowded":    func(d *data, n int) int { crowded(d, n); return 0 },
	} {
		for n := range 70 {
			lanes.Active = lanes.Portable
			want := randomData(n)
			wantResult := kernel(want, n)
			for lanes.Active < lanes.Best() {
				lanes.Active++
				got := randomData(n)
				if result := kernel(got, n); result != wantResult || !slices.Equal(got.out, want.out) {
					t.Fatalf("%s of %d on %v:\n got %d %v\nwant %d %v", name, n, lanes.Active, result, got.out, wantResult, want.out)
				}
			}
		}
	}
}
