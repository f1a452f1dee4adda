package fastpng

import "math/bits"

// repeat is a stretch of the stream that starts at a mark and was seen shortly before.
type repeat struct {
	// first and next are the first mark in the stretch and the first after it.
	first, next      int32
	length, distance int32
}

// finder looks for repeats. They matter in flat pictures, whose edges recur from row to row,
// and in tiled ones. In shaded or textured pictures they save next to nothing.
type finder struct {
	seen  [1 << hashBits]int32
	found []repeat
}

const (
	hashBits = 12
	// Past trialMarks, a detailed block must have saved leastSaving bits a mark. Asking for a quarter
	// of that makes shaded frames up to 7% smaller, and two to four times as slow.
	trialMarks, leastSaving = 1024, 8
	// gapCost and repeatCost estimate the bits of a run of zeros, and of a repeat less its distance.
	gapCost, repeatCost = 11, 10
)

// search returns the block's repeats, or none if they are not worth the time.
func (f *finder) search(b *block) []repeat {
	clear(f.seen[:])
	f.found = f.found[:0]
	sparse := b.marks < b.length/128
	saved := 0
	for i := 1; i < b.marks; {
		if !sparse && i > trialMarks && saved < leastSaving*i {
			return nil
		}
		key := b.residual[i]
		if i+1 < b.marks && b.gap(i+1) == 0 {
			key += b.residual[i+1] * 0x01000193
		}
		slot := &f.seen[key*0x9e3779b1>>(32-hashBits)]
		earlier := int(*slot)
		*slot = int32(i)
		if r, gain := match(b, earlier, i); gain > 0 {
			f.found, saved, i = append(f.found, r), saved+gain, int(r.next)
		} else {
			i++
		}
	}
	return f.found
}

// match returns the stretch from mark i that equals the one from an earlier mark, and the bits that it saves.
func match(b *block, earlier, i int) (r repeat, gain int) {
	start, distance := int(b.offset[i]), int(b.offset[i]-b.offset[earlier])
	if earlier == 0 || distance > farthestMatch {
		return r, 0
	}
	end, next := start, i
	for next < b.marks && b.residual[next] == b.residual[earlier] && b.end(next)-start <= longestMatch {
		gain += literalCost(b.residual[next])
		end = b.end(next)
		next, earlier = next+1, earlier+1
		gap, earlierGap := b.gap(next), b.gap(earlier)
		zeros := min(gap, earlierGap, start+longestMatch-end)
		if end += zeros; zeros > 0 && zeros == gap {
			gain += gapCost
		}
		if zeros != gap || zeros != earlierGap {
			break
		}
	}
	if end-start < shortestMatch {
		return r, 0
	}
	return repeat{int32(i), int32(next), int32(end - start), int32(distance)}, gain - repeatCost - bits.Len(uint(distance))
}

// literalCost estimates the bits of a residual: small ones, of either sign, are common and so cheap.
func literalCost(residual uint32) int {
	cost := 6
	for ; residual != 0; residual >>= 8 {
		level := int8(residual)
		cost += 2 * bits.Len8(uint8(max(level, -level)))
	}
	return cost
}
