//go:build loops

package zlib_test

import (
	"testing"

	"example.com/zlib"
	. "user/support"
)

func BenchmarkInflate(b *testing.B) {
	const rounds = 200
	packed, buffer := deflatedByGo(Sample(0, 50_000)), make([]byte, 4096)
	CompareLoops(b, rounds, func() (sum int64) {
		for range rounds {
			var stream zlib.Stream
			stream.SetNextIn(packed, uint32(len(packed)))
			for status := stream.InflateInit(); status == zlib.OK; {
				stream.SetNextOut(buffer, uint32(len(buffer)))
				status = stream.Inflate(zlib.NoFlush)
				sum += int64(len(buffer)) - int64(stream.AvailOut) + int64(buffer[0])
			}
			stream.InflateEnd()
		}
		return sum
	}, func() int64 { return zlib.TimedLoop(packed, uint32(len(packed)), rounds) })
}
