package libc

// Pseudo-random numbers with glibc's sequences: an additive feedback generator
// for rand and random, and POSIX's 48-bit congruential one for drand48.

import (
	"sync"
	"unsafe"
)

// feedbackShapes are the generators that initstate picks by the size of the state.
var feedbackShapes = [...]struct {
	stateBytes         uint64
	degree, separation int
}{{8, 0, 0}, {32, 7, 3}, {64, 15, 1}, {128, 31, 3}, {256, 63, 1}}

const defaultShape = 3

var (
	randomLock   sync.Mutex
	defaultState [32]int32

	// feedback's table follows a word that saves its shape and position.
	feedback struct {
		saved              *int32
		table              []int32
		shape, front, rear int
	}
)

// lockRandom reports whether it took the lock.
func lockRandom() bool {
	locked := !singleThreaded
	if locked {
		randomLock.Lock()
	}
	if feedback.saved == nil {
		useState(&defaultState[0], defaultShape, 0)
		seedFeedback(1)
	}
	return locked
}

func unlockRandom(locked bool) {
	if locked {
		randomLock.Unlock()
	}
}

// useState switches to another state, and returns the old one.
func useState(state *int32, shape, rear int) *byte {
	old := feedback.saved
	if old != nil {
		*old = int32(feedback.rear*len(feedbackShapes) + feedback.shape)
	}
	length := max(feedbackShapes[shape].degree, 1)
	feedback.saved, feedback.table = state, unsafe.Slice(state, 1+length)[1:]
	feedback.shape, feedback.rear, feedback.front = shape, rear, (rear+feedbackShapes[shape].separation)%length
	*state = int32(rear*len(feedbackShapes) + shape)
	return (*byte)(unsafe.Pointer(old))
}

func seedFeedback(seed uint32) {
	const multiplier, modulus = 16807, 1<<31 - 1
	table, shape := feedback.table, feedbackShapes[feedback.shape]
	table[0] = int32(max(seed, 1))
	for i := 1; i < len(table); i++ {
		table[i] = int32((multiplier*int64(table[i-1])%modulus + modulus) % modulus)
	}
	feedback.front, feedback.rear = shape.separation, 0
	for range 10 * shape.degree {
		nextFeedback()
	}
}

func nextCongruential(state uint32) uint32 { return state*1103515245 + 12345 }

func nextFeedback() int32 {
	table := feedback.table
	if feedback.shape == 0 {
		table[0] = int32(nextCongruential(uint32(table[0])) &^ (1 << 31))
		return table[0]
	}
	sum := table[feedback.front] + table[feedback.rear]
	table[feedback.front] = sum
	if feedback.front++; feedback.front == len(table) {
		feedback.front = 0
	}
	if feedback.rear++; feedback.rear == len(table) {
		feedback.rear = 0
	}
	return int32(uint32(sum) >> 1)
}

// Rand returns a number from 0 to RAND_MAX.
func Rand() int32 {
	locked := lockRandom()
	value := nextFeedback()
	unlockRandom(locked)
	return value
}

// Random shares Rand's sequence.
func Random() int64 { return int64(Rand()) }

// Srand seeds Rand and Random.
func Srand(seed uint32) {
	defer unlockRandom(lockRandom())
	seedFeedback(seed)
}

// Initstate seeds a generator in state, and returns the state that was in use.
func Initstate(seed uint32, state *byte, size uint64) *byte {
	defer unlockRandom(lockRandom())
	for shape := len(feedbackShapes) - 1; shape >= 0; shape-- {
		if size >= feedbackShapes[shape].stateBytes {
			old := useState((*int32)(unsafe.Pointer(state)), shape, 0)
			seedFeedback(seed)
			return old
		}
	}
	SetErrno(EINVAL)
	return nil
}

// Setstate resumes a state from Initstate, and returns the one that was in use.
func Setstate(state *byte) *byte {
	defer unlockRandom(lockRandom())
	saved := (*int32)(unsafe.Pointer(state))
	if saved == feedback.saved {
		return state
	}
	return useState(saved, int(*saved)%len(feedbackShapes), int(*saved)/len(feedbackShapes))
}

// RandR returns a number from 0 to RAND_MAX, with its state in seed.
func RandR(seed *uint32) (value int32) {
	for _, width := range [...]int{11, 10, 10} {
		*seed = nextCongruential(*seed)
		value = value<<width | int32(*seed>>16&(1<<width-1))
	}
	return value
}

const multiplier48, addend48 = 0x5deece66d, 0xb

var rand48 = struct {
	state, previous    [3]uint16
	multiplier, addend uint64
}{multiplier: multiplier48, addend: addend48}

func join48(parts []uint16) uint64 {
	return uint64(parts[0]) | uint64(parts[1])<<16 | uint64(parts[2])<<32
}

func next48(state *uint16) uint64 {
	parts := unsafe.Slice(state, 3)
	value := (join48(parts)*rand48.multiplier + rand48.addend) & (1<<48 - 1)
	parts[0], parts[1], parts[2] = uint16(value), uint16(value>>16), uint16(value>>32)
	return value
}

// Erand48 returns a number in [0, 1), with its state in three shorts.
func Erand48(state *uint16) float64 { return float64(next48(state)) / (1 << 48) }

// Nrand48 returns 31 unsigned bits, with its state in three shorts.
func Nrand48(state *uint16) int64 { return int64(next48(state) >> 17) }

// Jrand48 returns 32 signed bits, with its state in three shorts.
func Jrand48(state *uint16) int64 { return int64(int32(next48(state) >> 16)) }

// Drand48 is Erand48 on the shared state.
func Drand48() float64 { return Erand48(&rand48.state[0]) }

// Lrand48 is Nrand48 on the shared state.
func Lrand48() int64 { return Nrand48(&rand48.state[0]) }

// Mrand48 is Jrand48 on the shared state.
func Mrand48() int64 { return Jrand48(&rand48.state[0]) }

// Srand48 seeds the shared state from 32 bits.
func Srand48(seed int64) {
	state := [3]uint16{0x330e, uint16(seed), uint16(seed >> 16)}
	Seed48(&state[0])
}

// Seed48 sets the shared state, and returns a copy of the old one.
func Seed48(state *uint16) *uint16 {
	rand48.previous, rand48.state = rand48.state, [3]uint16(unsafe.Slice(state, 3))
	rand48.multiplier, rand48.addend = multiplier48, addend48
	return &rand48.previous[0]
}

// Lcong48 sets the shared state, the multiplier and the addend from seven shorts.
func Lcong48(parameters *uint16) {
	parts := unsafe.Slice(parameters, 7)
	rand48.state, rand48.multiplier, rand48.addend = [3]uint16(parts), join48(parts[3:]), uint64(parts[6])
}
