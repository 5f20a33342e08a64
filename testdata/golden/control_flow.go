package main

import (
	"program/cxrt/libc"
	"program/cxrt/stdio"
)

type verdict uint32

const (
	SMALL verdict = iota
	EVEN
	ODD
)

func judge(n uint32) verdict {
	switch n {
	case 0, 1:
		return SMALL
	default:
		if n%2 != 0 {
			return ODD
		}
		return EVEN
	}
}

// Counts the steps that take n to 1.
func collatz(n uint32) int32 {
	var steps int32
	for {
		if judge(n) == EVEN {
			n /= 2
		} else {
			n = 3*n + 1
		}
		steps++
		if n == 1 {
			break
		}
	}
	return steps
}

func run() int32 {
	var longest int32
	for n := uint32(2); n < 100; n++ {
		steps := collatz(n)
		if steps <= longest {
			continue
		}
		longest = steps
		stdio.Printf("%u takes %d\n", n, steps)
		if steps > 100 {
			return 0
		}
	}
	stdio.Puts("none is long")
	return 0
}

func main() {
	libc.Start()
	libc.Exit(run())
}
