package user

// One test for each comment of lib.h.

import (
	"bytes"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
	"unsafe"
	"weak"

	"program/lib"
)

func expect[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

// view takes what the library gives without a length: a slice where that is managed, else a pointer.
func view[T any, P []T | *T](given P, length int) []T {
	return unsafe.Slice(*(**T)(unsafe.Pointer(&given)), length)
}

func isRefused(call func()) (refused bool) {
	defer func() {
		message, _ := recover().(string)
		refused = strings.Contains(message, "has a length of")
	}()
	call()
	return false
}

func isCollected[T any](pointer weak.Pointer[T]) bool {
	for range 500 {
		if runtime.GC(); pointer.Value() == nil {
			return true
		}
		time.Sleep(time.Millisecond)
	}
	return false
}

func TestChecksumCopiesAndKeepsNothing(t *testing.T) {
	data := bytes.Repeat([]byte{3}, 1<<20)
	expect(t, lib.Checksum(data, 1<<20), 3<<20)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for range 10_000 {
		lib.Checksum(data, 64)
	}
	runtime.ReadMemStats(&after)
	expect(t, after.TotalAlloc-before.TotalAlloc < 1<<20, true)
	expect(t, isCollected(weak.Make(&data[0])), true)
}

func TestJobUsesTheCallersMemoryUntilItIsFreed(t *testing.T) {
	output, flag := make([]byte, 64), &new([8]int32)[0]
	job := lib.JobNew(output, 64)
	job.SetCancelFlag(flag)
	expect(t, job.Run(), 0)
	expect(t, bytes.Count(output, []byte{7}), 64)
	*flag = 1
	weakOutput, weakFlag := weak.Make(&output[0]), weak.Make(flag)
	for range 5 {
		runtime.GC()
		lib.JobNew(make([]byte, 1<<20), 1).Free()
	}
	expect(t, weakOutput.Value() != nil && weakFlag.Value() != nil, true)
	expect(t, job.Run(), -1)
	job.SetCancelFlag(nil)
	expect(t, isCollected(weakFlag), true)
	job.Free()
	expect(t, isCollected(weakOutput), true)
}

func TestKeysKeepTheirAddress(t *testing.T) {
	key, other := []byte("key"), []byte("key")
	lib.Remember(key)
	expect(t, [2]bool{lib.Remembers(key), lib.Remembers(other)}, [2]bool{true, false})
}

func TestEveryRowIsFilled(t *testing.T) {
	rows := [][]byte{make([]byte, 2), make([]byte, 2), make([]byte, 2)}
	lib.FillRows(rows, 3, 2)
	expect(t, string(slices.Concat(rows...)), "\x01\x01\x02\x02\x03\x03")
	expect(t, isRefused(func() { lib.FillRows(rows, 4, 2) }), true)
}

func TestShortSlicesAreRefused(t *testing.T) {
	memory := bytes.Repeat([]byte("-"), 20)
	for name, call := range map[string]func(){
		"unpack":   func() { lib.Unpack("ab", memory[:4], 5) },
		"clear":    func() { lib.Clear(memory[:5], 3, 2) },
		"pad":      func() { lib.Pad(memory[:3], 3) },
		"key":      func() { lib.KeySum(memory[:15], 1) },
		"rounds":   func() { lib.KeySum(memory[:16], 17) },
		"checksum": func() { lib.Checksum(memory[:4], 5) },
		"job":      func() { lib.JobNew(memory[:4], 5) },
		"pump":     func() { lib.Pump(5, memory[:4], 5, memory[10:]) },
	} {
		if !isRefused(call) || bytes.Count(memory, []byte("-")) != 20 {
			t.Errorf("%s: %q", name, memory)
		}
	}
}

func TestLengths(t *testing.T) {
	memory := bytes.Repeat([]byte("-"), 16)
	expect(t, lib.KeySum(memory, 2), 3*'-')
	expect(t, lib.Unpack("ab", memory[:5], 5), 5)
	expect(t, string(memory[:6]), "ababa-")
	lib.Clear(memory[:6], 2, 3)
	expect(t, string(memory[:7]), "\x01\x01\x00\x00\x00\x00-")
	lib.Pad(memory[:3], 2)
	expect(t, string(memory[:3]), "  \x00")
	lib.Copy(memory[:7], "ab")
	expect(t, string(memory[:8]), "ab\x00\x00\x00\x00\x00-")
}

func TestResultsAreWhole(t *testing.T) {
	picture := lib.Picture{Width: 3, Height: 2}
	picture.Alloc()
	expect(t, [6]uint32(pixels(&picture)), [6]uint32{1, 1, 1})
	expect(t, string(view[byte](lib.NameHash(), 4)), "\x01\x00\x02\x03")
}

func TestCallbacks(t *testing.T) {
	var numbers []uint32
	lib.EachRow(func(row given, number uint32, _ int32) {
		expect(t, [8]byte(view[byte](row, 8)), [8]byte{})
		numbers = append(numbers, number)
	})
	expect(t, [3]uint32(numbers), [3]uint32{0, 1, 2})
	var pieces []string
	lib.Split("a,,bc,rest", func(piece given, length int32) { pieces = append(pieces, string(view[byte](piece, int(length)))) })
	expect(t, strings.Join(pieces, "|"), "a||bc")
}

func TestDirections(t *testing.T) {
	expect(t, [2]int32{lib.Even(5, 2), lib.Odd(5, 1)}, [2]int32{25, 15})
	var number int32
	word, pair := make([]byte, 8), []int32{0, 0}
	expect(t, lib.ScanFingerprint("12 word 34", "%d %s %d", &number, word, pair[1:]), 3)
	expect(t, [3]any{number, string(word[:5]), pair[1]}, [3]any{int32(12), "word\x00", int32(34)})
}

func TestPump(t *testing.T) {
	input, output := []byte("12345678"), make([]byte, 8)
	left, rest, room, free, isDone := lib.Pump(8, input, 5, output[:5])
	expect(t, [5]any{left, string(rest), room, len(free), isDone}, [5]any{uint64(3), "678", uint64(0), 0, false})
	_, rest, _, _, isDone = lib.Pump(left, rest, 3, output[5:])
	runtime.GC()
	expect(t, [3]any{string(output), len(rest), isDone}, [3]any{"12345678", 0, true})
}

func TestValues(t *testing.T) {
	expect(t, [3]int32{lib.Sign(-4), lib.Sign(0), lib.Sign(4)}, [3]int32{-1, 0, 1})
	expect(t, lib.ValueNew(42).Get(), 42)
}
