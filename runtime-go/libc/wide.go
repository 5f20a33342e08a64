package libc

// The wide strings of <wchar.h>.

import (
	"cmp"
	"slices"
	"unsafe"

	"cxgo-rs/runtime-go/cnum"
)

const wideSize = 4

func wideAt(s *int32, i uint64) *int32 { return (*int32)(unsafe.Add(unsafe.Pointer(s), i*wideSize)) }

// wideTail returns nil for a negative index.
func wideTail(s *int32, i int) *int32 { return Tail(s, i*wideSize) }

// WideText returns at most limit characters before the null one, sharing their memory.
func WideText(s *int32, limit uint64) []int32 { return unsafe.Slice(s, Wcsnlen(s, limit)) }

// Wcslen counts the characters before the null one.
func Wcslen(s *int32) uint64 { return Wcsnlen(s, unbounded) }

// Wcsnlen is Wcslen, but at most limit.
func Wcsnlen(s *int32, limit uint64) (length uint64) {
	for length < limit && *wideAt(s, length) != 0 {
		length++
	}
	return length
}

// Wmemmove copies count characters, which may overlap. It is also wmemcpy.
func Wmemmove(destination, source *int32, count uint64) *int32 {
	return Memmove(destination, source, count*wideSize)
}

// Wmempcpy copies count characters and returns the end of the copy.
func Wmempcpy(destination, source *int32, count uint64) *int32 {
	return Mempcpy(destination, source, count*wideSize)
}

// Wmemset fills count characters.
func Wmemset(destination *int32, c int32, count uint64) *int32 {
	for i := range count {
		*wideAt(destination, i) = c
	}
	return destination
}

// Wmemcmp compares count characters.
func Wmemcmp(a, b *int32, count uint64) int32 {
	return int32(slices.Compare(unsafe.Slice(a, count), unsafe.Slice(b, count)))
}

// Wmemchr finds c among count characters.
func Wmemchr(s *int32, c int32, count uint64) *int32 {
	for i := range count {
		if *wideAt(s, i) == c {
			return wideAt(s, i)
		}
	}
	return nil
}

// Wcscpy copies a string.
func Wcscpy(destination, source *int32) *int32 {
	return Wmemmove(destination, source, Wcslen(source)+1)
}

// Wcpcpy copies a string and returns the address of the copy's null character.
func Wcpcpy(destination, source *int32) *int32 {
	return wideAt(Wcscpy(destination, source), Wcslen(source))
}

// Wcsncpy fills count characters with a string and then zeros.
func Wcsncpy(destination, source *int32, count uint64) *int32 {
	target := unsafe.Slice(destination, count)
	clear(target[copy(target, WideText(source, count)):])
	return destination
}

// Wcpncpy is Wcsncpy, but returns the end of the copied text.
func Wcpncpy(destination, source *int32, count uint64) *int32 {
	return wideAt(Wcsncpy(destination, source, count), Wcsnlen(source, count))
}

// Wcscat appends a string.
func Wcscat(destination, source *int32) *int32 { return Wcsncat(destination, source, unbounded) }

// Wcsncat appends at most limit characters, and a null one.
func Wcsncat(destination, source *int32, limit uint64) *int32 {
	*Wmempcpy(wideAt(destination, Wcslen(destination)), source, Wcsnlen(source, limit)) = 0
	return destination
}

// Wcsxfrm copies what fits, since both locales collate by value.
func Wcsxfrm(destination, source *int32, room uint64) uint64 {
	length := Wcslen(source)
	Wmemmove(destination, source, min(length+1, room))
	return length
}

// Wcsdup returns a copy from Malloc.
func Wcsdup(s *int32) *int32 {
	duplicate := (*int32)(Calloc(Wcslen(s)+1, wideSize))
	if duplicate != nil {
		Wcscpy(duplicate, s)
	}
	return duplicate
}

// Wcscmp compares strings.
func Wcscmp(a, b *int32) int32 { return Wcsncmp(a, b, unbounded) }

// Wcsncmp compares at most limit characters.
func Wcsncmp(a, b *int32, limit uint64) int32 {
	for i := range limit {
		if x, y := *wideAt(a, i), *wideAt(b, i); x != y || x == 0 {
			return int32(cmp.Compare(x, y))
		}
	}
	return 0
}

// Wcscasecmp compares without regard to case.
func Wcscasecmp(a, b *int32) int32 { return Wcsncasecmp(a, b, unbounded) }

// Wcsncasecmp compares at most limit characters without regard to case.
func Wcsncasecmp(a, b *int32, limit uint64) int32 {
	for i := range limit {
		if x, y := Towlower(uint32(*wideAt(a, i))), Towlower(uint32(*wideAt(b, i))); x != y || x == 0 {
			return int32(x - y)
		}
	}
	return 0
}

// Wcschr finds the first c, which may be the null character.
func Wcschr(s *int32, c int32) *int32 {
	for ; *s != c; s = wideAt(s, 1) {
		if *s == 0 {
			return nil
		}
	}
	return s
}

// Wcsrchr finds the last c, which may be the null character.
func Wcsrchr(s *int32, c int32) *int32 {
	i := int(Wcslen(s))
	for i >= 0 && *wideTail(s, i) != c {
		i--
	}
	return wideTail(s, i)
}

// Wcsstr finds the first copy of needle, by the Knuth-Morris-Pratt method.
func Wcsstr(haystack, needle *int32) *int32 {
	wanted := WideText(needle, unbounded)
	// border[n] is the longest proper prefix of wanted[:n] that is also its suffix.
	border := make([]int, len(wanted)+1)
	extend := func(matched int, c int32) int {
		for matched > 0 && wanted[matched] != c {
			matched = border[matched]
		}
		if wanted[matched] == c {
			matched++
		}
		return matched
	}
	for n := 1; n < len(wanted); n++ {
		border[n+1] = extend(border[n], wanted[n])
	}
	i := 0
	for matched := 0; matched < len(wanted); i++ {
		c := *wideTail(haystack, i)
		if c == 0 {
			return nil
		}
		matched = extend(matched, c)
	}
	return wideTail(haystack, i-len(wanted))
}

func wideSpan(s, set *int32, inside bool) (i uint64) {
	for *wideAt(s, i) != 0 && (Wcschr(set, *wideAt(s, i)) != nil) == inside {
		i++
	}
	return i
}

// Wcsspn counts the leading characters that are in accepted.
func Wcsspn(s, accepted *int32) uint64 { return wideSpan(s, accepted, true) }

// Wcscspn counts the leading characters that are not in rejected.
func Wcscspn(s, rejected *int32) uint64 { return wideSpan(s, rejected, false) }

// Wcspbrk finds the first character that is in wanted.
func Wcspbrk(s, wanted *int32) *int32 {
	if found := wideAt(s, Wcscspn(s, wanted)); *found != 0 {
		return found
	}
	return nil
}

// Wcstok returns the next token of s, or of *rest if s is nil.
func Wcstok(s, delimiters *int32, rest **int32) *int32 {
	if s == nil {
		s = *rest
	}
	if s == nil {
		return nil
	}
	token := wideAt(s, Wcsspn(s, delimiters))
	if *rest = Wcspbrk(token, delimiters); *rest != nil {
		**rest = 0
		*rest = wideAt(*rest, 1)
	}
	if *token == 0 {
		return nil
	}
	return token
}

// parseWide narrows and parses a window, which it doubles until the number ends well within it.
func parseWide[T any](s *int32, end **int32, parse func(text *byte, end **byte) T) T {
	var start uint64
	for Iswspace(uint32(*wideAt(s, start))) != 0 {
		start++
	}
	frame := EnterFrame()
	defer frame.Leave()
	errno, stop := *Errno(), Local[*byte](&frame)
	for window := uint64(64); ; window *= 2 {
		text, length := unsafe.Slice((*byte)(frame.Alloc(window+1, 1)), window+1), uint64(0)
		for ; length < window && uint32(*wideAt(s, start+length))-'!' < 0x80-'!'; length++ {
			text[length] = byte(*wideAt(s, start+length))
		}
		*stop = &text[0]
		value := parse(&text[0], stop)
		used := uint64(Diff(*stop, &text[0]))
		if length == window && used > window/2 {
			SetErrno(errno)
			continue
		}
		if end != nil {
			StoreAddress(end, unsafe.Pointer(wideAt(s, used+start*min(used, 1))))
		}
		return value
	}
}

// Wcstol is Strtol for a wide string.
func Wcstol(s *int32, end **int32, base int32) int64 {
	return parseWide(s, end, func(text *byte, end **byte) int64 { return Strtol(text, end, base) })
}

// Wcstoul is Strtoul for a wide string.
func Wcstoul(s *int32, end **int32, base int32) uint64 {
	return parseWide(s, end, func(text *byte, end **byte) uint64 { return Strtoul(text, end, base) })
}

// Wcstof is Strtof for a wide string.
func Wcstof(s *int32, end **int32) float32 { return parseWide(s, end, Strtof[*byte]) }

// Wcstod is Strtod for a wide string.
func Wcstod(s *int32, end **int32) float64 { return parseWide(s, end, Strtod[*byte]) }

// Wcstold is Strtold for a wide string.
func Wcstold(s *int32, end **int32) cnum.Float80 { return parseWide(s, end, Strtold[*byte]) }
