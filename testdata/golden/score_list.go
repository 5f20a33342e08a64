package main

import (
	"program/cxrt/libc"
	"program/cxrt/stdio"
)

const INITIAL_CAPACITY = 2

// A growable list of scores.
type score_list struct {
	Items []int32
}

// Appends value, growing the list when it is full.
func list_push(list *score_list, value int) {
	list.Items = append(list.Items, int32(value))
}

func list_contains(list *score_list, value int32) bool {
	for i := range list.Items {
		if list.Items[i] == value {
			return true
		}
	}
	return false
}

func report(title string, list *score_list) {
	shares := make([]float64, len(list.Items))
	for i := range list.Items {
		shares[i] = float64(list.Items[i]) / 100.0
	}
	if !list_contains(list, 0) {
		stdio.Printf("%s: %.2f\n", title, shares[0]) // the first share leads
	}
}

func run() int32 {
	var list score_list
	for score := 35; score > 0; score -= 10 {
		list_push(&list, score)
	}
	report("leader", &list)
	return 0
}

func main() {
	libc.Start()
	libc.Exit(run())
}
