package bzip2_test

import (
	"bytes"
	standard "compress/bzip2"
	"io"
	"testing"

	"example.com/bzip2"
	. "user/support"
)

func TestBzip2(t *testing.T) {
	Together(t, func(t *testing.T, number int) {
		plain := Sample(number, 20_000)
		var packed bytes.Buffer
		file, _ := bzip2.WriteOpen(&packed, 1, 0, 0)
		Expect(t, bzip2.Write(file, plain, int32(len(plain))), bzip2.OK)
		bzip2.WriteClose(file, 0, 0, 0)
		unpacked, err := io.ReadAll(standard.NewReader(bytes.NewReader(packed.Bytes())))
		Expect(t, err, nil)
		Expect(t, string(unpacked), string(plain))

		var stream bzip2.Stream
		unpacked = make([]byte, len(plain)+1)
		stream.DecompressInit(0, 0)
		defer stream.DecompressEnd()
		stream.SetNextOut(unpacked, uint32(len(unpacked)))
		for piece := packed.Next(500); len(piece) > 0; piece = packed.Next(500) {
			stream.SetNextIn(piece, uint32(len(piece)))
			Expect(t, stream.Decompress() >= bzip2.OK, true)
		}
		Expect(t, string(unpacked[:stream.TotalOutLo32]), string(plain))
	})
}

func TestMemory(t *testing.T) {
	var packed bytes.Buffer
	file, _ := bzip2.WriteOpen(&packed, 1, 0, 0)
	defer bzip2.WriteClose(file, 0, 0, 0)
	StaysFlat(t, func(int) {
		Expect(t, bzip2.Write(file, make([]byte, 200), 200), bzip2.OK)
		packed.Reset()
	})
}
