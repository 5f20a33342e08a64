//go:build loops

package webp_test

import (
	"testing"

	"example.com/webp"
	. "user/support"
)

func BenchmarkIcons(b *testing.B) {
	const rounds = 600
	file, pixels := Load(b, "icon.webp"), make([]byte, 4*32*32)
	size := uint64(len(file))
	CompareLoops(b, rounds, func() (sum int64) {
		for range rounds {
			width, height, _ := webp.GetInfo(file, size)
			webp.DecodeRGBAInto(file, size, pixels, uint64(len(pixels)), 4*width)
			sum += int64(pixels[4*width*height-2])
		}
		return sum
	}, func() int64 { return webp.TimedLoop(file, size, rounds) })
}
