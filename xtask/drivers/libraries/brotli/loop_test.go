//go:build loops

package brotli_test

import (
	"testing"

	"example.com/brotli"
	. "user/support"
)

func BenchmarkDecompress(b *testing.B) {
	const rounds = 300
	packed, buffer := Load(b, "text.br"), make([]byte, 4096)
	CompareLoops(b, rounds, func() (sum int64) {
		for range rounds {
			decoder, unread := brotli.DecoderCreateInstance(), packed
			for result := brotli.DecoderResultNeedsMoreOutput; result == brotli.DecoderResultNeedsMoreOutput; {
				var unfilled []byte
				_, unread, _, unfilled, _, result = decoder.DecoderDecompressStream(uint64(len(unread)), unread, 4096, buffer)
				sum += int64(len(buffer) - len(unfilled) + int(buffer[0]))
			}
			decoder.DecoderDestroyInstance()
		}
		return sum
	}, func() int64 { return brotli.TimedLoop(packed, uint64(len(packed)), rounds) })
}
