//go:build loops

package pcre2_test

import (
	"io"
	"regexp"
	"testing"
	"unsafe"

	. "user/support"
)

func BenchmarkWords(b *testing.B) {
	const pattern = `\w+`
	subject, code := Load(b, "subject.txt"), compile(io.Discard, pattern)
	size := uint64(len(subject))
	defer code.CodeFree8()
	CompareLoops(b, len(regexp.MustCompile(pattern).FindAllIndex(subject, -1)), func() (sum int64) {
		match := code.MatchDataCreateFromPattern8(nil)
		defer match.MatchDataFree8()
		for start := uint64(0); code.Match8(subject, size, start, 0, match, nil) > 0; {
			offsets := unsafe.Slice(match.GetOvectorPointer8(), 2)
			sum += int64(offsets[1] - offsets[0])
			start = offsets[1]
		}
		return sum
	}, func() int64 { return code.TimedLoop(subject, size) })
}
