package pthread

// Thread-specific data. A key is an index, and its generation tells a thread's value from one that was
// left behind under a deleted key. Values are atomic because Go callers share the main thread.

import (
	"sync/atomic"
	"time"
	"unsafe"

	"cxgo-rs/runtime-go/libc"
)

const maxKeys, destructorRounds = 1024, 4

// keyGeneration is one use of a key, from its creation to its deletion.
type keyGeneration struct {
	number     uint64
	destructor func(uintptr)
	globals    unsafe.Pointer // the instance that the destructor belongs to
	hasValues  atomic.Bool    // until then a read needs no identity
	destroying atomic.Int32   // calls of the destructor that are under way
}

type specific struct {
	generation atomic.Uint64
	value      atomic.Uintptr
}

var (
	keys        [maxKeys]atomic.Pointer[keyGeneration]
	generations atomic.Uint64
)

func generationOf(key uint32) *keyGeneration {
	if key >= maxKeys {
		return nil
	}
	return keys[key].Load()
}

// KeyCreate makes a key. Unless destructor is nil, it receives each ending thread's value.
func KeyCreate(key *uint32, destructor func(uintptr)) int32 {
	generation := &keyGeneration{number: generations.Add(1), destructor: destructor, globals: libc.Globals()}
	for i := range keys {
		if keys[i].CompareAndSwap(nil, generation) {
			*key = uint32(i)
			return 0
		}
	}
	return libc.EAGAIN
}

// KeyDelete frees a key and runs no destructor.
func KeyDelete(key uint32) int32 {
	generation := generationOf(key)
	if generation == nil || !keys[key].CompareAndSwap(generation, nil) {
		return libc.EINVAL
	}
	// A library's host cannot know when the destructors of its ended goroutines run, and may free their
	// data next. The wait is bounded because the caller may be such a destructor, or block one.
	const patience = 100
	for i := 0; i < patience && !libc.Started() && generation.destroying.Load() > 0; i++ {
		time.Sleep(time.Millisecond)
	}
	return 0
}

// GetSpecific returns the calling thread's value for key.
func GetSpecific(key uint32) uintptr {
	generation := generationOf(key)
	if generation == nil || !generation.hasValues.Load() {
		return 0
	}
	t := current()
	values := t.specifics.Load()
	if values == nil && generation.destructor != nil && t.lacksFinalizer {
		libc.CurrentIdentity().AwaitReaper()
	}
	if values == nil || values[key].generation.Load() != generation.number {
		return 0
	}
	return values[key].value.Load()
}

// SetSpecific sets the calling thread's value for key.
func SetSpecific(key uint32, value uintptr) int32 {
	generation, t := generationOf(key), current()
	if generation == nil {
		return libc.EINVAL
	}
	if t.specifics.Load() == nil {
		t.specifics.CompareAndSwap(nil, new([maxKeys]specific))
	}
	if !generation.hasValues.Load() {
		generation.hasValues.Store(true)
	}
	if t.lacksFinalizer && generation.destructor != nil && value != 0 {
		t.cleanUpAfterGoroutine()
	}
	slot := &t.specifics.Load()[key]
	slot.value.Store(value)
	slot.generation.Store(generation.number)
	return 0
}

// destroySpecifics repeats while destructors may have set values again.
func (t *thread) destroySpecifics() {
	values := t.specifics.Load()
	for round, again := 0, values != nil; again && round < destructorRounds; round++ {
		again = false
		for key := range uint32(maxKeys) {
			if generation := generationOf(key); generation != nil && generation.destructor != nil && GetSpecific(key) != 0 {
				generation.destroy(key, values[key].value.Swap(0))
				again = true
			}
		}
	}
}

func (g *keyGeneration) destroy(key uint32, value uintptr) {
	g.destroying.Add(1)
	defer g.destroying.Add(-1)
	if generationOf(key) == g {
		libc.CurrentThread().SetGlobals(g.globals)
		g.destructor(value)
	}
}
