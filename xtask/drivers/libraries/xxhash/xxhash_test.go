package xxhash_test

import (
	"fmt"
	"io"
	"slices"
	"testing"

	"example.com/xxhash"
	. "user/support"
)

const seed = 7

func TestWhole(t *testing.T) {
	text := Load(t, "text.txt")
	AsInC(t, "whole", func(t *testing.T, out io.Writer) {
		for size := uint64(0); size < uint64(len(text)); size += 1 + size/2 {
			input := text[1:][:size]
			wide := xxhash.Xxh3_128bits(input, size)
			fmt.Fprintf(out, "%d: %x %x %x %x %x\n", size, xxhash.Xxh32(input, size, seed),
				xxhash.Xxh64(input, size, seed), xxhash.Xxh3_64bits(input, size), wide.High64, wide.Low64)
		}
	})
}

func TestStream(t *testing.T) {
	text := Load(t, "text.txt")
	AsInC(t, "stream", func(t *testing.T, out io.Writer) {
		state := xxhash.Xxh3CreateState()
		defer state.Xxh3FreeState()
		state.Xxh3_64bitsResetWithSeed(seed)
		for piece := range slices.Chunk(text, 97) {
			state.Xxh3_64bitsUpdate(piece, uint64(len(piece)))
			fmt.Fprintf(out, "%x\n", state.Xxh3_64bitsDigest())
		}
	})
}

func TestMemoryOfOneHash(t *testing.T) {
	key := make([]byte, 16)
	Expect(t, testing.AllocsPerRun(1000, func() { xxhash.Xxh64(key, 16, seed) }), 0)
	Expect(t, testing.AllocsPerRun(1000, func() { xxhash.Xxh3_64bits(key, 16) }), 0)
}

func TestMemoryOfStreams(t *testing.T) {
	StaysFlat(t, func(int) {
		state := xxhash.Xxh3CreateState()
		state.Xxh3_64bitsReset()
		state.Xxh3_64bitsUpdate(make([]byte, 1000), 1000)
		state.Xxh3_64bitsDigest()
		state.Xxh3FreeState()
	})
}
