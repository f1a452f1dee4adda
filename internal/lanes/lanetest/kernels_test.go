//go:build !lanes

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

func TestEverySetAgreesWithTheSource(t *testing.T) {
	defer func() { lanes.Active = lanes.Best() }()
	type kernel func(*data, int) int
	plain := func(f func(*data, int)) kernel { return func(d *data, n int) int { f(d, n); return 0 } }
	scaled := func(f func(*data, int, float32)) kernel { return plain(func(d *data, n int) { f(d, n, 1.7) }) }
	for name, pair := range map[string][2]kernel{
		"arithmetic": {scaled(arithmeticSource), scaled(arithmetic)},
		"branches":   {branchesSource, branches},
		"lookups":    {plain(lookupsSource), plain(lookups)},
		"packing":    {packingSource, packing},
		"crowded":    {plain(crowdedSource), plain(crowded)},
		"aliased":    {plain(aliasedSource), plain(aliased)},
		"together":   {togetherSource, together},
		"control":    {controlSource, control},
		"unusual":    {plain(unusualSource), plain(unusual)},
	} {
		for n := range 70 {
			want := randomData(n)
			wantResult := pair[0](want, n)
			for lanes.Active = lanes.Portable; lanes.Active <= lanes.Best(); lanes.Active++ {
				got := randomData(n)
				if result := pair[1](got, n); result != wantResult || !slices.Equal(got.out, want.out) {
					t.Fatalf("%s of %d on %v:\n got %d %v\nwant %d %v", name, n, lanes.Active, result, got.out, wantResult, want.out)
				}
			}
		}
	}
}
