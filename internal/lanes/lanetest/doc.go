// Package lanetest holds kernels that use every part of the language, so that its tests can hold
// each instruction set against the source.
package lanetest

//go:generate go run ../lanegen

// data is the input and output of every test kernel.
type data struct {
	ints     []int32
	floats   []float32
	out      []int32
	small    [16]int32
	medium   [32]int32
	large    [64]int32
	huge     [256]int32
	points   [8]point
	rising   []int32
	limit    int
	inverted bool
}

type point struct{ x, y float32 }
