// Package lanes is the vocabulary of kernels: plain Go functions that lanegen compiles to AVX-512,
// AVX2 and portable Go. A kernel reads as a loop over single values, and runs on 16, 8 or 1 at a time.
//
// Kernels live in files named *_lanes.go with the build tag "lanes". There, every function marked
// //lanes:kernel is an entry point, and every other function is inlined where it is called.
// The rest of the package calls an entry point by its own name. Argument types go in ordinary files.
// A kernel may also call the functions in another package's *_lanes.go files. The variables that
// those read must be exported, and never change.
//
//   - float32, int32 and uint32 values, and comparisons of them, have one value a lane.
//   - int values, pointers and slices have one value for all lanes. A kernel's parameters are of
//     these types, or single numbers, and its result, if it has one, is an int. Structs and arrays
//     of lane values work as locals. A loop of up to four constant steps is unrolled.
//   - The type of an index says how memory is reached: an int reads one element for all lanes,
//     an Index reaches neighbouring elements, an int32 or uint32 gathers one element a lane,
//     and a Cursor packs or unpacks the lanes that are active. Lane elements are four bytes wide.
//     A value that is stored at an int index must be the same in every lane.
//     Gathers are slow, except from arrays of exactly 16, 32 or (on AVX-512) 64 elements.
//     In them, lanes that are not active read at index 0.
//   - An if on lane values masks the assignments and stores in its body, and skips the body when
//     no lane wants it. There an int can only add a Count, and nothing is stored at an int index.
//     Loops, break, continue and return must not depend on lane values.
//   - Arithmetic is exact IEEE 754, never fused. min and max are for integers: use Min and Max on floats.
//     Clamp a float before converting it to int32, and keep a uint32 below 2³¹ to convert it to a float.
//     There is no integer division and no switch, and && and || evaluate both sides.
//
// Assembly checks no bounds, so indexes must be right by construction. With the build tag "lanes",
// kernels run as they are written, with Go's checks.
// No result may depend on the number of lanes.
package lanes

import (
	"iter"
	"math"
	"unsafe"
)

// Most is the greatest number of lanes.
const Most = 16

// Index counts the elements of a loop. Each lane has the next one, so it takes offsets and no other arithmetic.
type Index int

// Cursor is a place in a packed list. Storing at it appends the active lanes, loading from it hands
// one element to each active lane, and ++ moves it past them. Both may touch Most elements after it.
type Cursor int

// Word is a type with one value a lane.
type Word interface{ ~float32 | ~int32 | ~uint32 }

// Range loops over exactly n elements. Reach memory only at the Index plus an offset, or by gathers.
func Range(n int) iter.Seq[Index] {
	return func(yield func(Index) bool) {
		for i := range Index(n) {
			if !yield(i) {
				return
			}
		}
	}
}

// Padded is a cheaper Range that may run on to the next multiple of Most. With the build tag
// "lanes" it always does, so that Go checks those indexes too.
func Padded(n int) iter.Seq[Index] { return Range((n + Most - 1) / Most * Most) }

// Select returns a where pick holds, and b elsewhere.
func Select[T Word](pick bool, a, b T) T {
	if pick {
		return a
	}
	return b
}

// Min returns the lesser value, or b if either is NaN.
func Min(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

// Max returns the greater value, or b if either is NaN.
func Max(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

// Abs clears the sign.
func Abs(v float32) float32 { return Float(Bits(v) & math.MaxInt32) }

// Sqrt returns the square root.
func Sqrt(v float32) float32 { return float32(math.Sqrt(float64(v))) }

// Floor rounds down. Unlike math.Floor, it makes no call on any CPU.
func Floor(v float32) float32 {
	if !(v > -1<<23 && v < 1<<23) || v == 0 {
		return v
	}
	whole := float32(int32(v))
	if whole > v {
		whole--
	}
	return whole
}

// Round returns the nearest integer, with ties to even. If that does not fit, it returns the least, as amd64 does.
func Round(v float32) int32 {
	if Abs(v) < 1<<31 {
		return int32(math.Float64bits(float64(v) + 3<<51))
	}
	return math.MinInt32
}

// Bits returns a float's representation.
func Bits(v float32) int32 { return int32(math.Float32bits(v)) }

// Float is the inverse of Bits.
func Float(bits int32) float32 { return math.Float32frombits(uint32(bits)) }

// Sum adds up the lanes, wrapping at 32 bits. Use it once, on a total kept through a loop.
func Sum(v int32) int { return int(v) }

// Least returns the least of the lanes, in every lane. Use it once, on a Min kept through a loop.
func Least(v float32) float32 { return v }

// Count returns the number of active lanes in which a condition holds.
func Count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// Rank counts the active lanes, up to and including this one, in which a condition holds.
// Added to a running Count, it numbers the elements of a loop.
func Rank(holds bool) int32 { return int32(Count(holds)) }

// Pair gathers table[i] and table[i+1], for little more than the cost of one.
func Pair[T Word](table []T, i int32) (first, second T) { return table[i], table[i+1] }

// Quad gathers four neighbouring elements, likewise.
func Quad[T Word](table []T, i int32) [4]T { return [4]T(table[i:]) }

// Near is a fast gather for indexes that rise by 0 or 1 from each lane to the next.
// first is the index in the first lane, and Most elements from there on may be read.
func Near[T Word](table []T, first int, i int32) T {
	_ = first
	return table[i]
}

// Prefetch asks for the cache line of table[i], which need not exist. It changes no result.
func Prefetch[T Word](table []T, i Index) { _, _ = table, i }

// Fours reads runs of four elements that lie stride apart. i must count from a multiple of four,
// and Most elements are read even in the last step of a Range.
func Fours[T Word](table []T, stride int, i Index) T { return table[int(i)>>2*stride+int(i)&3] }

// SubBytes subtracts each of four bytes on its own, wrapping.
func SubBytes(a, b uint32) uint32 {
	const high = 0x80808080
	return ((a | high) - (b &^ high)) ^ ((a ^ ^b) & high)
}

// MulHalves multiplies each 16-bit half on its own, wrapping. It is twice as fast as a 32-bit product.
func MulHalves(a, b uint32) uint32 { return a*b&0xffff | (a>>16)*(b>>16)<<16 }

// MaxHalves takes the greater of each signed 16-bit half on its own.
func MaxHalves(a, b int32) int32 { return max(a, b)&^0xffff | int32(uint16(max(int16(a), int16(b)))) }

// Words views RGBA bytes as one word a pixel, with red lowest. It is for the callers of kernels,
// and assumes a little-endian CPU.
func Words(pix []byte) []uint32 {
	return unsafe.Slice((*uint32)(unsafe.Pointer(unsafe.SliceData(pix))), len(pix)/4)
}
