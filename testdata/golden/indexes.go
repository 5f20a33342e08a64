// Which local cursors become indexes. Those of the `keeps_` functions must stay cursors.

package main

import (
	"fmt"

	"program/cxrt/libc"
	"program/cxrt/stdio"
)

type text struct {
	Bytes  []byte
	Length int
}

type stack struct {
	Items [4]int32
}

var table = [4]int32{1, 2, 3, 4}

func in_argument(values []int32, count int) int32 {
	valuesPos := 0
	var sum int32
	end := valuesPos + count
	for ; valuesPos < end; valuesPos += 2 {
		sum += values[valuesPos]
	}
	return sum
}

func in_global_array() int32 {
	p := 4
	var digits int32
	for p > 0 {
		p--
		digits = digits*10 + table[p]
	}
	return digits
}

func in_member_array(s *stack, depth int) int32 {
	top := depth
	top--
	return s.Items[top] + s.Items[top-1]
}

func reverse(t *text) {
	left := 0
	right := t.Length - 1
	for left < right {
		held := t.Bytes[left]
		t.Bytes[left] = t.Bytes[right]
		left++
		t.Bytes[right] = held
		right--
	}
}

func after_setting_again(first, second []byte) int {
	word := first
	p := 2
	sum := int(int8(word[p-1]))
	word = second
	p = 2
	return sum + int(int8(word[p-1]))
}

func of_a_choice(text []byte, is_long bool) int32 {
	middle := 1
	end := 3
	var choicePos int
	if is_long {
		choicePos = end
	} else {
		choicePos = middle
	}
	p := choicePos - 1
	return int32(p)
}

func step_back(p []byte, pPos int) int {
	pPos--
	return pPos
}

func keeps_addressed(text []byte) int {
	p := 2
	p = step_back(text, p)
	return int(int8(text[p]))
}

var again [1]libc.JmpBuf

func keeps_with_setjmp(text []byte) int {
	var jump libc.Jump
	var result int
	var p libc.Cursor[byte]
	jump.Run(func() {
		switch jump.Site {
		case 1:
			goto resume
		}
		p = libc.CursorAt(text, 2)
		jump.Set(&again[0], 1)
	resume:
		if jump.Value == 0 {
			libc.Longjmp(&again[0], 1)
		}
		result = int(int8(*p.At(-1)))
		return
	})
	return result
}

func keeps_two_bases(first, second []byte, which bool) int {
	p, pPos := first, 2
	if which {
		p, pPos = second, 2
	}
	return int(int8(p[pPos-1]))
}

func bytes_of(t *text) []byte {
	return t.Bytes
}

func keeps_base_from_call(t *text) int32 {
	p, pPos := bytes_of(t), 2
	return int32(int8(p[pPos-1]))
}

func replace(t *text, with []byte) int {
	t.Bytes = with
	return 1
}

func keeps_changed_base(t *text, other []byte) int32 {
	p, pPos := t.Bytes, 2
	replace(t, other)
	return int32(int8(p[pPos-1]))
}

func keeps_unsequenced_change(t *text, other []byte) {
	p, pPos := t.Bytes, 2
	p[pPos-1] = byte('0' + replace(t, other))
}

func keeps_tested_for_null(text []byte, is_set bool) int {
	var p []byte
	var pPos int
	if is_set {
		p, pPos = text, 2
	}
	if p != nil {
		return int(int8(p[pPos-1]))
	}
	return '-'
}

func run() int32 {
	abc := [4]byte{'a', 'b', 'c'}
	xyz := [4]byte{'x', 'y', 'z'}
	t := text{abc[:], 3}
	s := stack{[4]int32{5, 6, 7, 8}}
	reverse(&t)
	stdio.Printf("%d %d %d %s\n", in_argument(table[:], 4), in_global_array(),
		in_member_array(&s, 3), abc[:])
	fmt.Fprintf(stdio.Stdout, "%d %d %d\n", after_setting_again(abc[:], xyz[:]),
		of_a_choice(abc[:], false), of_a_choice(abc[:], true))
	stdio.Printf("%c%c%c", keeps_addressed(abc[:]), keeps_with_setjmp(abc[:]),
		keeps_two_bases(abc[:], xyz[:], true))
	stdio.Putchar(keeps_base_from_call(&t))
	stdio.Putchar(keeps_changed_base(&t, xyz[:]))
	keeps_unsequenced_change(&t, abc[:])
	stdio.Printf(" %s %s %c%c\n", abc[:], xyz[:], keeps_tested_for_null(abc[:], false),
		keeps_tested_for_null(abc[:], true))
	return 0
}

func main() {
	libc.Start()
	libc.Exit(run())
}
