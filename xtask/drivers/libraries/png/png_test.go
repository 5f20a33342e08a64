package png_test

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"testing"
	"unsafe"

	"example.com/png"
	. "user/support"
)

const width, height, stride = 96, 64, 4 * 96

// An error's callback must not return.
func panicWith(_ *png.Struct, message string) { panic(message) }

func newReader(file []byte) (*png.Struct, *png.Info) {
	reader := png.CreateReadStruct(png.LibpngVerString, nil, panicWith, nil)
	reader.SetReadFn(nil, func(_ *png.Struct, buffer *byte, size uint64) {
		file = file[copy(unsafe.Slice(buffer, size), file):]
	})
	return reader, reader.CreateInfoStruct()
}

func newRows(count int, size uint64) (rows [][]byte) {
	for range count {
		rows = append(rows, make([]byte, size))
	}
	return rows
}

func TestWrite(t *testing.T) {
	rows := slices.Collect(slices.Chunk(Load(t, "picture.rgba"), stride))
	AsInC(t, "write", func(t *testing.T, out io.Writer) {
		writer := png.CreateWriteStruct(png.LibpngVerString, nil, panicWith, nil)
		info := writer.CreateInfoStruct()
		defer png.DestroyWriteStruct(writer, info)
		var file []byte
		writer.SetWriteFn(nil, func(_ *png.Struct, piece *byte, size uint64) {
			file = append(file, unsafe.Slice(piece, size)...)
		}, nil)
		writer.SetIhdr(info, width, height, 8, png.ColorTypeRGBA, png.InterlaceAdam7, 0, 0)
		writer.WriteInfo(info)
		writer.WriteImage(rows)
		writer.WriteEnd(info)
		fmt.Fprintf(out, "%d bytes: %08x\n", len(file), Checksum(file))
	})
}

func readIntoRows(out io.Writer, file []byte) {
	reader, info := newReader(file)
	defer png.DestroyReadStruct(reader, info, nil)
	reader.ReadInfo(info)
	reader.SetBgr()
	passes := reader.SetInterlaceHandling()
	reader.ReadUpdateInfo(info)
	fmt.Fprintf(out, "%d by %d, %d bytes a row, %d passes\n",
		reader.GetImageWidth(info), reader.GetImageHeight(info), reader.GetRowbytes(info), passes)
	rows := newRows(int(reader.GetImageHeight(info)), reader.GetRowbytes(info))
	reader.ReadImage(rows)
	reader.ReadEnd(nil)
	for _, row := range rows {
		fmt.Fprintf(out, "%08x\n", Checksum(row))
	}
}

func TestReadIntoRows(t *testing.T) {
	AsInC(t, "rows", func(t *testing.T, out io.Writer) { readIntoRows(out, Load(t, "picture.png")) })
}

func TestReadProgressively(t *testing.T) {
	AsInC(t, "progressive", func(t *testing.T, out io.Writer) {
		reader := png.CreateReadStruct(png.LibpngVerString, nil, panicWith, nil)
		info, rows := reader.CreateInfoStruct(), newRows(height, stride)
		defer png.DestroyReadStruct(reader, info, nil)
		reader.SetProgressiveReadFn(nil, func(*png.Struct, *png.Info) {
			fmt.Fprintf(out, "%d passes\n", reader.SetInterlaceHandling())
			reader.StartReadImage()
		}, func(_ *png.Struct, row *byte, y uint32, pass int32) {
			if row != nil {
				reader.ProgressiveCombineRow(rows[y], unsafe.Slice(row, stride))
			}
			fmt.Fprintf(out, "pass %d, row %d: %08x\n", pass, y, Checksum(rows[y]))
		}, func(*png.Struct, *png.Info) { fmt.Fprintln(out, "end") })
		for piece := range slices.Chunk(Load(t, "picture.png"), 100) {
			reader.ProcessData(info, piece, uint64(len(piece)))
		}
	})
}

func readSimply(t *testing.T, out io.Writer, file []byte) {
	image := png.Image{Version: png.ImageVersion}
	Expect(t, image.BeginReadFromMemory(file, uint64(len(file))), 1)
	image.Format = png.FormatAbgr
	pixels := make([]byte, 4*image.Width*image.Height)
	if image.FinishRead(nil, unsafe.Pointer(&pixels[0]), 0, nil) != 0 {
		fmt.Fprintf(out, "%d by %d: %08x\n", image.Width, image.Height, Checksum(pixels))
	} else {
		fmt.Fprintf(out, "%s\n", bytes.TrimRight(image.Message[:], "\x00"))
	}
}

func TestSimplifiedReading(t *testing.T) {
	file := Load(t, "picture.png")
	AsInC(t, "simplified", func(t *testing.T, out io.Writer) {
		readSimply(t, out, file)
		readSimply(t, out, file[:len(file)/2])
	})
}

func TestDamaged(t *testing.T) {
	file := Load(t, "picture.png")
	file[20] ^= 1
	AsInC(t, "damaged", func(t *testing.T, out io.Writer) {
		fmt.Fprintln(out, PanicOf(func() { readIntoRows(out, file) }))
	})
}

func TestMemoryOfRows(t *testing.T) {
	file := Load(t, "dot.png")
	StaysFlat(t, func(int) { readIntoRows(io.Discard, bytes.Clone(file)) })
}

func TestMemoryOfSimplifiedReading(t *testing.T) {
	file := Load(t, "dot.png")
	StaysFlat(t, func(int) { readSimply(t, io.Discard, bytes.Clone(file)) })
}
