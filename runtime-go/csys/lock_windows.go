package csys

// POSIX locks over LockFileEx. Windows's locks are mandatory, so they are taken
// far past any data. They belong to a handle and cannot be split or converted,
// so each file's locks are kept on one handle, and replaced piece by piece.

import (
	"sync"
	"syscall"
	"time"
	"unsafe"

	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
)

const (
	recordLockBase = 1 << 62
	recordLockEnd  = 1 << 61
)

type lockedRange struct {
	start, end int64
	kind       int16
}

type fileLocks struct {
	holder *fd.Description
	ranges []lockedRange
}

var (
	locksLock sync.Mutex
	heldLocks = map[[2]uint64]*fileLocks{}
)

func (r lockedRange) position() *syscall.Overlapped {
	return &syscall.Overlapped{Offset: uint32(r.start), OffsetHigh: uint32((recordLockBase + r.start) >> 32)}
}

func (r lockedRange) acquire(handle uintptr) bool {
	const immediately = 1
	size := uintptr(r.end - r.start)
	_, err := call("LockFileEx", handle, immediately|uintptr(r.kind)<<1, 0, size&0xffffffff, size>>32, uintptr(unsafe.Pointer(r.position())))
	return err == nil
}

func (r lockedRange) release(handle uintptr) {
	size := uintptr(r.end - r.start)
	call("UnlockFileEx", handle, 0, size&0xffffffff, size>>32, uintptr(unsafe.Pointer(r.position())))
}

// set makes the process hold wanted. If that conflicts, or only tests, it restores what was held.
func (l *fileLocks) set(wanted lockedRange, onlyTest bool) (possible bool) {
	handle := Handle(l.holder)
	var kept, replaced []lockedRange
	take := func(r lockedRange) {
		if r.start < r.end && r.acquire(handle) {
			kept = append(kept, r)
		}
	}
	for _, held := range l.ranges {
		if held.end <= wanted.start || wanted.end <= held.start {
			kept = append(kept, held)
			continue
		}
		held.release(handle)
		take(lockedRange{held.start, wanted.start, held.kind})
		take(lockedRange{wanted.end, held.end, held.kind})
		replaced = append(replaced, lockedRange{max(held.start, wanted.start), min(held.end, wanted.end), held.kind})
	}
	switch possible = wanted.kind == noLock || wanted.acquire(handle); {
	case wanted.kind == noLock:
	case possible && !onlyTest:
		kept = append(kept, wanted)
	case possible:
		wanted.release(handle)
		fallthrough
	default:
		for _, held := range replaced {
			take(held)
		}
	}
	l.ranges = kept
	return possible
}

func lockRecord(description *fd.Description, command int32, lock *RecordLock) error {
	var file FileStatus
	if err := file.ofHandle(Handle(description)); err != nil {
		return err
	}
	start := lock.L_start
	if lock.L_whence == 1 {
		position, _ := description.File.Seek(0, 1)
		start += position
	} else if lock.L_whence == 2 {
		start += file.St_size
	}
	wanted := lockedRange{min(start, start+lock.L_len), min(max(start, start+lock.L_len), recordLockEnd), lock.L_type}
	if lock.L_len == 0 {
		wanted.end = recordLockEnd
	}
	if wanted.start < 0 || wanted.start >= wanted.end || command == getLock && wanted.kind == noLock {
		return fd.Error(libc.EINVAL)
	}
	for !tryRecordLock(description, [2]uint64{file.St_dev, file.St_ino}, wanted, command == getLock) {
		switch command {
		case getLock:
			lock.L_type, lock.L_pid = writeLock, -1
			return nil
		case setLock:
			return fd.Error(libc.EAGAIN)
		}
		time.Sleep(time.Millisecond)
	}
	if command == getLock {
		lock.L_type = noLock
	}
	return nil
}

func tryRecordLock(description *fd.Description, identity [2]uint64, wanted lockedRange, onlyTest bool) bool {
	locksLock.Lock()
	defer locksLock.Unlock()
	locks := heldLocks[identity]
	// Closing the holder released its locks.
	if locks == nil || len(locks.ranges) == 0 || Handle(locks.holder) == ^uintptr(0) {
		locks = &fileLocks{holder: description}
		heldLocks[identity] = locks
	}
	return locks.set(wanted, onlyTest)
}

func lockWhole(handle uintptr, operation int32) error {
	const shared, exclusive, noWaiting, unlock = 1, 2, 4, 8
	whole := lockedRange{recordLockEnd, recordLockEnd + 1, readLock}
	switch operation &^ noWaiting {
	case exclusive:
		whole.kind = writeLock
	case shared, unlock:
	default:
		return fd.Error(libc.EINVAL)
	}
	for whole.release(handle); operation&unlock == 0 && !whole.acquire(handle); time.Sleep(time.Millisecond) {
		if operation&noWaiting != 0 {
			return fd.Error(libc.EAGAIN)
		}
	}
	return nil
}
