//go:build loops

package xxhash_test

import (
	"testing"

	"example.com/xxhash"
	. "user/support"
)

func BenchmarkShortKeys(b *testing.B) {
	const rounds = 2_000_000
	CompareLoops(b, rounds, func() (sum int64) {
		key := make([]byte, 16)
		for round := range rounds {
			key[0] = byte(round)
			sum += int64(xxhash.Xxh64(key, 16, 0) & 0xff)
		}
		return sum
	}, func() int64 { return xxhash.TimedLoop(rounds) })
}
