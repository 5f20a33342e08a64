//go:build loops

package png_test

import (
	"testing"

	"example.com/png"
	. "user/support"
)

func BenchmarkIcons(b *testing.B) {
	const rounds = 600
	file, row := Load(b, "icon.png"), make([]byte, 4*32)
	CompareLoops(b, rounds, func() (sum int64) {
		for range rounds {
			reader, info := newReader(file)
			reader.ReadInfo(info)
			for range reader.GetImageHeight(info) {
				reader.ReadRow(row, nil)
				sum += int64(row[1])
			}
			png.DestroyReadStruct(reader, info, nil)
		}
		return sum
	}, func() int64 { return png.TimedLoop(file, uint64(len(file)), rounds) })
}
