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
		Expect(t, bzip2.Write(file, plain), bzip2.OK)
		bzip2.WriteClose(file, 0)
		unpacked, err := io.ReadAll(standard.NewReader(bytes.NewReader(packed.Bytes())))
		Expect(t, err, nil)
		Expect(t, string(unpacked), string(plain))

		stream, unpacked := bzip2.NewStream(), make([]byte, len(plain)+1)
		defer stream.Free()
		stream.DecompressInit(0, 0)
		defer stream.DecompressEnd()
		stream.SetNextOut(unpacked)
		for piece := packed.Next(500); len(piece) > 0; piece = packed.Next(500) {
			stream.SetNextIn(piece)
			Expect(t, stream.Decompress() >= bzip2.OK, true)
		}
		Expect(t, string(unpacked[:stream.TotalOutLo32]), string(plain))
	})
}
