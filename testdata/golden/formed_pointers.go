// Go's own operators form a pointer where its element is proved to exist, and a helper does elsewhere.

package main

import (
	"fmt"

	"program/cxrt/libc"
	"program/cxrt/stdio"
)

type item struct {
	Key   int32
	Value int32
}

type record struct {
	First  [2]int16
	Second [2]int16
}

func show(number *int32, is_wanted bool) {
	if is_wanted {
		stdio.Printf("%d\n", *number)
	}
}

func increment(number *int32) {
	*number++
}

func skip_blanks(text []byte) []byte {
	for text[0] == ' ' {
		text = text[1:] // it has just been read
	}
	return text
}

func skip_prefix(text []byte) []byte {
	return libc.Skip(text, 4)
}

func visit(items []item, count int, optional *item) {
	show(&libc.OrGuard(optional).Value, optional != nil)
	if optional != nil {
		show(&optional.Value, true)
	}
	increment(&items[count-1].Value) // the callee reads it at once
	show(&libc.ElemOrGuard(items, count).Value, false)
}

func first_two(numbers []int16) int {
	return int(numbers[0]) + int(numbers[1])
}

func total(numbers []int16, count int) int32 {
	var sum int32
	for i := range count {
		sum += int32(numbers[i])
	}
	return sum
}

func run() int32 {
	items := [2]item{{1, 10}, {2, 20}}
	grid := [2][2]int16{{1, 2}, {3, 4}}
	record := record{[2]int16{5, 6}, [2]int16{7, 8}}
	visit(items[:], 2, nil)
	visit(items[:], 2, &items[1])
	stdio.Puts(skip_prefix(skip_blanks(libc.Bytes("  key=value\x00"))))
	for row := range 2 {
		stdio.Printf("%d\n", first_two(grid[row][:]))
	}
	fmt.Fprintf(stdio.Stdout, "%d %d\n", total(libc.Reslice[int16](grid[:]), 4),
		total(libc.Widen(record.First[:], 0, 2), 4))
	return 0
}

func main() {
	libc.Start()
	libc.Exit(run())
}
