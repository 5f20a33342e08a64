// Package centropy is the system's random bytes.
package centropy

import (
	"crypto/rand"

	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
)

// Arc4randomBuf fills a buffer.
func Arc4randomBuf[D any](buffer D, size uint64) { rand.Read(libc.Memory(buffer, size)) }

// Getrandom fills a buffer, and returns its size.
func Getrandom[D any](buffer D, size uint64, _ uint32) int64 {
	Arc4randomBuf(buffer, size)
	return int64(size)
}

// Getentropy fills a buffer of up to 256 bytes.
func Getentropy[D any](buffer D, size uint64) int32 {
	if size > 256 {
		return fd.Fail(libc.EIO)
	}
	Arc4randomBuf(buffer, size)
	return 0
}

// Arc4random returns 32 random bits.
func Arc4random() (value uint32) {
	Arc4randomBuf(&value, 4)
	return value
}

// Arc4randomUniform returns a number below bound, or 0.
func Arc4randomUniform(bound uint32) uint32 {
	for bound > 1 {
		// The lowest 2^32 % bound values would favour small results.
		if value := Arc4random(); value >= -bound%bound {
			return value % bound
		}
	}
	return 0
}
