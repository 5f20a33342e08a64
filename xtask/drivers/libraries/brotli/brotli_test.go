package brotli_test

import (
	"fmt"
	"io"
	"testing"

	"example.com/brotli"
	. "user/support"
)

const inputPiece, outputPiece, windowBits = 3000, 700, 16

func compressInPieces(t *testing.T, out io.Writer, text []byte, quality uint32) (packed []byte) {
	encoder := brotli.EncoderCreateInstance()
	defer encoder.EncoderDestroyInstance()
	encoder.EncoderSetParameter(brotli.ParamQuality, quality)
	encoder.EncoderSetParameter(brotli.ParamLgwin, windowBits)
	buffer := make([]byte, outputPiece)
	for consumed := 0; !encoder.EncoderIsFinished(); {
		piece, operation := text[consumed:min(consumed+inputPiece, len(text))], brotli.OperationProcess
		if len(piece) == 0 {
			operation = brotli.OperationFinish
		}
		_, unread, _, unfilled, _, ok := encoder.EncoderCompressStream(operation, uint64(len(piece)), piece, outputPiece, buffer)
		Expect(t, ok, true)
		consumed += len(piece) - len(unread)
		packed = append(packed, buffer[:len(buffer)-len(unfilled)]...)
		fmt.Fprintf(out, "%d in, %d out\n", consumed, len(packed))
	}
	fmt.Fprintf(out, "packed: %08x\n", Checksum(packed))
	return packed
}

func decompressInPieces(out io.Writer, packed []byte) (text []byte) {
	decoder := brotli.DecoderCreateInstance()
	defer decoder.DecoderDestroyInstance()
	buffer := make([]byte, outputPiece)
	for consumed := 0; ; {
		piece := packed[consumed:min(consumed+inputPiece, len(packed))]
		_, unread, _, unfilled, _, result := decoder.DecoderDecompressStream(uint64(len(piece)), piece, outputPiece, buffer)
		consumed += len(piece) - len(unread)
		text = append(text, buffer[:len(buffer)-len(unfilled)]...)
		fmt.Fprintf(out, "result %d: %d in, %d out\n", result, consumed, len(text))
		if result <= brotli.DecoderResultSuccess {
			fmt.Fprintf(out, "%s: %08x\n", brotli.DecoderErrorString(decoder.DecoderGetErrorCode()), Checksum(text))
			return text
		}
	}
}

func TestStreams(t *testing.T) {
	text := Load(t, "text.txt")
	AsInC(t, "streams", func(t *testing.T, out io.Writer) {
		for _, quality := range []uint32{1, 6, 11} {
			decompressInPieces(out, compressInPieces(t, out, text, quality))
		}
	})
}

func TestWhole(t *testing.T) {
	text := Load(t, "text.txt")
	AsInC(t, "whole", func(t *testing.T, out io.Writer) {
		size := uint64(len(text))
		packed, unpacked := make([]byte, size), make([]byte, size)
		packedSize, _ := brotli.EncoderCompress(5, windowBits, brotli.ModeText, size, text, size, packed)
		unpackedSize, _ := brotli.DecoderDecompress(packedSize, packed, size, unpacked)
		fmt.Fprintf(out, "%08x, %08x\n", Checksum(packed[:packedSize]), Checksum(unpacked[:unpackedSize]))
	})
}

func TestDamaged(t *testing.T) {
	packed := Load(t, "text.br")
	for index := 5; index < 25; index++ {
		packed[index] = 0xff
	}
	AsInC(t, "damaged", func(t *testing.T, out io.Writer) { decompressInPieces(out, packed) })
}

func TestMemory(t *testing.T) {
	text := Sample(0, 100)
	StaysFlat(t, func(int) {
		packed := compressInPieces(t, io.Discard, text, 1)
		Expect(t, string(decompressInPieces(io.Discard, packed)), string(text))
	})
}
