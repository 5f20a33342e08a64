package libc

// qsort and bsearch. The sort is a stable top-down merge sort that compares
// the same pairs in the same order as glibc's, since programs come to rely on
// the order of equal elements.

import "unsafe"

// Qsort sorts count elements of size bytes.
func Qsort(base unsafe.Pointer, count, size uint64, compare func(a, b unsafe.Pointer) int32) {
	if count < 2 {
		return
	}
	// A frame is released even if the comparator calls longjmp.
	frame := EnterFrame()
	defer frame.Leave()
	switch size {
	case 4:
		sortAs[uint32](&frame, base, count, compare)
	case 8:
		sortAs[uint64](&frame, base, count, compare)
	case 16:
		sortAs[[2]uint64](&frame, base, count, compare)
	default:
		sortIndirectly(&frame, base, count, size, compare)
	}
}

// QsortR is Qsort with an argument for the comparator.
func QsortR(base unsafe.Pointer, count, size uint64, compare func(a, b, argument unsafe.Pointer) int32, argument unsafe.Pointer) {
	Qsort(base, count, size, func(a, b unsafe.Pointer) int32 { return compare(a, b, argument) })
}

func sortAs[T any](frame *Frame, base unsafe.Pointer, count uint64, compare func(a, b unsafe.Pointer) int32) {
	elements := unsafe.Slice((*T)(base), count)
	spare := frame.Alloc(count*uint64(unsafe.Sizeof(elements[0])), blockAlign)
	mergeSort(elements, unsafe.Slice((*T)(spare), count), CastFunc[func(a, b *T) int32](compare))
}

// mergeSort compares elements where they lie in the array, as C11 7.22.5 requires.
func mergeSort[T any](elements, spare []T, compare func(a, b *T) int32) {
	if len(elements) == 2 {
		if compare(&elements[0], &elements[1]) > 0 {
			elements[0], elements[1] = elements[1], elements[0]
		}
		return
	}
	half := len(elements) / 2
	if half > 1 {
		mergeSort(elements[:half], spare, compare)
	}
	if len(elements)-half > 1 {
		mergeSort(elements[half:], spare, compare)
	}
	left, right, merged := 0, half, 0
	for ; left < half && right < len(elements); merged++ {
		// Arithmetic in place of a branch, which could not be predicted.
		takeRight := int(uint64(-int64(compare(&elements[left], &elements[right]))) >> 63)
		spare[merged] = elements[left+(right-left)&-takeRight]
		left, right = left+1-takeRight, right+takeRight
	}
	copy(elements[merged:], elements[left:half])
	copy(elements, spare[:merged])
}

// sortIndirectly sorts addresses, so that each element moves only twice.
func sortIndirectly(frame *Frame, base unsafe.Pointer, count, size uint64, compare func(a, b unsafe.Pointer) int32) {
	order := unsafe.Slice((*uintptr)(frame.Alloc(count*8, blockAlign)), count)
	for i := range order {
		order[i] = uintptr(base) + uintptr(i)*uintptr(size)
	}
	sortAs[uint64](frame, Address(order), count, func(a, b unsafe.Pointer) int32 {
		return compare(*(*unsafe.Pointer)(a), *(*unsafe.Pointer)(b))
	})
	sorted := frame.Alloc(count*size, blockAlign)
	for i, address := range order {
		Memmove(unsafe.Add(sorted, uint64(i)*size), address, size)
	}
	Memmove(base, sorted, count*size)
}

// Bsearch finds an element that compares equal to key, or returns nil.
func Bsearch(key, base unsafe.Pointer, count, size uint64, compare func(key, element unsafe.Pointer) int32) unsafe.Pointer {
	for low, high := uint64(0), count; low < high; {
		middle := (low + high) / 2
		element := unsafe.Add(base, middle*size)
		switch order := compare(key, element); {
		case order < 0:
			high = middle
		case order > 0:
			low = middle + 1
		default:
			return element
		}
	}
	return nil
}
