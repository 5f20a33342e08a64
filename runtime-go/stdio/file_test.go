package stdio

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"unsafe"

	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
)

func openWith(t *testing.T, content, mode string) (f *File, onDisk func() string) {
	path := filepath.Join(t.TempDir(), "file")
	expect(t, os.WriteFile(path, []byte(content), 0o600), nil)
	f = Fopen(path, mode)
	t.Cleanup(func() { f.Close() })
	return f, func() string {
		data, _ := os.ReadFile(path)
		return string(data)
	}
}

func TestReadingWritingAndSeeking(t *testing.T) {
	f, onDisk := openWith(t, "one\ntwo\n", "r+")
	line := make([]byte, 16)
	expect(t, libc.Text(Fgets(line, 16, f)), "one\n")
	f.Ungetc('!')
	expect(t, f.Tell(), 3)
	expect(t, f.Getc(), '!')
	f.SeekTo(0, seekCurrent)
	Fputs("TW", f)
	expect(t, f.Tell(), 6)
	f.Rewind()
	expect(t, Fread(line, 3, 5, f), 2)
	expect(t, [2]int32{f.Eof(), f.Failed()}, [2]int32{1, 0})
	expect(t, Fgets(line, 16, f) == nil, true)
	expect(t, onDisk(), "one\nTWo\n")
}

func TestModes(t *testing.T) {
	f, onDisk := openWith(t, "abc", "a")
	expect(t, f.Tell(), 3)
	expect(t, f.Getc(), EOF)
	expect(t, [2]int32{f.Failed(), *libc.Errno()}, [2]int32{1, libc.EBADF})
	Fwrite("d", 1, 2, f)
	(*File)(nil).Flush()
	expect(t, onDisk(), "abcd\x00")
	expect(t, f.Putwc('e'), libc.WEOF)
	number := f.Fileno()
	expect(t, Freopen((*byte)(nil), "r", f), f)
	expect(t, [2]int32{f.Fileno(), f.Getc()}, [2]int32{number, 'a'})
	expect(t, Fopen("name", "z"), nil)
}

func TestBuffering(t *testing.T) {
	f, onDisk := openWith(t, "", "w")
	Fputs("a\n", f)
	expect(t, onDisk(), "")
	Fputs(strings.Repeat("x", 10_000), f)
	expect(t, len(onDisk()), 2*bufferSize)
	f.SetLineBuffered()
	Fprintf(f, "b\n%c", 'c')
	expect(t, onDisk()[10_002:], "b\n")
	Setbuf(f, []byte(nil))
	f.Putc('d')
	expect(t, onDisk()[10_002:], "b\ncd")
}

func TestLinesOfAnyLength(t *testing.T) {
	long := strings.Repeat("x", 20_000) + "\n"
	f, _ := openWith(t, long+"12 end", "r")
	var line *byte
	var capacity uint64
	var number int32
	expect(t, f.GetLine(&line, &capacity), int64(len(long)))
	expect(t, libc.Text(line), long)
	expect(t, Fscanf(f, "%d", &number), 1)
	f.GetLine(&line, &capacity)
	expect(t, libc.Text(line), " end")
	expect(t, f.GetLine(&line, &capacity), -1)
}

func TestMemoryStreams(t *testing.T) {
	var text *byte
	var size uint64
	f := OpenMemstream(&text, &size)
	Fprintf(f, "%d apples", 12)
	expect(t, f.Close(), 0)
	expect(t, libc.Text(text), "12 apples")
	f = Fmemopen(unsafe.Pointer(text), size, "r+")
	Fputs("34", f)
	f.SeekTo(-1, seekEnd)
	expect(t, [2]int32{f.Getc(), f.Getc()}, [2]int32{'s', EOF})
	f.Close()
	expect(t, libc.Text(text), "34 apples")

	written := ""
	f = Fopencookie(nil, "w", CookieFunctions{Write: func(_ unsafe.Pointer, data *byte, size uint64) int64 {
		written += string(libc.Memory(data, size))
		return int64(size)
	}})
	Fputs("crumbs", f)
	f.Close()
	expect(t, written, "crumbs")
}

func TestWideStream(t *testing.T) {
	useUTF8(t)
	f := Tmpfile()
	defer f.Close()
	expect(t, Fwprintf(f, wide("é%d€\n"), 5), 4)
	expect(t, Fprintf(f, "narrow"), -1)
	f.Rewind()
	var number int32
	expect(t, Fwscanf(f, wide("é%d"), &number), 1)
	expect(t, f.Getwc(), '€')
}

func TestLockKeepsLinesWhole(t *testing.T) {
	f, onDisk := openWith(t, "", "w")
	var group sync.WaitGroup
	for range 4 {
		group.Add(1)
		go libc.RunThread(func() {
			defer group.Done()
			for range 500 {
				f.Lock()
				f.Putc('<')
				Fprintf(f, "%s", ">")
				f.Unlock()
			}
		})
	}
	group.Wait()
	f.Flush()
	expect(t, onDisk(), strings.Repeat("<>", 2000))
}

func TestNothingEscapes(t *testing.T) {
	f, _ := openWith(t, "", "w+")
	counter := int32(1000)
	expect(t, testing.AllocsPerRun(10, func() {
		var a, b [64]byte
		var number int32
		var real float64
		counter++
		Snprintf(a[:], 64, "%d %g %s", counter, float64(counter)/7, "word")
		Sscanf(&a, "%d %lf %s", &number, &real, b[:])
		Fprintf(f, "%s %5.2f\n", &b, real)
		Fwrite(&number, 4, 1, f)
		f.Rewind()
		Fscanf(f, "%[a-z]", &b)
		Fgets(a[:], 64, f)
		Fread(&number, 4, 1, f)
	}), 0)
}

// A []byte("text") is read-only memory unless the compiler sees that it is written.
func TestConvertedStringsAreWritable(t *testing.T) {
	f, _ := openWith(t, "abcdef", "r")
	a, b, c, d, e, g := []byte("..."), []byte("..."), []byte("..."), []byte("..."), []byte("..."), []byte("...")
	Sprintf(a, "%d", 1)
	Sscanf("2", "%s", b)
	fd.Read(f.Fileno(), c)
	Fread(d, 1, 1, f)
	Fgets(e, 2, f)
	Fscanf(f, "%c", &g[0])
	expect(t, [6]byte{a[0], b[0], c[0], d[0], e[0], g[0]}, [6]byte{'1', '2', 'a', 'd', 'e', 'f'})
	h, i, j := []byte("..."), []byte("..."), []byte("..\x00.")
	libc.Memset(h, 'h', 1)
	libc.Strcpy(i, "i")
	libc.Strcat(j, "j")
	expect(t, [3]byte{h[0], i[0], j[2]}, [3]byte{'h', 'i', 'j'})
}
