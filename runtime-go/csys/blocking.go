package csys

// Calls that block. Once a signal may end them with EINTR, they wait in poll
// instead, which then has to keep the file's own timeout as well.

import (
	"io"
	"runtime"
	"time"

	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/interrupt"
	"cxgo-rs/runtime-go/libc"
)

// SocketsHeedDontWait says whether MSG_DONTWAIT works in both directions.
const SocketsHeedDontWait = runtime.GOOS == "linux"

// IsInterruptible reports whether a call on the file could block, and a signal end it.
func IsInterruptible(description *fd.Description) bool {
	return interrupt.NoRestart.Load() && description.Flags.Load()&fd.O_NONBLOCK == 0
}

// AwaitReady goes before a call that may block. An error is that call's outcome.
func AwaitReady(description *fd.Description, events int16) error {
	if !IsInterruptible(description) || isReady(description, events) {
		return nil
	}
	return awaitUnready(description, events)
}

func isReady(description *fd.Description, events int16) bool {
	ready, err := pollOnce([]watch{{description: description, wanted: events}}, 0)
	return ready || err != nil
}

func awaitUnready(description *fd.Description, events int16) error {
	timeout, expiry := timeoutOf(description, events)
	watches := []watch{{description: description, wanted: events}}
	switch {
	case !await(watches, timeout):
		return fd.Error(*libc.Errno())
	case watches[0].found == 0:
		return expiry
	}
	return nil
}

// timeoutOf returns how long the system would wait on the file, and what it would report then.
func timeoutOf(description *fd.Description, events int16) (timeout time.Duration, expiry error) {
	if timeout, _ := socketTimeout(description, events); timeout > 0 {
		return timeout, fd.Error(libc.EAGAIN)
	}
	// With VMIN above 0, VTIME starts only at the first byte.
	var settings Termios
	if events == PollIn && description.IsTerminal() && settings.read(Handle(description)) == nil &&
		settings.C_lflag&localCanonical == 0 && settings.C_cc[minimumIndex] == 0 {
		return time.Duration(settings.C_cc[timeIndex]) * time.Second / 10, io.EOF
	}
	return interrupt.Forever, nil
}

// SendInterruptibly sends all of buffer through a function that does not wait. It tries before it
// polls, since a socket counts as writable only while much of its buffer is free.
func SendInterruptibly(description *fd.Description, buffer []byte, send func(rest []byte) (int, error)) (done int, err error) {
	for {
		count, err := send(fd.Borrowed(buffer[done:]))
		if err == nil {
			if done += count; done == len(buffer) {
				return done, nil
			}
		} else if fd.ErrnoOf(err) == libc.EAGAIN {
			err = awaitUnready(description, PollOut)
		}
		if err != nil && done > 0 {
			return done, nil
		} else if err != nil {
			return 0, err
		}
	}
}
