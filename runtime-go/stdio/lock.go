package stdio

// Stream locks. Each call takes the stream's mutex unless the process has one
// thread, and then waits for any other thread that holds it through flockfile.

import "cxgo-rs/runtime-go/libc"

// lock reports whether unlock has anything to do.
func (f *File) lock() bool {
	if libc.SingleThreaded() {
		return false
	}
	f.acquire()
	return true
}

func (f *File) unlock(locked bool) {
	if locked {
		f.mutex.Unlock()
	}
}

func (f *File) acquire() {
	f.mutex.Lock()
	for f.ownedByOther() {
		f.released.Wait()
	}
}

func (f *File) ownedByOther() bool { return f.owner != nil && f.owner != libc.CurrentIdentity() }

// Lock keeps other threads from the stream until Unlock. Calls nest.
func (f *File) Lock() {
	f.acquire()
	f.owner, f.depth = libc.CurrentIdentity(), f.depth+1
	f.mutex.Unlock()
}

// TryLock is Lock, but returns nonzero if it would have to wait.
func (f *File) TryLock() int32 {
	if !f.mutex.TryLock() {
		return libc.EBUSY
	}
	defer f.mutex.Unlock()
	if f.ownedByOther() {
		return libc.EBUSY
	}
	f.owner, f.depth = libc.CurrentIdentity(), f.depth+1
	return 0
}

// Unlock undoes one Lock.
func (f *File) Unlock() {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.depth = max(f.depth-1, 0); f.depth == 0 {
		f.owner = nil
		f.released.Broadcast()
	}
}
