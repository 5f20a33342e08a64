package libc

// The str functions of <string.h> and <strings.h>. None reads much further
// than its answer needs, so stepping through a long text stays linear.

import (
	"strings"
	"unsafe"
)

// Strlen counts the bytes before the NUL.
func Strlen[S any](s S) uint64 {
	c := CharsOf(s)
	if c.startsNear() {
		if length := c.nearLen(); length < nearBytes {
			return uint64(min(length, c.extent))
		}
	}
	return uint64(c.farLen())
}

// Strnlen is Strlen, but at most limit.
func Strnlen[S any](s S, limit uint64) uint64 { return uint64(CharsOf(s).Limit(limit).Len()) }

// Strcmp returns the difference of the first bytes that differ, or 0.
func Strcmp[S, T any](a S, b T) int32 {
	x, y := CharsOf(a), CharsOf(b)
	// Most unequal strings differ at once.
	if p, q := x.At(0), y.At(0); p != q {
		return int32(p) - int32(q)
	}
	if x.startsNear() && y.startsNear() {
		for i := 0; i < nearBytes; i += 8 {
			p, q := x.paddedWordAt(i), y.paddedWordAt(i)
			if stop := p ^ q | zeroBytes(p); stop != 0 {
				return differenceAt(stop, p, q)
			}
		}
	}
	return compareLonger(x, y)
}

// Strncmp compares at most limit bytes.
func Strncmp[S, T any](a S, b T, limit uint64) int32 {
	x, y := CharsOf(a), CharsOf(b)
	if limit != 0 && x.startsNear() && y.startsNear() {
		for i := 0; i < nearBytes; i += 8 {
			p, q := x.paddedWordAt(i), y.paddedWordAt(i)
			stop := p ^ q | zeroBytes(p)
			if left := limit - uint64(i); left <= 8 {
				stop |= lastOfBytes(left)
			}
			if stop != 0 {
				return differenceAt(stop, p, q)
			}
		}
	}
	return compareLonger(x.Limit(limit), y.Limit(limit))
}

// compareLonger measures a window of one string, and compares that much of both.
func compareLonger(a, b Chars) int32 {
	for window := 128; ; window = min(4*window, pageSize) {
		room := min(a.readable(), b.readable(), b.extent, window)
		length := a.Limit(uint64(room)).Len()
		if a.prefix(length) != b.prefix(length) {
			return compareBytes(a, b, length)
		}
		if length < room || room == 0 {
			return int32(a.At(length)) - int32(b.At(length))
		}
		a, b = a.Skip(length), b.Skip(length)
	}
}

// Strcasecmp compares without regard to ASCII case.
func Strcasecmp[S, T any](a S, b T) int32 { return compareFolded(CharsOf(a), CharsOf(b)) }

// Strncasecmp compares at most limit bytes without regard to ASCII case.
func Strncasecmp[S, T any](a S, b T, limit uint64) int32 {
	return compareFolded(CharsOf(a).Limit(limit), CharsOf(b).Limit(limit))
}

func compareFolded(a, b Chars) int32 {
	for i := 0; ; i++ {
		if x, y := Tolower(int32(a.At(i))), Tolower(int32(b.At(i))); x != y || x == 0 {
			return x - y
		}
	}
}

// Strverscmp compares runs of digits as numbers, and as fractions if they start with 0.
func Strverscmp[S, T any](a S, b T) int32 { return compareVersions(CharsOf(a), CharsOf(b)) }

func compareVersions(a, b Chars) int32 {
	i, run := 0, 0 // the first difference, and the start of the digits before it
	for ; a.At(i) == b.At(i); i++ {
		if a.At(i) == 0 {
			return 0
		}
		if !isDigit(a.At(i)) {
			run = i + 1
		}
	}
	difference := int32(a.At(i)) - int32(b.At(i))
	aDigits, bDigits := a.Skip(i).span("0123456789"), b.Skip(i).span("0123456789")
	switch x, y := a.At(run), b.At(run); {
	case isDigit(x) && isDigit(y) && x != '0' && y != '0' && aDigits != bDigits:
		return int32(min(max(aDigits-bDigits, -1), 1))
	case i > run && a.Skip(run).span("0") >= i-run && (aDigits == 0) != (bDigits == 0):
		// After nothing but zeros, more digits make a smaller fraction.
		return int32(min(max(bDigits-aDigits, -1), 1))
	}
	return difference
}

// Strcpy copies a string with its NUL.
func Strcpy[D, S any](destination D, source S) D {
	copyText(Address(destination), CharsOf(source).Text())
	return destination
}

// Stpcpy copies a string and returns the address of the copy's NUL.
func Stpcpy[D, S any](destination D, source S) D {
	return Tail(destination, copyText(Address(destination), CharsOf(source).Text()))
}

func copyText(destination unsafe.Pointer, text string) int {
	copy(bytesAt(destination, len(text)), text)
	*(*byte)(unsafe.Add(destination, len(text))) = 0
	return len(text)
}

// Strncpy fills size bytes with a string and then zeros.
func Strncpy[D, S any](destination D, source S, size uint64) D {
	return Memcpy(destination, CharsOf(source).Limit(size).Text(), size)
}

// Stpncpy is Strncpy, but returns the end of the copied text.
func Stpncpy[D, S any](destination D, source S, size uint64) D {
	return Tail(Strncpy(destination, source, size), int(Strnlen(source, size)))
}

// Strcat appends a string.
func Strcat[D, S any](destination D, source S) D { return Strncat(destination, source, unbounded) }

// Strncat appends at most limit bytes of a string, and a NUL.
func Strncat[D, S any](destination D, source S, limit uint64) D {
	copyText(unsafe.Add(Address(destination), Strlen(destination)), CharsOf(source).Limit(limit).Text())
	return destination
}

// Strlcpy copies what fits in size bytes with a NUL, and returns the source's length.
// It is also strxfrm, since both locales collate by bytes.
func Strlcpy[D, S any](destination D, source S, size uint64) uint64 {
	text := CharsOf(source).Text()
	if size > 0 {
		copyText(Address(destination), text[:min(uint64(len(text)), size-1)])
	}
	return uint64(len(text))
}

// Strlcat appends what fits in size bytes, and returns the length it tried to make.
func Strlcat[D, S any](destination D, source S, size uint64) uint64 {
	used := Strnlen(destination, size)
	if used == size {
		return size + Strlen(source)
	}
	return used + Strlcpy(unsafe.Add(Address(destination), used), source, size-used)
}

// CopyResult turns a function that returns a string or sets errno into its _r
// form, which fills a buffer and returns an error number.
func CopyResult[D any](buffer D, size uint64, result *byte) int32 {
	switch {
	case result == nil:
		return *Errno()
	case Strlcpy(buffer, result, size) >= size:
		return ERANGE
	}
	return 0
}

// Strdup returns a copy from Malloc.
func Strdup[S any](s S) *byte { return CString(CharsOf(s).Text()) }

// Strndup returns a copy of at most limit bytes from Malloc.
func Strndup[S any](s S, limit uint64) *byte { return CString(CharsOf(s).Limit(limit).Text()) }

// Strchr finds the first value, which may be the NUL.
func Strchr[S any](s S, value int32) S {
	c := CharsOf(s)
	if c.startsNear() {
		pattern := uint64(byte(value)) * lowBits
		for i := 0; i < nearBytes; i += 8 {
			word := c.paddedWordAt(i)
			if stop := zeroBytes(word) | zeroBytes(word^pattern); stop != 0 {
				if differenceAt(stop, word, pattern) != 0 {
					return Nil[S]()
				}
				return Tail(s, i+firstByte(stop))
			}
		}
	}
	i := c.findOrEnd(byte(value))
	if c.At(i) != byte(value) {
		i = -1
	}
	return Tail(s, i)
}

// Strchrnul finds the first value, or else the NUL.
func Strchrnul[S any](s S, value int32) S { return Tail(s, CharsOf(s).findOrEnd(byte(value))) }

func (c Chars) findOrEnd(value byte) int {
	// A near match is found soonest a word at a time, a far one by Go's vector search.
	const near = 64
	i, pattern := 0, uint64(value)*lowBits
	for end := min(c.readable(), near) - 8; i <= end; i += 8 {
		word := c.wordAt(i)
		if stop := zeroBytes(word) | zeroBytes(word^pattern); stop != 0 || c.extent <= i+8 {
			return min(i+firstByte(stop), c.extent)
		}
	}
	return i + c.Skip(i).findFar(value)
}

func (c Chars) findFar(value byte) int {
	for i, window := 0, 256; ; i, window = i+window, min(2*window, 2*pageSize) {
		text := c.Skip(i).Limit(uint64(window)).Text()
		if found := strings.IndexByte(text, value); found >= 0 {
			return i + found
		}
		if len(text) < window {
			return i + len(text)
		}
	}
}

// Strrchr finds the last value, which may be the NUL.
func Strrchr[S any](s S, value int32) S {
	text := CharsOf(s).Text()
	if byte(value) == 0 {
		return Tail(s, len(text))
	}
	return Tail(s, strings.LastIndexByte(text, byte(value)))
}

// Strstr finds the first copy of needle.
func Strstr[S, T any](haystack S, needle T) S {
	return Tail(haystack, CharsOf(haystack).search(CharsOf(needle).Text(), false))
}

// Strcasestr is Strstr without regard to ASCII case.
func Strcasestr[S, T any](haystack S, needle T) S {
	var buffer [64]byte
	return Tail(haystack, CharsOf(haystack).search(lowerASCII(buffer[:0], CharsOf(needle).Text()), true))
}

// search looks through overlapping windows that double in size.
func (c Chars) search(needle string, fold bool) int {
	var buffer [256]byte
	for done, step := 0, 32+len(needle); ; done, step = done+step, step*2 {
		window := step + len(needle)
		text := c.Skip(done).Limit(uint64(window)).Text()
		if fold {
			text = lowerASCII(buffer[:0], text)
		}
		if found := strings.Index(text, needle); found >= 0 {
			return done + found
		}
		if len(text) < window {
			return -1
		}
	}
}

// lowerASCII uses buffer if that has room.
func lowerASCII(buffer []byte, text string) string {
	lower := append(buffer, text...)
	for i, b := range lower {
		if b-'A' < 26 {
			lower[i] = b | 0x20
		}
	}
	return unsafe.String(unsafe.SliceData(lower), len(lower))
}

type byteSet [256]bool

func (s *byteSet) add(text string) {
	for _, b := range []byte(text) {
		s[b] = true
	}
}

// span counts the leading bytes that are in accepted.
func (c Chars) span(accepted string) (i int) {
	var set byteSet
	set.add(accepted)
	for set[c.At(i)] {
		i++
	}
	return i
}

// spanUntil counts the leading bytes that are not in rejected.
func (c Chars) spanUntil(rejected string) (i int) {
	if len(rejected) == 1 {
		return c.findOrEnd(rejected[0])
	}
	set := byteSet{0: true}
	set.add(rejected)
	for !set[c.At(i)] {
		i++
	}
	return i
}

// Strspn counts the leading bytes that are in accepted.
func Strspn[S, T any](s S, accepted T) uint64 {
	return uint64(CharsOf(s).span(CharsOf(accepted).Text()))
}

// Strcspn counts the leading bytes that are not in rejected.
func Strcspn[S, T any](s S, rejected T) uint64 {
	return uint64(CharsOf(s).spanUntil(CharsOf(rejected).Text()))
}

// Strpbrk finds the first byte that is in wanted.
func Strpbrk[S, T any](s S, wanted T) S {
	i := int(Strcspn(s, wanted))
	if CharsOf(s).At(i) == 0 {
		i = -1
	}
	return Tail(s, i)
}

var strtokRest *byte

// Strtok returns the next token of s, or of the last string if s is nil.
func Strtok[T any](s *byte, delimiters T) *byte { return StrtokR(s, delimiters, &strtokRest) }

// StrtokR is Strtok with its state in rest.
func StrtokR[T any](s *byte, delimiters T, rest **byte) *byte {
	if s == nil {
		s = *rest
	}
	if s == nil {
		return nil
	}
	token := Tail(s, int(Strspn(s, delimiters)))
	end := Tail(token, int(Strcspn(token, delimiters)))
	if *end != 0 {
		*end = 0
		end = Tail(end, 1)
	}
	*rest = end
	if token == end {
		return nil
	}
	return token
}

// Strsep cuts the first field, which may be empty, off *rest.
func Strsep[T any](rest **byte, delimiters T) *byte {
	field := *rest
	if field == nil {
		return nil
	}
	end := Strpbrk(field, delimiters)
	if end != nil {
		*end = 0
		end = Tail(end, 1)
	}
	*rest = end
	return field
}

// Basename is GNU's: it returns what follows the last slash.
func Basename[S any](path S) S { return Tail(path, strings.LastIndexByte(Text(path), '/')+1) }
