package libc

// setjmp and longjmp. A function that calls setjmp runs its body through
// Jump.Run. Longjmp panics with the buffer's token, and the Run that owns the
// token recovers and calls the body again, which jumps to the site.

import (
	"sync/atomic"
	"unsafe"
)

// JmpBuf is the element of a jmp_buf. Set and Longjmp touch only its token, so a
// smaller buffer will do for __builtin_setjmp.
type JmpBuf struct {
	token jumpToken
	saved uint64 // maskIsSaved, if mask is
	mask  uint64
	_     [21]uint64
}

type jumpToken struct {
	owner uint64 // the id of a Jump
	site  int64
}

// Jump is the state of one call of a function that uses setjmp.
type Jump struct {
	Site  int32 // where the body must resume, or 0 for its start
	Value int32 // what setjmp returns there
	id    uint64
}

// longJump is the value of Longjmp's panic.
type longJump struct {
	jumpToken
	value int32

	// These are set while the jump is in a callback.
	escape  uint64 // its number among jumpEscapes
	earlier *longJump
}

func (*longJump) Error() string { return "longjmp to a function that has returned" }

var lastJumpID uint64

func newJumpID() uint64 {
	if singleThreaded {
		lastJumpID++
		return lastJumpID
	}
	return atomic.AddUint64(&lastJumpID, 1)
}

// Set is the first return of the setjmp call numbered site.
func (j *Jump) Set(buffer *JmpBuf, site int32) {
	if j.id == 0 {
		j.id = newJumpID()
	}
	*tokenOf(buffer) = jumpToken{j.id, int64(site)}
	j.Value = 0
}

func tokenOf(buffer *JmpBuf) *jumpToken { return (*jumpToken)(unsafe.Pointer(buffer)) }

// Run calls body, and again after each Longjmp to one of its sites.
func (j *Jump) Run(body func()) { j.RunIn(nil, body) }

// RunIn is Run for a body that takes storage from frame.
func (j *Jump) RunIn(frame *Frame, body func()) {
	mark := EnterFrame()
	for j.attempt(body) {
		mark.unwind(frame)
	}
}

func (j *Jump) attempt(body func()) (jumped bool) {
	defer func() {
		// A foreign panic is best left alone: raising it again clutters its report.
		if jumpsUnderWay.Load() > 0 {
			jumped = j.land(recover())
		}
	}()
	body()
	return false
}

// jumpsUnderWay counts the Longjmp panics that have not landed.
var jumpsUnderWay atomic.Int64

// land accepts a recovered value if it is a jump to j, and passes it on otherwise.
func (j *Jump) land(recovered any) bool {
	if recovered == nil {
		return false
	}
	jump, ok := recovered.(*longJump)
	if !ok || jump.owner != j.id || j.id == 0 {
		panic(recovered)
	}
	jumpsUnderWay.Add(-1)
	noteJump(nil)
	j.Site, j.Value = int32(jump.site), jump.value
	return true
}

// Longjmp makes the setjmp that filled buffer return value, or 1 for 0.
func Longjmp(buffer *JmpBuf, value int32) {
	if value == 0 {
		value = 1
	}
	jumpsUnderWay.Add(1)
	jump := &longJump{jumpToken: *tokenOf(buffer), value: value}
	noteJump(jump)
	panic(jump)
}

// A jump that leaves a visit passes through the Go code of a callback, which may recover from it.
// So the goroutine's identity holds the jump, and the end of the callback raises it again.
var (
	jumpEscapes      atomic.Uint64 // how many jumps have left a visit
	jumpsInCallbacks atomic.Int64  // how many of those have not been raised again
)

func noteJump(jump *longJump) {
	if t := CurrentThread(); t.isVisit {
		t.jump = jump
	}
}

func (i *Identity) noteEscape(jump *longJump) {
	jumpsInCallbacks.Add(1)
	jump.escape, jump.earlier, i.jump = jumpEscapes.Add(1), i.jump, jump
}

// takeJump returns the first jump to escape after a number of escapes, or nil. It drops the later
// ones, which C would never have reached.
func (i *Identity) takeJump(after uint64) (first *longJump) {
	for ; i.jump != nil && i.jump.escape > after; i.jump = i.jump.earlier {
		if jumpsInCallbacks.Add(-1); first != nil {
			jumpsUnderWay.Add(-1)
		}
		first = i.jump
	}
	return first
}

func resumeJump(after uint64) {
	if jumpsInCallbacks.Load() == 0 {
		return
	}
	var identity *Identity
	if t := labelledThread(); t != nil {
		identity = t.Identity()
	} else {
		identity = goroutineIdentity()
	}
	if jump := identity.takeJump(after); jump != nil {
		noteJump(jump)
		panic(jump)
	}
}

// SignalMask and SetSignalMask are set by the package that delivers signals.
var (
	SignalMask    func() uint64
	SetSignalMask func(uint64)
)

// maskIsSaved is unlikely to be in a buffer that only setjmp has filled.
const maskIsSaved = 0x6d61_736b_7361_7665

// SaveMask is what sigsetjmp does before setjmp. It returns buffer.
func SaveMask(buffer *JmpBuf, save int32) *JmpBuf {
	if buffer.saved = 0; save != 0 && SignalMask != nil {
		buffer.saved, buffer.mask = maskIsSaved, SignalMask()
	}
	return buffer
}

// Siglongjmp restores the signal mask if it was saved, and then is Longjmp.
func Siglongjmp(buffer *JmpBuf, value int32) {
	if buffer.saved == maskIsSaved {
		SetSignalMask(buffer.mask)
	}
	Longjmp(buffer, value)
}
