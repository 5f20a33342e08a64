package zlib_test

import (
	"bytes"
	standard "compress/zlib"
	"io"
	"path/filepath"
	"testing"

	"example.com/zlib"
	. "user/support"
)

func deflatedByGo(plain []byte) []byte {
	var packed bytes.Buffer
	writer := standard.NewWriter(&packed)
	writer.Write(plain)
	writer.Close()
	return packed.Bytes()
}

func inflatedByGo(t *testing.T, packed []byte) string {
	reader, err := standard.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	plain, err := io.ReadAll(reader)
	Expect(t, err, nil)
	return string(plain)
}

// pump feeds a stream in small pieces, and checks that it reads the caller's own bytes.
func pump(t *testing.T, stream *zlib.Stream, input []byte, step func(isLast bool) int32) (output []byte) {
	buffer := make([]byte, 300)
	for status := int32(zlib.OK); status != zlib.StreamEnd; {
		if stream.AvailIn == 0 && len(input) > 0 {
			piece := input[:min(len(input), 1000)]
			stream.SetNextIn(piece, uint32(len(piece)))
			Expect(t, &stream.NextIn()[0], &piece[0])
			input = input[len(piece):]
		}
		stream.SetNextOut(buffer, uint32(len(buffer)))
		if status = step(len(input) == 0); status < 0 {
			t.Fatal(status, stream.Msg())
		}
		output = append(output, buffer[:len(buffer)-int(stream.AvailOut)]...)
	}
	return output
}

func TestZlibInOneCall(t *testing.T) {
	Together(t, func(t *testing.T, number int) {
		plain := Sample(number, 50_000)
		packed := make([]byte, zlib.CompressBound(uint64(len(plain))))
		size, status := zlib.Compress(packed, uint64(len(packed)), plain, uint64(len(plain)))
		Expect(t, status, zlib.OK)
		Expect(t, inflatedByGo(t, packed[:size]), string(plain))
		packed, unpacked := deflatedByGo(plain), make([]byte, len(plain))
		size, status = zlib.Uncompress(unpacked, uint64(len(unpacked)), packed, uint64(len(packed)))
		Expect(t, status, zlib.OK)
		Expect(t, string(unpacked[:size]), string(plain))
	})
}

func TestZlibStreams(t *testing.T) {
	Together(t, func(t *testing.T, number int) {
		plain := Sample(number, 50_000)
		var deflater, inflater zlib.Stream
		Expect(t, deflater.DeflateInit(zlib.BestCompression), zlib.OK)
		defer deflater.DeflateEnd()
		packed := pump(t, &deflater, plain, func(isLast bool) int32 {
			if isLast {
				return deflater.Deflate(zlib.Finish)
			}
			return deflater.Deflate(zlib.NoFlush)
		})
		Expect(t, inflatedByGo(t, packed), string(plain))
		Expect(t, inflater.InflateInit(), zlib.OK)
		defer inflater.InflateEnd()
		unpacked := pump(t, &inflater, deflatedByGo(plain), func(bool) int32 { return inflater.Inflate(zlib.NoFlush) })
		Expect(t, string(unpacked), string(plain))
	})
}

func TestZlibFiles(t *testing.T) {
	path := filepath.Join(t.TempDir(), "note.gz")
	Expect(t, zlib.Gzopen(path, "r"), nil)
	Expect(t, zlib.GoErrno().Error(), "No such file or directory")
	file := zlib.Gzopen(path, "w")
	file.Gzprintf("%s %d\n", "line", 1)
	Expect(t, file.Gzclose(), zlib.OK)
	file = zlib.Gzopen(path, "r")
	defer file.Gzclose()
	line, _, _ := bytes.Cut(file.Gzgets(make([]byte, 20), 20), []byte{0})
	Expect(t, string(line), "line 1\n")
}

func TestMemoryOfZlib(t *testing.T) {
	large, packed := make([]byte, 32<<20), make([]byte, 1<<20)
	before := ResidentBytes()
	allocated := AllocatedBy(func() { zlib.Compress(packed, uint64(len(packed)), large, uint64(len(large))) })
	// Untouched pages are not resident, and a copy of them would be.
	Expect(t, allocated < 1<<20 && ResidentBytes()-before < 16<<20, true)

	plain := Sample(0, 100)
	StaysFlat(t, func(int) {
		var stream zlib.Stream
		stream.DeflateInit2(zlib.BestSpeed, zlib.Deflated, 9, 1, zlib.DefaultStrategy)
		stream.SetNextIn(plain, uint32(len(plain)))
		stream.SetNextOut(packed, uint32(len(packed)))
		Expect(t, stream.Deflate(zlib.Finish), zlib.StreamEnd)
		stream.DeflateEnd()
	})
}
