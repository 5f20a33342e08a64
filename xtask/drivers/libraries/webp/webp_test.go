package webp_test

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"testing"
	"unsafe"

	"example.com/webp"
	. "user/support"
)

const width, height, stride = 96, 64, 4 * 96

func printPiece(out io.Writer, piece *byte, size uint64) {
	fmt.Fprintf(out, "%d bytes: %08x\n", size, Checksum(unsafe.Slice(piece, size)))
}

func TestEncodeInOneCall(t *testing.T) {
	picture := Load(t, "picture.rgba")
	AsInC(t, "encode", func(t *testing.T, out io.Writer) {
		printAndFree := func(file *byte, size uint64) {
			printPiece(out, file, size)
			webp.Free(unsafe.Pointer(file))
		}
		printAndFree(webp.EncodeRGBA(picture, width, height, stride, 75))
		printAndFree(webp.EncodeLosslessRGBA(picture, width, height, stride))
		printAndFree(webp.EncodeRGBA(picture, 32, 32, stride, 75))
		printAndFree(webp.EncodeRGBA(picture, 4, 4, stride, 75))
	})
}

func encodeToWriter(t *testing.T, out io.Writer, pixels []byte, width, height int32) {
	var config webp.Config
	var picture webp.Picture
	Expect(t, config.Preset(webp.PresetDrawing, 60) && picture.Init(), true)
	defer picture.Free()
	config.Method, picture.Width, picture.Height = 2, width, height
	picture.SetWriter(func(piece *byte, size uint64, source *webp.Picture) int32 {
		Expect(t, source.Width, width)
		printPiece(out, piece, size)
		return 1
	})
	Expect(t, picture.ImportRGBA(pixels, 4*width), 1)
	Expect(t, config.Encode(&picture), 1)
}

func TestEncodeToWriter(t *testing.T) {
	AsInC(t, "writer", func(t *testing.T, out io.Writer) {
		encodeToWriter(t, out, Load(t, "picture.rgba"), width, height)
	})
}

func TestDecodeInOneCall(t *testing.T) {
	AsInC(t, "decode", func(t *testing.T, out io.Writer) {
		for _, file := range [][]byte{Load(t, "lossy.webp"), Load(t, "lossless.webp")} {
			width, height, _ := webp.GetInfo(file, uint64(len(file)))
			pixels := make([]byte, 4*width*height)
			decoded := webp.DecodeRGBAInto(file, uint64(len(file)), pixels, uint64(len(pixels)), 4*width)
			Expect(t, &decoded[0], &pixels[0])
			fmt.Fprintf(out, "%d by %d: %08x\n", width, height, Checksum(pixels))
		}
	})
}

func decodeIncrementally(out io.Writer, file []byte, width, height int32) (status webp.Vp8StatusCode) {
	pixels := make([]byte, 4*width*height)
	decoder := webp.PiNewRGB(webp.ModeRGBA, pixels, uint64(len(pixels)), 4*width)
	defer decoder.PiDelete()
	for piece := range slices.Chunk(file, 200) {
		status = decoder.PiAppend(piece, uint64(len(piece)))
		fmt.Fprintf(out, "status %d: %08x\n", status, Checksum(pixels))
	}
	return status
}

func TestDecodeIncrementally(t *testing.T) {
	AsInC(t, "incremental", func(t *testing.T, out io.Writer) {
		decodeIncrementally(out, Load(t, "lossy.webp"), width, height)
		decodeIncrementally(out, Load(t, "lossless.webp"), width, height)
	})
}

func TestMemoryOfEncoding(t *testing.T) {
	StaysFlat(t, func(int) { encodeToWriter(t, io.Discard, bytes.Repeat([]byte{0xff}, 4*4*4), 4, 4) })
}

func TestMemoryOfDecoding(t *testing.T) {
	file := Load(t, "dot.webp")
	StaysFlat(t, func(int) { Expect(t, decodeIncrementally(io.Discard, bytes.Clone(file), 4, 4), webp.Vp8StatusOK) })
}
