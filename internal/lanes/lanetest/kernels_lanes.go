//go:build lanes

package lanetest

import "github.com/splitframe/splitframe/internal/lanes"

func (p point) dot(q point) float32 { return p.x*q.x + p.y*q.y }

//lanes:kernel
func arithmetic(d *data, n int, scale float32) {
	for i := range lanes.Range(n) {
		v, f := d.ints[i], d.floats[i]
		u := uint32(v)
		f *= scale
		f = lanes.Max(lanes.Min(-f/3+lanes.Sqrt(lanes.Abs(f)), 1e6), -1e6)
		mixed := v*37 ^ v>>3 ^ int32(u>>5) ^ v<<(v&7) ^ min(v, 9) ^ int32(max(u, 77)) ^ v&^0xf0 ^ -v>>d.limit
		mixed += int32(lanes.SubBytes(u, 0x01fe0380)^lanes.MulHalves(u, 0x00030101)) + lanes.MaxHalves(v, mixed) + int32(i)
		d.out[i] = mixed + lanes.Round(f) + lanes.Round(f*3e7) + lanes.Round(lanes.Float(v)) + int32(f)*3 + lanes.Bits(lanes.Floor(f)+float32(v))
	}
}

//lanes:kernel
func branches(d *data, n int) int {
	var total int32
	counted, least := 0, float32(0)
	for i := range lanes.Range(n) {
		v, odd := d.ints[i], false
		if v&1 != 0 {
			odd = true
			if uint32(v) >= 1<<30 && !d.inverted {
				v = 5
			} else if d.floats[i] <= 0 || v <= -9 {
				v++
			}
		}
		if d.limit > 2 && n != 7 {
			v = lanes.Select(odd == (v < 0), v, -v)
		}
		if odd {
			d.out[i] = v
		}
		total += v&0xff ^ (int32(counted) + lanes.Rank(v > 0))
		least = lanes.Min(d.floats[i], least)
		counted += lanes.Count(v > 0)
	}
	d.out[n] = lanes.Bits(lanes.Least(least))
	return lanes.Sum(total) + counted*100000
}

//lanes:kernel
func lookups(d *data, n int) {
	for i := range lanes.Range(n) {
		v := d.ints[i]
		sum := d.small[v&15] + d.medium[v&31]*3 + d.large[v&63]*5 + d.huge[v&255]*7
		if v&2 == 0 {
			first, second := lanes.Pair(d.huge[:], v&127)
			four := lanes.Quad(d.huge[3:], v&63)
			sum += first - 2*second + four[0] + 3*four[1] + 5*four[2] + 9*four[3]
		}
		lanes.Prefetch(d.ints, i)
		sum += lanes.Fours(d.huge[:], 8, i) * 11
		sum += lanes.Near(d.huge[:], int(d.rising[int(i)]), d.rising[i])
		d.out[i] = sum + lanes.Bits(d.points[v&7].dot(d.points[d.limit]))
	}
}

//lanes:kernel
func packing(d *data, n int) int {
	var to, from lanes.Cursor
	for i := range lanes.Range(n) {
		if d.ints[i] > 0 {
			d.out[to] = d.ints[i] + d.huge[from]
			to++
			from++
		}
	}
	for i := range lanes.Range(lanes.Most) {
		d.out[i+lanes.Index(to)] = 0
	}
	d.out[int(to)+1] = int32(n)
	return int(to)
}

// crowded keeps more values alive than any set has registers.
//
//lanes:kernel
func crowded(d *data, n int) {
	for i := range lanes.Range(n) {
		var kept [3][4][4]int32
		v := d.ints[i]
		for a := range kept {
			for b := range 4 {
				for c := range 4 {
					v = v*5 + int32(a+b)
					kept[a][b][c] = v
				}
			}
		}
		for round := 0; round < 10; round++ {
			if round == d.limit {
				break
			}
			for a := range kept {
				for b := range 4 {
					for c := range 4 {
						v = v>>1 ^ kept[2-a][c][b]
						if v > 0 {
							kept[a][b][c] += v
						}
					}
				}
			}
		}
		d.out[i] = v
	}
}

// aliased reads for all lanes an element that it also stores to.
//
//lanes:kernel
func aliased(d *data, n int) {
	for range n {
		first := d.small[0]
		for i := range lanes.Padded(lanes.Most) {
			d.small[i] = first*3 + int32(i)
		}
	}
	d.out[0] = d.small[5]
}

// together assigns to several things at once.
//
//lanes:kernel
func together(d *data, n int) int {
	at, other := 0, 1
	for k := range n {
		at, d.out[at] = k+1, d.ints[k]
		d.limit, d.small[d.limit] = k&15, 7
		other, at = at, other
		at, other = other, at+other&3
	}
	for i := range lanes.Range(n) {
		a, b, p := d.ints[i], d.out[i]+d.small[int32(i)&15], point{d.floats[i], 2}
		for range 5 {
			if a > b {
				a, b, p = b, a-b, point{p.y, p.x}
			} else {
				p.x, p.y = p.y+1, p.x
			}
		}
		d.out[i] = a ^ b*3 ^ lanes.Bits(p.x-2*p.y)
	}
	return at*1000 + other
}

func split(v int32, mode int) (low, high int32, negative bool) {
	if low = v & 0xff; mode == 0 {
		return
	}
	for k := range 3 {
		if k == mode {
			return high, low + int32(k), v < 0
		}
		high += v >> k
	}
	if v > 0 {
		low, negative = high, true
	}
	return low, -high, negative
}

// control leaves loops and functions early, also under a mask.
//
//lanes:kernel
func control(d *data, n int) int {
	steps := 0
	for i := range lanes.Range(n) {
		v := d.ints[i]
		if d.floats[i] > -20 {
			low, high, negative := split(v, d.limit)
			if v = low - 2*high; negative != d.inverted {
				for k := 0; k < 9; k++ {
					if k&1 == 0 && k > d.limit {
						continue
					}
					v += d.huge[v&255] >> k
					steps += lanes.Count(v&4 == 0)
				}
			}
		} else if d.inverted {
			v = min(v, int32(max(n, 9)-min(d.limit, 2)*3))
		}
		d.out[i] = v
	}
	if n > 40 && d.limit != 1 {
		return -steps
	}
	return steps
}

// unusual computes with numbers that are not finite, or nearly zero.
//
//lanes:kernel
func unusual(d *data, n int) {
	for i := range lanes.Range(n) {
		a, b := lanes.Float(d.ints[i]&^0x7ffffe|d.ints[i]<<1&0x7f000000), lanes.Float(d.ints[i]<<23)
		tests := [6]bool{a < b, a <= b, a == b, a != b, a >= b, !(a > b)}
		var bits int32
		for k := range 3 {
			bits = bits<<2 | lanes.Select(tests[2*k], int32(1), 0) | lanes.Select(tests[2*k+1], int32(2), 0)
		}
		d.out[i] = bits + lanes.Bits(lanes.Min(lanes.Max(a*b, lanes.Floor(b)), 1e30)) + lanes.Bits(lanes.Max(lanes.Sqrt(a)/b, -1))
	}
}
