package cglob

// ftw and nftw. A directory is listed and closed before its entries are visited.

import (
	"strings"
	"unsafe"

	"cxgo-rs/runtime-go/csys"
	"cxgo-rs/runtime-go/libc"
)

// What a walk reports.
const (
	foundFile = iota
	foundDirectory
	foundUnreadable
	foundNoStatus
	foundLink
	foundDirectoryAfter
	foundBrokenLink
)

const walkPhysical, walkOneDevice, walkDepthFirst = 1, 2, 8

// Place is struct FTW.
type Place struct{ Base, Level int32 }

type walker struct {
	visit  func(*byte, *csys.FileStatus, int32, *Place) int32
	flags  int32
	device uint64
	seen   map[[2]uint64]bool // directories, which links may lead back to
}

// Nftw visits a tree until visit returns other than 0, and returns that.
func Nftw(root string, visit func(*byte, *csys.FileStatus, int32, *Place) int32, _, flags int32) int32 {
	var status csys.FileStatus
	if csys.Stat(root, &status) != 0 && csys.Lstat(root, &status) != 0 {
		return -1
	}
	w := walker{visit, flags, status.St_dev, map[[2]uint64]bool{}}
	return w.walk(root[:max(len(strings.TrimRight(root, "/")), 1)], 0)
}

// Ftw is Nftw that follows links and gives no place.
func Ftw(root string, visit func(*byte, *csys.FileStatus, int32) int32, descriptors int32) int32 {
	return Nftw(root, func(path *byte, status *csys.FileStatus, kind int32, _ *Place) int32 {
		if kind == foundBrokenLink {
			kind = foundNoStatus
		}
		return visit(path, status, kind)
	}, descriptors, 0)
}

func (w *walker) examine(path string, status *csys.FileStatus) (kind int32) {
	switch {
	case csys.Lstat(path, status) != 0:
		return foundNoStatus
	case status.St_mode&csys.TypeMask != csys.TypeLink:
	case w.flags&walkPhysical != 0:
		return foundLink
	case csys.Stat(path, status) != 0:
		return foundBrokenLink
	}
	if status.St_mode&csys.TypeMask == csys.TypeDirectory {
		return foundDirectory
	}
	return foundFile
}

func (w *walker) walk(path string, level int32) int32 {
	var status csys.FileStatus
	kind := w.examine(path, &status)
	identity := [2]uint64{status.St_dev, status.St_ino}
	switch {
	case w.flags&walkOneDevice != 0 && kind != foundNoStatus && status.St_dev != w.device:
		return 0
	case kind != foundDirectory:
		return w.report(path, status, kind, level)
	case w.seen[identity]:
		return 0
	}
	w.seen[identity] = true
	names, result := namesIn(path), int32(0)
	if names == nil {
		return w.report(path, status, foundUnreadable, level)
	}
	if w.flags&walkDepthFirst == 0 {
		result = w.report(path, status, foundDirectory, level)
	}
	for _, name := range names {
		if result == 0 && name != "." && name != ".." {
			result = w.walk(strings.TrimSuffix(path, "/")+"/"+name, level+1)
		}
	}
	if result == 0 && w.flags&walkDepthFirst != 0 {
		result = w.report(path, status, foundDirectoryAfter, level)
	}
	return result
}

// report copies what the callback sees off Go's heap.
func (w *walker) report(path string, status csys.FileStatus, kind, level int32) int32 {
	frame := libc.EnterFrame()
	copiedPath, copiedStatus, place := libc.CString(path), libc.Local[csys.FileStatus](&frame), libc.Local[Place](&frame)
	*copiedStatus, *place = status, Place{int32(strings.LastIndexByte(path, '/') + 1), level}
	result := w.visit(copiedPath, copiedStatus, kind, place)
	libc.Free(unsafe.Pointer(copiedPath))
	frame.Leave()
	return result
}
