package libc

import "unsafe"

// Word is a pointer to T that the collector must not look at, because it may
// hold any integer. When it is an address, that lies outside the Go heap.
//
// Go compiles every method for every T, and those of each type that they name. So none names Cursor.
type Word[T any] uintptr

// WordOf returns the address p as a word.
func WordOf[T any](p *T) Word[T] { return Word[T](unsafe.Pointer(p)) }

// Pointer returns the address that a word holds. The check that -race adds would reject one on the
// stack, which must not move while it is a word.
//
//go:nocheckptr
//go:nosplit
func Pointer[W ~uintptr](w W) unsafe.Pointer { return unsafe.Pointer(w) }

// Ptr returns the address that w holds.
//
//go:nocheckptr
func (w Word[T]) Ptr() *T { return (*T)(Pointer(uintptr(w))) }

// Ref is Ptr for a load or a store, and takes no instruction. The result must not
// be kept: the compiler assumes that it is not nil, and rejects it in some copies.
//
//go:nocheckptr
func (w Word[T]) Ref() *T { return (*T)(unsafe.Add(nil, w)) }

// At is Ref for w[i].
//
//go:nocheckptr
func (w Word[T]) At(i int) *T { return (*T)(unsafe.Add(nil, int(w)+i*int(unsafe.Sizeof(*new(T))))) }

// Add returns w + n.
func (w Word[T]) Add(n int) Word[T] { return Word[T](int(w) + n*int(unsafe.Sizeof(*new(T)))) }

// Sub returns w - other, in elements.
func (w Word[T]) Sub(other Word[T]) int { return int(w-other) / int(unsafe.Sizeof(*new(T))) }

// Held is Ptr for a pointer that is kept. Go dies if it finds a number below 4096 in one,
// so such a number becomes an address in a page of its own.
//
//go:nocheckptr
func (w Word[T]) Held() *T {
	if w-1 < smallNumbers-1 {
		w += Word[T](numberPage)
	}
	return (*T)(Pointer(uintptr(w)))
}

// HeldWord undoes Held.
func HeldWord[T any](p *T) Word[T] {
	w := uintptr(unsafe.Pointer(p))
	if isHeld(unsafe.Pointer(p)) {
		w -= numberPage
	}
	return Word[T](w)
}

func isHeld(p unsafe.Pointer) bool { return uintptr(p)-numberPage < smallNumbers }

// Slice returns the elements from w on, as Unbounded does.
func (w Word[T]) Slice() []T { return Unbounded(w.Held()) }
