// Package csearch is the tables, trees and lists of <search.h>.
package csearch

import (
	"strings"
	"unsafe"

	"cxgo-rs/runtime-go/internal/registry"
	"cxgo-rs/runtime-go/libc"
)

// Entry is ENTRY.
type Entry struct {
	Key  *byte
	Data uintptr
}

// Table is struct hsearch_data. It grows as needed.
type Table struct {
	entries registry.Ref[map[string]*Entry]
	_       int64
}

var sharedTable Table

// Hcreate is HcreateR for the shared table.
func Hcreate(size uint64) int32 { return HcreateR(size, &sharedTable) }

// Hdestroy is HdestroyR for the shared table.
func Hdestroy() { HdestroyR(&sharedTable) }

// Hsearch is HsearchR for the shared table. It returns the entry, or nil.
func Hsearch(item Entry, action uint32) (found *Entry) {
	HsearchR(item, action, &found, &sharedTable)
	return found
}

// HcreateR makes an empty table, and returns 0 if it cannot.
func HcreateR(size uint64, table *Table) int32 {
	if size >= 1<<32 {
		libc.SetErrno(libc.ENOMEM)
		return 0
	}
	if table.entries != 0 {
		return 0
	}
	table.entries = registry.New(&map[string]*Entry{})
	return 1
}

// HdestroyR releases a table, but not its keys.
func HdestroyR(table *Table) {
	if entries := table.entries.Get(); entries != nil {
		for _, entry := range *entries {
			libc.Free(unsafe.Pointer(entry))
		}
	}
	table.entries.Release()
}

// HsearchR finds a key or, with ENTER, adds it. It returns 0 if there is no entry.
func HsearchR(item Entry, action uint32, result **Entry, table *Table) int32 {
	const enter = 1
	*result = nil
	if entries, key := table.entries.Get(), libc.Text(item.Key); entries != nil {
		if *result = (*entries)[key]; *result == nil && action == enter {
			*result = (*Entry)(libc.Malloc(uint64(unsafe.Sizeof(item))))
			**result, (*entries)[strings.Clone(key)] = item, *result
		}
	}
	if *result == nil {
		libc.SetErrno(libc.ESRCH)
		return 0
	}
	return 1
}

// Lfind returns the first element that compares equal to key, or nil.
func Lfind(key, base unsafe.Pointer, count *uint64, size uint64, compare func(a, b unsafe.Pointer) int32) unsafe.Pointer {
	for i := range *count {
		if element := unsafe.Add(base, i*size); compare(key, element) == 0 {
			return element
		}
	}
	return nil
}

// Lsearch is Lfind that appends a missing key.
func Lsearch(key, base unsafe.Pointer, count *uint64, size uint64, compare func(a, b unsafe.Pointer) int32) unsafe.Pointer {
	element := Lfind(key, base, count, size, compare)
	if element == nil {
		element = unsafe.Add(base, *count*size)
		copy(libc.Memory(element, size), libc.Memory(key, size))
		*count++
	}
	return element
}

type links struct{ next, previous *links }

// Insque links an element after previous, or starts a list if that is nil.
func Insque(element, previous unsafe.Pointer) {
	added, before := (*links)(element), (*links)(previous)
	if before == nil {
		*added = links{}
		return
	}
	after := before.next
	*added = links{after, before}
	if before.next = added; after != nil {
		after.previous = added
	}
}

// Remque unlinks an element.
func Remque(element unsafe.Pointer) {
	removed := *(*links)(element)
	if removed.next != nil {
		removed.next.previous = removed.previous
	}
	if removed.previous != nil {
		removed.previous.next = removed.next
	}
}
