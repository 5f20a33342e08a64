package csys

// Waiting for descriptors. Both poll and select are the system's poll.

import (
	"time"
	"unsafe"

	"cxgo-rs/runtime-go/ctime"
	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/interrupt"
	"cxgo-rs/runtime-go/libc"
)

// The events of poll.
const (
	PollIn = 1 << iota
	pollUrgent
	PollOut
	pollError
	pollHangUp
	pollInvalid
	pollInNormal
	_
	pollOutNormal
)

// Pollfd is struct pollfd.
type Pollfd fd.Pollfd

// watch is a Pollfd with its descriptor looked up. A nil description is skipped.
type watch struct {
	description   *fd.Description
	wanted, found int16
}

// await returns false, with errno set, if a signal or an error ended the wait.
func await(watches []watch, timeout time.Duration) bool {
	var err error
	if interrupt.Retry(timeout, func(patience time.Duration) (ready bool) {
		ready, err = pollOnce(watches, patience)
		return ready || err != nil
	}) {
		err = fd.Error(libc.EINTR)
	}
	return fd.Status(err) == 0
}

// Poll waits for events, and returns how many descriptors have one.
func Poll(descriptors *Pollfd, count uint64, milliseconds int32) int32 {
	return PollFor(descriptors, count, time.Duration(milliseconds)*time.Millisecond)
}

// PollFor is Poll with a finer timeout, which is none if it is negative.
func PollFor(descriptors *Pollfd, count uint64, timeout time.Duration) int32 {
	if count > uint64(fd.Limit()) {
		return fd.Fail(libc.EINVAL)
	}
	if timeout < 0 {
		timeout = interrupt.Forever
	}
	return poll(unsafe.Slice(descriptors, count), timeout)
}

func poll(entries []Pollfd, timeout time.Duration) (ready int32) {
	// POLLRDNORM and POLLWRNORM are asked as POLLIN and POLLOUT, this far to the right.
	const normal, shift = pollInNormal | pollOutNormal, 6
	watches := make([]watch, len(entries))
	for i, entry := range entries {
		if entry.Fd < 0 {
			continue
		}
		watches[i] = watch{fd.Get(entry.Fd), (entry.Events | entry.Events&normal>>shift) & (PollIn | pollUrgent | PollOut), 0}
		if watches[i].description == nil {
			watches[i].found, timeout = pollInvalid, 0
		}
	}
	if !await(watches, timeout) {
		return -1
	}
	for i, watch := range watches {
		entry := &entries[i]
		entry.Revents = (watch.found | watch.found<<shift&normal) & (entry.Events | pollError | pollHangUp | pollInvalid)
		if entry.Revents != 0 {
			ready++
		}
	}
	return ready
}

// FdSet is fd_set.
type FdSet struct{ Fds_bits [16]int64 }

// word takes no bounds, since programs allocate larger sets.
func (s *FdSet) word(descriptor int32) *int64 { return libc.Tail(&s.Fds_bits[0], int(descriptor/64)*8) }

// Zero is FD_ZERO.
func (s *FdSet) Zero() { *s = FdSet{} }

// Add is FD_SET.
func (s *FdSet) Add(descriptor int32) { *s.word(descriptor) |= 1 << (descriptor & 63) }

// Remove is FD_CLR.
func (s *FdSet) Remove(descriptor int32) { *s.word(descriptor) &^= 1 << (descriptor & 63) }

// Has is FD_ISSET.
func (s *FdSet) Has(descriptor int32) bool { return *s.word(descriptor)>>(descriptor&63)&1 != 0 }

// Select leaves the ready descriptors in the sets, and the time that is left in timeout.
func Select(count int32, reading, writing, urgent *FdSet, timeout *ctime.Timeval) int32 {
	duration, start := interrupt.Forever, time.Now()
	if timeout != nil {
		if timeout.Tv_sec < 0 || timeout.Tv_usec < 0 {
			return fd.Fail(libc.EINVAL)
		}
		duration = ctime.Timespec{Tv_sec: timeout.Tv_sec + timeout.Tv_usec/1e6, Tv_nsec: timeout.Tv_usec % 1e6 * 1e3}.Duration()
		defer func() { *timeout = ctime.TimevalOf(max(duration-time.Since(start), 0)) }()
	}
	if count < 0 {
		return fd.Fail(libc.EINVAL)
	}
	sets := [...]*FdSet{reading, writing, urgent}
	asked := [...]int16{PollIn, PollOut, pollUrgent}
	counted := [...]int16{PollIn | pollHangUp | pollError, PollOut | pollError, pollUrgent}
	var entries []Pollfd
	// Programs pass getdtablesize() with a smaller set, of which Linux reads only what its table holds.
	for descriptor := range min(count, fd.Capacity()) {
		entry := Pollfd{Fd: descriptor}
		for i, set := range sets {
			if set != nil && set.Has(descriptor) {
				entry.Events |= asked[i]
			}
		}
		if entry.Events != 0 {
			if fd.Get(descriptor) == nil {
				return -1
			}
			entries = append(entries, entry)
		}
	}
	if poll(entries, duration) < 0 {
		return -1
	}
	ready := int32(0)
	for _, entry := range entries {
		for i, set := range sets {
			switch {
			case entry.Events&asked[i] == 0:
			case entry.Revents&counted[i] != 0:
				ready++
			default:
				set.Remove(entry.Fd)
			}
		}
	}
	return ready
}
