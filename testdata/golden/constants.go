// Constants keep the names and the spelling that they were written with.

package main

import (
	"fmt"
	"math"

	"program/cxrt/libc"
	"program/cxrt/std"
	"program/cxrt/stdio"
)

// Sizes
const (
	ROWS       = 3
	COLUMNS    = ROWS + 1 // one spare
	NEVER_USED = 0x40
)

const (
	NAME        = "grid"
	VERSION     = "1.2"
	UNUSED_TEXT = "spare"
)

// A comment below a macro is about that macro.
const SCALE = 2.5

const FIRST_LETTER = 'a'

// ON_ERROR: leaves the function

type mode uint32

const (
	READ  mode = 1 << 0
	WRITE mode = 1 << 1
	BOTH  mode = READ | WRITE
	MODES mode = BOTH + 1
)

const (
	LOW = FIRST_LETTER + iota
	MIDDLE
	HIGH
)

type grid struct {
	Cells   [ROWS][COLUMNS]int32
	By_mode [MODES]int32
	Name    [std.NAME_MAX + 1]byte
}

var main_g grid
var main_primes = [3]int16{2, 3, 5}

func run() int32 {
	main_g.Cells[ROWS-1][COLUMNS-1] = math.MaxInt32
	main_g.By_mode[BOTH] = HIGH
	fmt.Fprintf(stdio.Stdout, "%s %d %d\n", NAME, main_g.Cells[2][3], main_g.By_mode[3])
	fmt.Fprintf(stdio.Stdout, NAME+" "+VERSION+" has %d\n", int32(len(libc.Opaque(VERSION))-4))
	stdio.Printf("%.17g %g %ld\n", float64(math.Pi)*SCALE, std.DBL_EPSILON, int64(math.MinInt64))
	flags := std.O_WRONLY | std.O_CREAT
	*libc.Errno() = std.ENOENT
	arg := libc.BoolToInt(stdio.Getchar() == std.EOF)
	fmt.Fprintf(stdio.Stdout, "%d %d %d\n", flags, libc.BoolToInt(*libc.Errno() == std.ENOENT), arg)
	for i := range main_primes {
		stdio.Printf("%d\n", main_primes[i])
	}
	return 0
}

func main() {
	libc.Start()
	libc.Exit(run())
}
