package main

import (
	"unsafe"

	"program/cxrt/libc"
	"program/cxrt/stdio"
)

type stack[T any] struct {
	Items []T
	Count int32
}

func push[T any](s *stack[T], item T) {
	s.Items = libc.Resize(s.Items, s.Count+1)
	s.Items[s.Count] = item
	s.Count++
}

func pop[T any](s *stack[T]) T {
	s.Count--
	return s.Items[s.Count]
}

type kind uint32

const (
	NUMBER kind = iota
	WORD
)

type token_as struct {
	_      libc.Union
	Number float64
	Word   []byte
}

type token struct {
	Kind kind
	As   token_as
}

var _ = libc.SizeInC[token](16)

func print_token(t *token) {
	if t.Kind == NUMBER {
		stdio.Printf("%g\n", t.As.Number)
	} else {
		stdio.Printf("%s\n", t.As.Word)
	}
}

type line struct {
	Number int32
}

const sizeof_line = 4

var _ = libc.SizeInC[line](sizeof_line)

func (r *line) Text() []byte {
	return libc.TailOf[byte](r)
}

func (r *line) NewWithTail(value uint64) *line {
	return libc.NewWithTail[line, byte](value, 4, 1)
}

func new_line(number int32, text string) *line {
	line := libc.Allocate[*line](uint64(sizeof_line + len(text) + 1))
	line.Number = number
	libc.Strcpy(line.Text(), text)
	return line
}

type link struct {
	Next *link
}

type task struct {
	Name string
	Link link
}

func task_of(link *link) *task {
	return libc.Owner[task](link, unsafe.Offsetof(task{}.Link))
}

func run() int32 {
	half := token{NUMBER, token_as{Number: 0.5}}
	word := token{WORD, token_as{Word: libc.Bytes("word\x00")}}
	var tokens stack[*token]
	push(&tokens, &half)
	push(&tokens, &word)
	var lines stack[*line]
	push(&lines, new_line(1, "first"))
	for tokens.Count > 0 {
		print_token(pop(&tokens))
	}

	line := pop(&lines)
	task := task{Name: "task"}
	stdio.Printf("%d %s %s\n", line.Number, line.Text(), task_of(&task.Link).Name)
	return 0
}

func main() {
	libc.Start()
	libc.Exit(run())
}
