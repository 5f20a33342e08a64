//go:build loops

package expat_test

import (
	"testing"
	"unsafe"

	"example.com/expat"
	. "user/support"
)

func BenchmarkEvents(b *testing.B) {
	const rounds = 100
	document := string(Load(b, "shelf.xml"))
	CompareLoops(b, rounds, func() (count int64) {
		for range rounds {
			parser := expat.ParserCreate(expat.NullText)
			parser.SetElementHandler(func(_ unsafe.Pointer, name string, _ unsafe.Pointer) {
				if name == "title" {
					count++
				}
			}, func(unsafe.Pointer, string) { count++ })
			parser.SetCharacterDataHandler(func(_ unsafe.Pointer, text *byte, length int32) {
				count += int64(length) + int64(*text)
			})
			parser.Parse(document, int32(len(document)), 1)
			parser.Free()
		}
		return count
	}, func() int64 { return expat.TimedLoop(document, int32(len(document)), rounds) })
}
