package libc

// The life of the process: its start, exit handlers and abnormal ends.

import (
	"os"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"unsafe"
)

// handlerStack runs functions in the reverse order of their registration.
type handlerStack struct {
	sync.Mutex
	handlers []func()
}

func (s *handlerStack) push(handler func()) {
	s.Lock()
	defer s.Unlock()
	s.handlers = append(s.handlers, handler)
}

// run holds no lock during a handler, which may register another or call exit.
func (s *handlerStack) run() {
	for {
		s.Lock()
		last := len(s.handlers) - 1
		if last < 0 {
			s.Unlock()
			return
		}
		handler := s.handlers[last]
		s.handlers = s.handlers[:last]
		s.Unlock()
		handler()
	}
}

var (
	exitHandlers, quickExitHandlers, destructors, flushers handlerStack

	started    bool
	exitStatus int32

	// ProgramName and ProgramShortName are argv[0], with and without its directory.
	ProgramName, ProgramShortName = programNames()

	// AbortHook runs the program's SIGABRT handler. The package that delivers signals sets it.
	AbortHook func()
	// StartHook takes over the descriptors that a program inherits. Package fd sets it.
	StartHook = func() {}
)

func programNames() (full, short *byte) {
	name := ""
	if len(os.Args) > 0 {
		name = os.Args[0]
	}
	full = CString(name)
	return full, Tail(full, strings.LastIndexAny(name, "/"+string(os.PathSeparator))+1)
}

// Start is the first call of a C program's main. It promises that the process
// ends through Exit, and that no other goroutine uses the runtime before
// GoMultiThreaded. A library never calls it.
func Start() {
	started = true
	singleThreaded = !wentMultiThreaded.Load()
	mainThread.label = newLabel(hostLabels(goroutineLabels()), nil, &mainThread)
	setGoroutineLabels(unsafe.Pointer(mainThread.label))
	StartHook()
	paceCollector()
	restoreSignalActions()
}

// Started reports whether Start was called.
func Started() bool { return started }

// Atexit registers a handler for Exit.
func Atexit(handler func()) int32 {
	exitHandlers.push(handler)
	return 0
}

// OnExit registers a handler that receives the exit status and argument.
func OnExit(handler func(int32, unsafe.Pointer), argument unsafe.Pointer) int32 {
	return Atexit(func() { handler(exitStatus, argument) })
}

// AtQuickExit registers a handler for QuickExit.
func AtQuickExit(handler func()) int32 {
	quickExitHandlers.push(handler)
	return 0
}

// Destructor registers a function that Exit runs after the atexit handlers, last first.
func Destructor(destructor func()) { destructors.push(destructor) }

// FlushAtExit registers a function that Exit runs when no more C will run.
func FlushAtExit(flush func()) { flushers.push(flush) }

// Exit runs the atexit handlers and destructors, flushes streams and ends the process.
func Exit(status int32) {
	spareHost(&ExitError{int(status)})
	exitStatus = status
	exitHandlers.run()
	destructors.run()
	exitHandlers.run()
	flushers.run()
	os.Exit(int(status & 0xff))
}

// QuickExit runs only the at_quick_exit handlers before it ends the process.
func QuickExit(status int32) {
	spareHost(&ExitError{int(status)})
	quickExitHandlers.run()
	ExitNow(status)
}

// ExitNow is _Exit: it runs no handler and flushes nothing.
func ExitNow(status int32) {
	spareHost(&ExitError{int(status)})
	syscall.Exit(int(status & 0xff))
}

// Abort ends the process by SIGABRT.
func Abort() {
	const sigabrt = 6
	spareHost(&AbortError{})
	if AbortHook != nil {
		AbortHook()
	}
	DieBySignal(sigabrt)
}

// Assert is C's assert. The report is "file:line: function: assertion".
func Assert(holds bool, report string) {
	if !holds {
		FailAssertion(report)
	}
}

// FailAssertion is Assert for a condition that has failed.
func FailAssertion(report string) {
	place, rest, _ := strings.Cut(report, ": ")
	function, assertion, _ := strings.Cut(rest, ": ")
	colon := strings.LastIndexByte(place, ':')
	line, _ := strconv.ParseUint(place[colon+1:], 10, 32)
	AssertFail(assertion, place[:max(colon, 0)], uint32(line), function)
}

// AssertFail reports a failed assertion and aborts.
func AssertFail(assertion, file string, line uint32, function string) {
	failure := &AssertionError{strings.Clone(assertion), strings.Clone(function), strings.Clone(file), int(line)}
	spareHost(failure)
	fatal(Text(ProgramShortName) + ": " + failure.Error())
}

// WriteError writes to C's descriptor 2. Package fd replaces it, since that can make it another file.
var WriteError = func(text string) { os.Stderr.WriteString(text) }

func fatal(message string) {
	WriteError(message + "\n")
	Abort()
}
