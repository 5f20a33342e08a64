package pthread

// Thread-specific data. A key is an index, and its generation tells a thread's value from one that was
// left behind under a deleted key. Values are atomic because Go callers share the main thread.

import (
	"sync/atomic"

	"cxgo-rs/runtime-go/libc"
)

const maxKeys, destructorRounds = 1024, 4

// keyGeneration is one use of a key, from its creation to its deletion.
type keyGeneration struct {
	number     uint64
	destructor func(uintptr)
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
	generation := &keyGeneration{generations.Add(1), destructor}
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
	return failIf(key >= maxKeys || keys[key].Swap(nil) == nil, libc.EINVAL)
}

// GetSpecific returns the calling thread's value for key.
func GetSpecific(key uint32) uintptr {
	generation, values := generationOf(key), current().specifics.Load()
	if generation == nil || values == nil || values[key].generation.Load() != generation.number {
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
				generation.destructor(values[key].value.Swap(0))
				again = true
			}
		}
	}
}
