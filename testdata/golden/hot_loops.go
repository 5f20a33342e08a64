package main

import (
	"program/cxrt/libc"
	"program/cxrt/stdio"
)

const (
	PUSH = iota
	ADD
	SKIP
	HALT = 5
)

func interpret(code []byte) int32 {
	var total, last, steps int32
fetch:
	steps++
	next := code[0]
	code = code[1:]
	switch next {
	case 0:
		goto push
	case 1:
		goto add
	case 2, 3:
		goto skip
	case 5:
		goto halt
	default:
		panic("goto to an address that is no label")
	}
push:
	last = int32(code[0])
	code = code[1:]
	goto fetch
add:
	total += last
	goto fetch
skip:
	code = libc.Skip(code, 1)
	goto fetch
halt:
	return total*100 + steps
}

func stir(rounds int) uint32 {
	state0 := uint32(1)
	state1 := uint32(2)
	var state2 uint32
	for range rounds {
		state0 += state1
		state1 ^= state2 + 7
		state2 -= state0
	}
	return state2
}

func multiply(n int, a, b, c [][2]float64) {
	for i := range n {
		for j := range n {
			c[i][j] = 0
			sum := c[i][j]
			for k := range n {
				sum += float64(a[i][k] * b[k][j])
				c[i][j] = sum
			}
		}
	}
}

func run() int32 {
	code := [7]byte{PUSH, 4, ADD, 3, ADD, ADD, HALT}
	a := [2][2]float64{{1, 2}, {3, 4}}
	var c [2][2]float64
	multiply(2, a[:], a[:], c[:])
	stdio.Printf("%d %u %g\n", interpret(code[:]), stir(9), c[1][0])
	return 0
}

func main() {
	libc.Start()
	libc.Exit(run())
}
