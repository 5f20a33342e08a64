package guest

// Raw pointers cannot point into Go's heap, so they are lent a copy.

import (
	"bytes"
	"sync"
	"unsafe"

	"cxgo-rs/runtime-go/libc"
)

// Term says how long the library may use what it is lent.
type Term int

const (
	// Brief is until the call returns.
	Brief Term = iota
	// Kept is until a sweep finds that nothing points to it.
	Kept
	// Lasting is for ever: the library may keep it where a sweep cannot look.
	Lasting
	// Given is until the library frees it.
	Given
)

type block struct{ start unsafe.Pointer }

func (b block) End() { libc.Free(b.start) }

// register ends a loan when its term is over.
func (t Term) register(start unsafe.Pointer, size uintptr, loan libc.Loan) {
	switch t {
	case Brief:
		thread := libc.CurrentThread()
		thread.Borrowed = append(thread.Borrowed, loan)
	case Kept:
		kept.add(uintptr(start), size, loan)
	case Lasting:
		lasting.Store(uintptr(start), loan)
	}
}

// lasting holds loans by their address, and the copies of texts by their text.
var lasting sync.Map

func memoryOf[T any](elements []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(elements))), uintptr(len(elements))*unsafe.Sizeof(elements[0]))
}

func copyOf[T any](elements []T) (start unsafe.Pointer, size uintptr) {
	size = uintptr(len(elements)+1) * unsafe.Sizeof(elements[0])
	start = allocate(size)
	copy(unsafe.Slice((*byte)(start), size), memoryOf(elements))
	return start, size
}

// Lend returns the elements outside Go's heap, where they may be already. A copy ends in a zero element.
func Lend[T any](term Term, elements []T) *T {
	first := unsafe.SliceData(elements)
	if first == nil || len(elements) > 0 && term != Given && !libc.IsOnGoHeap(unsafe.Pointer(first)) {
		return first
	}
	start, size := copyOf(elements)
	term.register(start, size, block{start})
	return (*T)(start)
}

// LendValue returns a copy of value outside Go's heap.
func LendValue[T any](term Term, value T) *T {
	start, size := copyOf(unsafe.Slice(&value, 1))
	term.register(start, size, block{start})
	return (*T)(start)
}

// LendText returns a C string outside Go's heap.
func LendText(term Term, text string) *byte {
	if isNullText(text) {
		return nil
	}
	if term == Lasting {
		if known, ok := lasting.Load(text); ok {
			return known.(*byte)
		}
	}
	start, size := copyOf(libc.Bytes(text))
	if term == Lasting {
		lasting.Store(unsafe.String((*byte)(start), len(text)), (*byte)(start))
	} else {
		term.register(start, size, block{start})
	}
	return (*byte)(start)
}

// CopyBack brings what the library wrote at lent to the elements that it is a copy of.
// Unchanged ones are not written, since other goroutines may be reading them.
func CopyBack[T any](elements []T, lent *T) {
	if len(elements) > 0 && lent != &elements[0] {
		if own, other := memoryOf(elements), memoryOf(unsafe.Slice(lent, len(elements))); !bytes.Equal(own, other) {
			copy(own, other)
		}
	}
}

// held is an object of Go's that only raw memory may refer to.
type held struct{ object unsafe.Pointer }

func (held) End() {}

// Hold keeps a closure or a box alive for the term.
func Hold[T any](term Term, reference T) T {
	if start := libc.Address(reference); libc.IsOnGoHeap(start) {
		term.register(start, 0, held{start})
	}
	return reference
}

// Arguments prepares variadic arguments, which the library may read as words.
func Arguments(term Term, arguments []any) []any {
	prepared := make([]any, len(arguments))
	for i, argument := range arguments {
		switch value := argument.(type) {
		case string:
			argument = LendText(term, value)
		case []byte:
			if argument = (*byte)(nil); value != nil {
				argument = LendText(term, unsafe.String(unsafe.SliceData(value), len(value)))
			}
		case bool:
			argument = libc.BoolToInt(value)
		case *int32:
			argument = lendVariable(term, value)
		case *uint32:
			argument = lendVariable(term, value)
		case *int64:
			argument = lendVariable(term, value)
		case *uint64:
			argument = lendVariable(term, value)
		case *float64:
			argument = lendVariable(term, value)
		default:
			checkArgument(argument)
		}
		prepared[i] = argument
	}
	return prepared
}

type variable[T any] struct{ own, lent *T }

func (v variable[T]) End() { CopyBack(unsafe.Slice(v.own, 1), v.lent) }

func lendVariable[T any](term Term, own *T) *T {
	if own == nil {
		return nil
	}
	var loan variable[T]
	// The copy back has to come before the copy is freed.
	Brief.register(nil, 0, &loan)
	loan = variable[T]{own, LendValue(term, *own)}
	return loan.lent
}
