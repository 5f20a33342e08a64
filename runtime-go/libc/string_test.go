package libc

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unsafe"
)

func expect[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func indexIn(whole, found *byte) int {
	if found == nil {
		return -1
	}
	return int(uintptr(Address(found)) - uintptr(Address(whole)))
}

func TestStringsAgreeWithGo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func(maxLength int) string {
		text := make([]byte, random.IntN(maxLength))
		rarity := 2 << random.IntN(10)
		for i := range text {
			text[i] = "b\xe9a"[min(random.IntN(rarity), 2)]
		}
		return string(text)
	}
	sign := func(order int32) int { return int(min(max(order, -1), 1)) }
	for range 3000 {
		a, b, needle := word(1<<random.IntN(14)), word(600), word(6)
		rawA, rawB, common := CString(a), CString(b), uint64(min(len(a), len(b)))
		expect(t, Strlen(rawA), uint64(len(a)))
		expect(t, sign(Strcmp(rawA, rawB)), strings.Compare(a, b))
		expect(t, Strcmp(a, rawB), Strcmp(rawA, b))
		expect(t, Strcmp(a, rawA), 0)
		if at := random.IntN(len(a) + 1); at < len(a) {
			changed := a[:at] + "c" + a[at+1:]
			expect(t, Strcmp(rawA, changed), int32(a[at])-'c')
			expect(t, Memcmp(changed, rawA, uint64(len(a))), 'c'-int32(a[at]))
			expect(t, Strcmp(a[:at], rawA), -int32(a[at]))
		}
		expect(t, Memcmp(a, rawB, common+1), Strcmp(a, b))
		expect(t, sign(Strncmp(rawA, b, common)), strings.Compare(a[:common], b[:common]))
		expect(t, indexIn(rawA, Strchr(rawA, 0xe9)), strings.IndexByte(a, 0xe9))
		expect(t, indexIn(rawA, Strchr(rawA, 0)), len(a))
		expect(t, indexIn(rawA, Strrchr(rawA, 'b')), strings.LastIndexByte(a, 'b'))
		expect(t, indexIn(rawA, Strstr(rawA, needle)), strings.Index(a, needle))
		expect(t, indexIn(rawA, Strcasestr(rawA, strings.ReplaceAll(needle, "b", "B"))), strings.Index(a, needle))
		expect(t, Strspn(a, "a"), uint64(len(a)-len(strings.TrimLeft(a, "a"))))
		expect(t, Strcspn(rawA, "bc"), Strcspn(a, "b"))
		expect(t, Text(Memset(rawA, 'z', uint64(len(a)))), strings.Repeat("z", len(a)))
		Free(Address(rawA))
		Free(Address(rawB))
	}
}

func TestScansStopAtTheirPage(t *testing.T) {
	// The last bytes of a mapping, after which a read may fault.
	const size = 1 << 16
	pages := mapPages(size)
	defer unmapPages(pages, size)
	for length := range 100 {
		text := strings.Repeat("a", length)
		raw := Strcpy(unsafe.Add(pages, size-length-1), text)
		expect(t, Strlen(raw), uint64(length))
		expect(t, Strcmp(raw, CString(text)), 0)
		expect(t, Strncmp(raw, text+"b", uint64(length)), 0)
		expect(t, Strncmp(text+"b", raw, uint64(length)+1), 'b')
		expect(t, Strchr(raw, 'b'), nil)
		expect(t, Memchr(raw, 0, 1<<40), unsafe.Add(raw, length))
	}
}

func TestViewsKeepTheirShape(t *testing.T) {
	buffer := Memset(make([]byte, 8, 12), 'x', 8)
	expect(t, string(Memcpy(buffer, "a:b", 4)), "a:b\x00xxxx")
	tail := Strchr(buffer, ':')
	expect(t, [2]int{len(tail), cap(tail)}, [2]int{7, 11})
	expect(t, Strchr(buffer, '?') == nil, true)
	expect(t, Text(Strchr(uintptr(Address(CString("a:b"))), 'b')), "b")
	expect(t, string(Strncpy(buffer, "hi", 6)), "hi\x00\x00\x00\x00xx")
	expect(t, cap(Mempcpy(buffer[:2:2], "ab", 2)), 0)
	expect(t, Strlen("ab\x00c"), 2)
	expect(t, IsNull(""), false)
	expect(t, Text((*byte)(nil)), "")
}

func TestTokens(t *testing.T) {
	var tokens, fields []string
	for token := Strtok(CString(",a,,bc;"), ",;"); token != nil; token = Strtok(nil, ",;") {
		tokens = append(tokens, Text(token))
	}
	for rest := CString(",a,,bc;"); rest != nil; {
		fields = append(fields, Text(Strsep(&rest, ",;")))
	}
	expect(t, strings.Join(tokens, "|"), "a|bc")
	expect(t, strings.Join(fields, "|"), "|a||bc|")
}

func TestVersionOrder(t *testing.T) {
	ordered := strings.Fields("a000 a00 a01 a010 a09 a0 a1 a9 a10 b")
	for i := range ordered[1:] {
		expect(t, Strverscmp(ordered[i], ordered[i+1]) < 0, true)
	}
}

func wide(text string) *int32 { return &[]rune(text + "\x00")[0] }

func TestWideStrings(t *testing.T) {
	expect(t, string(WideText(Wcsstr(wide("aabaabaaé"), wide("aabaaé")), 99)), "aabaaé")
	expect(t, Wcsstr(wide("aab"), wide("abb")), nil)
	expect(t, Wcscmp(wide("aé"), wide("az")), 1)
	var end *int32
	text := wide("  -0x1fé")
	expect(t, Wcstol(text, &end, 0), -31)
	expect(t, *end, 'é')
}

func TestMultibyteFollowsTheLocale(t *testing.T) {
	var c int32
	var state MbState
	expect(t, Mbrtowc(&c, "é", 2, &state), InvalidSequence)
	expect(t, Setlocale(lcAll, "xx_XX"), nil)
	expect(t, Text(Setlocale(lcCtype, "C.UTF-8")), "C.UTF-8")
	mixed := GoString(Setlocale(lcAll, (*byte)(nil)))
	Setlocale(lcAll, "C")
	Setlocale(lcAll, mixed)
	defer Setlocale(lcAll, "C")

	expect(t, Mbrtowc(&c, "\xe2\x82", 2, &state), IncompleteSequence)
	expect(t, Mbrtowc(&c, "\xac", 1, &state), 1)
	expect(t, c, '€')
	for _, bad := range []string{"\xc0\x80", "\xe0\x80\x80", "\xed\xa0\x80", "\x80"} {
		expect(t, Mbrtowc(&c, bad, 3, &state), InvalidSequence)
	}
	var units [2]uint16
	expect(t, Mbrtoc16(&units[0], "😀", 4, &state), 4)
	expect(t, Mbrtoc16(&units[1], "", 0, &state), storedUnit)
	buffer := make([]byte, 8)
	expect(t, C16rtomb(buffer, units[0], &state)+C16rtomb(buffer, units[1], &state), 4)
	expect(t, Text(buffer), "😀")
	expect(t, Wcstombs(buffer, wide("a€€"), 6), 4)
	expect(t, Mbstowcs(nil, "a€€", 0), 3)
	expect(t, Wcswidth(wide("a世\u0301"), 9), 3)
	expect(t, Towupper('é'), 'É')
}

func TestShortComparisonsStopAtTheirEnds(t *testing.T) {
	const text = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGH"
	raw := CString(text)
	for length := range len(text) {
		// What follows a Go string in memory is no part of it.
		start, size, other := text[:length], uint64(length), text[:length]+"!"
		expect(t, Strlen(start), size)
		expect(t, Strchrnul(start, int32(text[length])), "")
		expect(t, Strcmp(start, raw), -int32(text[length]))
		expect(t, Strcmp(raw, start), int32(text[length]))
		expect(t, Strncmp(raw, other, size), 0)
		expect(t, Strncmp(raw, other, size+1), int32(text[length])-'!')
		expect(t, Memcmp(raw, other, size), 0)
		expect(t, Memcmp(other, raw, size+1), '!'-int32(text[length]))
		expect(t, len(Memmem(start, size+1, text[length:length+1], 1)), 0)
	}
	expect(t, Memrchr("abc", 0, 4), "")
}

func TestWideNumbersOfAnyLength(t *testing.T) {
	var end *int32
	text := wide(" " + strings.Repeat("0", 1000) + "12+3")
	expect(t, Wcstod(text, &end), 12)
	expect(t, *end, '+')
	text = wide(" " + strings.Repeat("x", 1000))
	expect(t, Wcstol(text, &end, 10), 0)
	expect(t, end, text)
}

func TestShortCallsAtEachDistanceFromAPageEnd(t *testing.T) {
	pages := mapPages(2 * pageSize)
	defer unmapPages(pages, 2*pageSize)
	const text = "0123456789\x01\x80\xffdefghijklmnopqrstuvwxyzABCD"
	for distance := range 2 * len(text) {
		for length := range len(text) {
			// What follows the NUL must not count.
			raw, size := (*byte)(unsafe.Add(pages, pageSize-distance)), uint64(length)
			Strcpy(raw, text)
			*Add(raw, length) = 0
			next, other := int32(text[length]), text[:length]+"\x00!"
			expect(t, Strlen(raw), size)
			expect(t, Strcmp(raw, other), 0)
			expect(t, Strcmp(text[:length], raw), 0)
			expect(t, Strcmp(text, raw), next)
			expect(t, Strncmp(raw, text, size), 0)
			expect(t, Strncmp(raw, text, size+1), -next)
			expect(t, Strncmp(other, raw, 1<<64-1), 0)
			expect(t, Memcmp(raw, text, size), 0)
			expect(t, Memcmp(raw, text, size+1), -next)
			expect(t, indexIn(raw, Strchr(raw, 256)), length)
			expect(t, indexIn(raw, Strchr(raw, next)), -1)
			expect(t, indexIn(raw, Strchr(raw, int32(text[length/2]))), strings.IndexByte(text[:length], text[length/2]))
		}
	}
}

func TestFillsStayInside(t *testing.T) {
	for size := range 200 {
		for _, filler := range []string{"\x00", "\xe9"} {
			buffer := []byte(strings.Repeat("-", size+2))
			Memset(buffer[1:], 256+int32(filler[0]), uint64(size))
			expect(t, string(buffer), "-"+strings.Repeat(filler, size)+"-")
		}
	}
}

var benchmarkSink int

func BenchmarkShortStrings(b *testing.B) {
	var words [8]*byte
	for i, word := range [...]string{"id", "name", "length", "lengths", "prototype", "prototypes", "tag:yaml.org,2002:str", "tag:yaml.org,2002:seq"} {
		words[i] = Strcpy((*byte)(Malloc(32)), word)
	}
	buffer := Malloc(32)
	run := func(name string, call func(x, y *byte, size uint64) int) {
		b.Run(name, func(b *testing.B) {
			for i := range b.N {
				benchmarkSink += call(words[i&7], words[i&7^1], uint64(3+i&7*3))
			}
		})
	}
	run("nothing", func(_, _ *byte, _ uint64) int { return 0 })
	run("strlen", func(x, _ *byte, _ uint64) int { return int(Strlen(x)) })
	run("strcmp", func(x, y *byte, _ uint64) int { return int(Strcmp(x, y)) })
	run("strcmp with a literal", func(x, _ *byte, _ uint64) int { return int(Strcmp(x, "length")) })
	run("strncmp", func(x, y *byte, size uint64) int { return int(Strncmp(x, y, size)) })
	run("memcmp", func(x, y *byte, size uint64) int { return int(Memcmp(x, y, size)) })
	run("strchr", func(x, _ *byte, _ uint64) int { return int(uintptr(Address(Strchr(x, 'e')))) })
	run("memset", func(_, _ *byte, size uint64) int { Memset(buffer, int32(size&1), size); return 0 })
}
