// Function-like macros become functions where a call does the same.

package main

import (
	"fmt"

	"program/cxrt/libc"
	"program/cxrt/stdio"
)

type range_ struct {
	First int32
	Last  int32
}

// Rotates to the left.
func ROTATE(x uint32, n int) uint32 {
	return x<<(n&31) | x>>((32-n)&31)
}

func SQUARE(x int32) int32 {
	return x * x
}

func SQUARE_double(x float64) float64 {
	return float64(x * x)
}

func IS_DIGIT(c byte) bool {
	return c >= '0' && c <= '9'
}

func LENGTH(r *range_) int32 {
	return r.Last - r.First + 1
}

func AT(row, column int) int {
	return row*4 + column
}

var next_count int32

func next() int32 {
	next_count++
	return next_count
}

func run() int32 {
	bits := uint32(0x80000001)
	side := 1.5
	range2 := range_{3, 7}
	var nothing *range_
	cells := make([]int32, 8)
	for row := range 2 {
		for column := range 4 {
			cells[AT(row, column)] = SQUARE(int32(row + column))
		}
	}
	stdio.Printf("%u %g %d\n", ROTATE(bits, 4), SQUARE_double(side), SQUARE(SQUARE(cells[7])))
	for c := libc.Bytes("a1\x00"); c[0] != 0; c = c[1:] {
		stdio.Printf("%d\n", libc.BoolToInt(IS_DIGIT(c[0])))
	}
	fmt.Fprintf(stdio.Stdout, "%d %d\n", LENGTH(&range2), max(range2.First, cells[6]))

	// These stay expanded: one argument has a side effect, and one must not be evaluated.
	product := next() * next()
	choice := int32(-1)
	if nothing != nil {
		choice = nothing.First + 1
	}
	fmt.Fprintf(stdio.Stdout, "%d %d\n", product, choice)
	return 0
}

func main() {
	libc.Start()
	libc.Exit(run())
}
