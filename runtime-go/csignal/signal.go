// Package csignal is C's signals. Dispositions and masks are kept here, and the
// system only reports arrivals, through os/signal.
//
// A signal that the program sends itself runs its handler before the call
// returns. One from outside runs it on the main thread if that is in a call
// that signals interrupt, and otherwise on a thread of its own, while the main
// thread goes on. Only then does the runtime leave its single-threaded mode.
package csignal

import (
	"math/bits"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
	"unsafe"

	"cxgo-rs/runtime-go/csys"
	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/interrupt"
	"cxgo-rs/runtime-go/libc"
)

const (
	sigint, sigquit, sigabrt, sigkill, sigpipe, sigalrm, sigterm = 2, 3, 6, 9, 13, 14, 15
	sigchld, sigcont, sigstop, sigttou, sigurg                   = 17, 18, 19, 22, 23
	sigprof, sigwinch, lastSignal                                = 27, 28, 64

	handlerDefault, handlerIgnore, handlerError = 0, 1, ^uintptr(0)

	flagRestart, flagNoDefer, flagReset = 1 << 28, 1 << 30, -1 << 31

	unblockable      = 1<<(sigkill-1) | 1<<(sigstop-1)
	ignoredByDefault = 1<<(sigchld-1) | 1<<(sigcont-1) | 1<<(sigurg-1) | 1<<(sigwinch-1)
	fromKeyboard     = 1<<(sigint-1) | 1<<(sigquit-1)
	usedByGo         = 1<<(sigurg-1) | 1<<(sigprof-1) // its runtime sends itself these
	reserved         = 3 << 31                        // 32 and 33, which glibc keeps for its threads
)

// Action is struct sigaction.
type Action struct {
	Sa_handler  uintptr
	Sa_mask     Set
	Sa_flags    int32
	Sa_restorer uintptr
}

// Info is siginfo_t.
type Info struct {
	Si_signo, Si_errno, Si_code, _, Si_pid int32
	Si_uid                                 uint32
	Si_status                              int32
	Si_addr                                uintptr
	_                                      [11]int64
}

// Stack is stack_t.
type Stack struct {
	Ss_sp    unsafe.Pointer
	Ss_flags int32
	Ss_size  uint64
}

var (
	lock    sync.Mutex
	actions [lastSignal + 1]Action
	known   uint64 // the actions that have been read from the system
	watched uint64 // the signals that the system reports to arrivals
	pending uint64
	// pendingChanged is closed and replaced when a signal becomes pending.
	pendingChanged = make(chan struct{})
	arrivals       chan os.Signal

	// concurrent is held while a handler runs beside the main thread.
	concurrent sync.Mutex

	mainMask   atomic.Uint64
	threadMask = libc.NewThreadLocal(uint64(reserved))

	alternateStack = Stack{Ss_flags: stackDisabled}
)

func init() {
	libc.AbortHook = func() { handle(sigabrt, true, true) }
	interrupt.CatchUp = catchUp
	fd.BrokenPipe = func() { Raise(sigpipe) }
}

func bit(number int32) uint64 { return 1 << (number - 1) }

func lowest(set uint64) int32 { return int32(bits.TrailingZeros64(set)) + 1 }

func isSignal(number int32) bool {
	return number >= 1 && number <= lastSignal && bit(number)&reserved == 0
}

// actionOf needs the lock. A signal that the parent ignored starts ignored.
func actionOf(number int32) *Action {
	if known&bit(number) == 0 {
		known |= bit(number)
		if host := HostSignal(number); host != 0 && libc.InheritedIgnoring(host) {
			actions[number] = Action{Sa_handler: handlerIgnore}
		}
	}
	return &actions[number]
}

// watch needs the lock. It has the system report the signals that are not
// ignored. They stay watched when they are unblocked, since the default actions are known here too.
func watch(set uint64) {
	for set &^= watched | unblockable | reserved | usedByGo; set != 0; set &= set - 1 {
		number := lowest(set)
		if HostSignal(number) == 0 || actionOf(number).Sa_handler == handlerIgnore {
			continue
		}
		watched |= bit(number)
		libc.OutsideBubbles(func() {
			if arrivals == nil {
				arrivals = make(chan os.Signal, lastSignal)
				go dispatch(arrivals)
			}
			signal.Notify(arrivals, HostSignal(number))
		})
		libc.ClaimSignal(HostSignal(number))
	}
}

func dispatch(arrivals <-chan os.Signal) {
	var underWay sync.WaitGroup
	for host := range arrivals {
		if reached, ok := host.(milestone); ok {
			underWay.Wait()
			close(reached)
		} else if number := SignalOf(host); number != sigpipe { // the write that failed raises SIGPIPE itself
			underWay.Add(1)
			go func() {
				defer underWay.Done()
				arrive(number)
			}()
		}
	}
}

// milestone travels among the arrivals, and is closed once those before it are delivered.
type milestone chan struct{}

func (milestone) Signal()        {}
func (milestone) String() string { return "milestone" }

// catchUp runs the handlers of the signals that are still on their way through Go's runtime.
func catchUp() {
	libc.TakePendingSignals()
	lock.Lock()
	set := watched
	lock.Unlock()
	if set == 0 || !onMainThread() {
		return
	}
	interrupt.During(func(<-chan struct{}) {
		// Stop returns only when the runtime has passed on every signal that it holds.
		var reached milestone
		libc.OutsideBubbles(func() {
			probe := make(chan os.Signal, 1)
			signal.Notify(probe, HostSignal(lowest(set)))
			signal.Stop(probe)
			reached = make(milestone)
		})
		arrivals <- reached
		<-reached
	})
}

// arrive delivers a signal that no C thread is sending.
func arrive(number int32) {
	concurrent.Lock()
	defer concurrent.Unlock()
	if bit(number)&fromKeyboard != 0 && shields.Load() > 0 || hold(number, mainMask.Load()) {
		return
	}
	lock.Lock()
	handler := actionOf(number).Sa_handler
	lock.Unlock()
	if handler == handlerIgnore {
		return
	}
	if handler == handlerDefault {
		actByDefault(number)
		return
	}
	if interrupt.Offer(func() { handle(number, false, false) }) {
		return
	}
	if libc.SingleThreaded() {
		// Let the main thread finish any call that it began without a lock.
		libc.GoMultiThreaded()
		time.Sleep(time.Millisecond)
	}
	libc.RunThread(func() { handle(number, false, false) })
	// The main thread may have tested a flag too early, and begun to wait since.
	interrupt.Offer(func() {})
}

// shields counts the calls of IgnoringKeyboard that are under way.
var shields atomic.Int32

// IgnoringKeyboard drops SIGINT and SIGQUIT while run runs a child, for which they are meant.
// A library leaves them to the Go program.
func IgnoringKeyboard(run func()) {
	if libc.Started() {
		shields.Add(1)
		defer shields.Add(-1)
		// What the child sent must arrive while it is still dropped.
		defer catchUp()
		watchAll(fromKeyboard)
	}
	run()
}

// hold makes a signal pending if mask blocks it.
func hold(number int32, mask uint64) bool {
	if mask&bit(number) == 0 {
		return false
	}
	lock.Lock()
	defer lock.Unlock()
	pending |= bit(number)
	close(pendingChanged)
	libc.OutsideBubbles(func() { pendingChanged = make(chan struct{}) })
	return true
}

func actByDefault(number int32) {
	switch {
	case bit(number)&ignoredByDefault != 0:
	case number >= sigstop && number <= sigttou:
		if !libc.StopBySignal(number) {
			send(csys.Getpid(), sigstop)
		}
	default:
		libc.DieBySignal(number)
	}
}

// handle acts on a signal in the calling thread, and reports whether a handler ran.
func handle(number int32, fromSelf, aborting bool) bool {
	lock.Lock()
	action := *actionOf(number)
	if action.Sa_flags&flagReset != 0 && action.Sa_handler > handlerIgnore {
		actions[number] = Action{}
	}
	lock.Unlock()
	if action.Sa_handler <= handlerIgnore {
		if action.Sa_handler == handlerDefault && !aborting {
			actByDefault(number)
		}
		return false
	}
	blocked := action.Sa_mask.bits[0]
	if action.Sa_flags&flagNoDefer == 0 {
		blocked |= bit(number)
	}
	// Deferred, so that a longjmp out of the handler restores the mask, as siglongjmp does.
	defer setMask(mask())
	watchAll(blocked)
	setMask(mask() | blocked)
	frame := libc.EnterFrame()
	info := libc.Local[Info](&frame)
	info.Si_signo = number
	if fromSelf {
		info.Si_pid, info.Si_uid = csys.Getpid(), csys.Getuid()
	}
	// A function may be called with more arguments than it takes, but not with fewer.
	libc.AsFunc[func(int32, *Info, unsafe.Pointer)](action.Sa_handler)(number, info, nil)
	frame.Leave()
	return true
}

// Sigaction reads and sets what a signal does.
func Sigaction(number int32, action, old *Action) int32 {
	if !isSignal(number) || action != nil && bit(number)&unblockable != 0 {
		return fd.Fail(libc.EINVAL)
	}
	lock.Lock()
	defer lock.Unlock()
	previous := *actionOf(number)
	if action != nil {
		install(number, *action)
	}
	if old != nil {
		*old = previous
	}
	return 0
}

// install needs the lock.
func install(number int32, action Action) {
	actions[number] = action
	if action.Sa_handler > handlerIgnore {
		interrupt.Handled.Store(true)
		if action.Sa_flags&flagRestart == 0 {
			interrupt.NoRestart.Store(true)
		}
	}
	if action.Sa_handler == handlerIgnore || action.Sa_handler == handlerDefault && bit(number)&ignoredByDefault != 0 {
		pending &^= bit(number)
	}
	switch host := HostSignal(number); {
	case host == 0 || bit(number)&usedByGo != 0:
	case action.Sa_handler == handlerIgnore:
		// Children inherit this.
		libc.OutsideBubbles(func() { signal.Ignore(host) })
		watched &^= bit(number)
	case action.Sa_handler == handlerDefault && !isHeldBack(number) && libc.LeaveSignalToSystem(host):
		// The system ends the process at once, before it can do any more.
		watched &^= bit(number)
	default:
		watch(bit(number))
	}
}

// isHeldBack reports whether a signal must not have its default action just now.
func isHeldBack(number int32) bool {
	return (mainMask.Load()|mask())&bit(number) != 0 || bit(number)&fromKeyboard != 0 && shields.Load() > 0
}

// Signal sets a handler that stays installed and restarts calls, and returns the old one.
func Signal(number int32, handler uintptr) uintptr {
	var old Action
	if handler == handlerError {
		number = 0
	}
	if Sigaction(number, &Action{Sa_handler: handler, Sa_flags: flagRestart}, &old) != 0 {
		return handlerError
	}
	return old.Sa_handler
}

// Siginterrupt says whether a signal's handler makes blocking calls fail.
func Siginterrupt(number, interrupts int32) int32 {
	var action Action
	if Sigaction(number, nil, &action) != 0 {
		return -1
	}
	if action.Sa_flags |= flagRestart; interrupts != 0 {
		action.Sa_flags &^= flagRestart
	}
	return Sigaction(number, &action, nil)
}

// Raise sends the calling thread a signal.
func Raise(number int32) int32 {
	switch {
	case number == 0:
	case !isSignal(number):
		return fd.Fail(libc.EINVAL)
	case !hold(number, mask()):
		handle(number, true, false)
	}
	return 0
}

// Post sends the process a signal as if from outside.
func Post(number int32) int32 {
	if !isSignal(number) {
		return Raise(number)
	}
	go arrive(number)
	return 0
}

// Kill sends a signal to a process or, if pid is not positive, to a group.
func Kill(pid, number int32) int32 {
	if pid == csys.Getpid() || number != 0 && !isSignal(number) {
		return Raise(number)
	}
	err := send(pid, number)
	if err == nil && pid <= 0 {
		// The group may include this process.
		catchUp()
	}
	return fd.Status(err)
}

// Killpg sends a signal to a process group.
func Killpg(group, number int32) int32 {
	if group < 0 {
		return fd.Fail(libc.EINVAL)
	}
	return Kill(-group, number)
}

const stackDisabled = 2

// Sigaltstack only remembers the stack: handlers run on Go's, which grow.
func Sigaltstack(stack, old *Stack) int32 {
	const minimumSize = 2048
	switch {
	case stack == nil:
	case stack.Ss_flags&^stackDisabled != 0:
		return fd.Fail(libc.EINVAL)
	case stack.Ss_flags == 0 && stack.Ss_size < minimumSize:
		return fd.Fail(libc.ENOMEM)
	}
	lock.Lock()
	defer lock.Unlock()
	previous := alternateStack
	if stack != nil {
		alternateStack = *stack
	}
	if old != nil {
		*old = previous
	}
	return 0
}

// Psignal describes a signal on standard error.
func Psignal[S any](number int32, prefix S) {
	fd.Complain(libc.Text(prefix), libc.Text(libc.Strsignal(number)))
}

// SignalOf returns Linux's number for one of the host's signals, or 0.
func SignalOf(host os.Signal) int32 {
	for number := int32(1); number <= lastSignal && host != syscall.Signal(0); number++ {
		if HostSignal(number) == host {
			return number
		}
	}
	return 0
}
