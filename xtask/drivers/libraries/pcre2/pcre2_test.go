package pcre2_test

import (
	"fmt"
	"io"
	"testing"
	"unsafe"

	"example.com/pcre2"
	. "user/support"
)

const addressPattern = `user(\d+)@(\w+)\.example`

func compile(out io.Writer, pattern string) *pcre2.RealCode8 {
	code, status, offset := pcre2.Compile8([]byte(pattern), uint64(len(pattern)), 0, nil)
	if code == nil {
		message := make([]byte, 100)
		length := pcre2.GetErrorMessage8(status, message, uint64(len(message)))
		fmt.Fprintf(out, "%s at %d\n", message[:length], offset)
	}
	return code
}

func findAll(t *testing.T, out io.Writer, pattern string, subject []byte) {
	code := compile(out, pattern)
	defer code.CodeFree8()
	match := code.MatchDataCreateFromPattern8(nil)
	defer match.MatchDataFree8()
	offsets, last := unsafe.Slice(match.GetOvectorPointer8(), 2), make([]byte, 40)
	for start := uint64(0); ; start = offsets[1] {
		groups := code.Match8(subject, uint64(len(subject)), start, 0, match, nil)
		if groups <= 0 {
			fmt.Fprintf(out, "status %d\n", groups)
			return
		}
		length, status := match.SubstringCopyBynumber8(uint32(groups-1), last, uint64(len(last)))
		Expect(t, status, 0)
		fmt.Fprintf(out, "%d to %d: %s\n", offsets[0], offsets[1], last[:length])
	}
}

func TestAllMatches(t *testing.T) {
	subject := Load(t, "subject.txt")
	AsInC(t, "matches", func(t *testing.T, out io.Writer) {
		findAll(t, out, addressPattern, subject)
		findAll(t, out, `(\d{4})-(\d\d)-(\d\d)`, subject)
	})
}

func TestSubstitute(t *testing.T) {
	subject, replacement := Load(t, "subject.txt")[:10000], []byte("$3.$2.${year}")
	AsInC(t, "substitute", func(t *testing.T, out io.Writer) {
		code, output := compile(out, `(?<year>\d{4})-(\d\d)-(\d\d)`), make([]byte, 20000)
		defer code.CodeFree8()
		size, count := code.Substitute8(subject, uint64(len(subject)), 0, pcre2.SubstituteGlobal, nil, nil,
			replacement, uint64(len(replacement)), output, uint64(len(output)))
		var groups uint32
		code.PatternInfo8(pcre2.InfoCapturecount, unsafe.Pointer(&groups))
		fmt.Fprintf(out, "%d groups, %d dates: %08x\n", groups, count, Checksum(output[:size]))
	})
}

func TestMalformed(t *testing.T) {
	AsInC(t, "malformed", func(t *testing.T, out io.Writer) { compile(out, "a(b|c") })
}

func TestMemoryOfLargeSubject(t *testing.T) {
	subject := Load(t, "subject.txt")
	allocated := AllocatedBy(func() { findAll(t, io.Discard, addressPattern, subject) })
	Expect(t, allocated < uint64(len(subject)), true)
}

func TestMemoryOfManySubjects(t *testing.T) {
	StaysFlat(t, func(round int) {
		findAll(t, io.Discard, addressPattern, fmt.Appendf(nil, "%200s user%d@host.example", "to", round))
	})
}
