package user

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"unsafe"

	"program/kit"
)

func expect[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

// first takes a result that is a slice where it is managed, and a pointer where it is raw.
func first[R []byte | *byte](result R) *byte { return *(**byte)(unsafe.Pointer(&result)) }

func TestValues(t *testing.T) {
	expect(t, kit.Name+strconv.Itoa(kit.Missing), "kit-1")
	expect(t, kit.Square(7), 49)
	expect(t, kit.Double(21), 42)
	quotient, remainder := kit.Divide(17, 5)
	expect(t, [2]int32{quotient, remainder}, [2]int32{3, 2})
	expect(t, kit.Middle([]kit.Point{{X: 1, Y: 2}, {X: 3, Y: 6}}), kit.Point{X: 2, Y: 4})
}

func TestSlices(t *testing.T) {
	numbers := []int32{3, 1, 2, 100}
	expect(t, kit.Sum(numbers[:3])+kit.Sum(nil), 6)
	kit.Sort(numbers[:3], kit.Falling)
	expect(t, [4]int32(numbers), [4]int32{3, 2, 1, 100})
	kit.SortRising(numbers)
	expect(t, slices.IsSorted(numbers), true)
	kit.Clear(numbers[1:3])
	expect(t, [4]int32(numbers), [4]int32{1, 0, 0, 100})
	magic, size := kit.Magic()
	expect(t, string(unsafe.Slice(first(magic), size)), "\x01\x00\x02")
}

func TestText(t *testing.T) {
	buffer := make([]byte, 20)
	expect(t, string(buffer[:kit.Greet(buffer, kit.NullText)]), "hello, world")
	expect(t, string(buffer[:kit.Greet(buffer, "")]), "hello, ")
	expect(t, string(buffer[:kit.Format(buffer, "%s=%d %.1f", "n", 7, 0.5)]), "n=7 0.5")
	unterminated := []byte("abcdef")
	kit.Upcase(unterminated[:3])
	expect(t, string(unterminated), "ABCdef")
	expect(t, kit.TotalLength([]string{"ab", "", "cde"}), 5)
	expect(t, kit.CountSpaces("a b\x00 c")+kit.CountSpaces(""), 2)
	expect(t, kit.WideLength([]rune("größer")[:3]), 3)
	kit.Relay([]byte("z"), 1, func(start unsafe.Pointer) { expect(t, *(*byte)(start), 'z') })
	words := make([]string, 4)
	expect(t, strings.Join(words[:kit.Split([]byte("a bc d"), words)], "|"), "a|bc|d")
}

func TestObjectsKeepWhatTheyAreGiven(t *testing.T) {
	list, counts := kit.ListNew("tools"), 0
	defer list.Free()
	expect(t, list.IsEmpty(), true)
	expect(t, kit.ListNewWith(1).Title(), "usual")
	var reported int32
	list.ReportTo(&reported)
	list.Observe(func(count int32) { counts += int(count) })
	for i := range 3 {
		list.Add("tool"+strconv.Itoa(i), []int{i})
	}
	// Enough for whatever is not kept to be freed and used again.
	for range 20_000 {
		other := kit.ListNew("other")
		other.Add(strings.Repeat("x", 5), new(int))
		other.Free()
	}
	runtime.GC()
	list.Add("last", nil)
	value, status := list.Find("tool2")
	expect(t, value.([]int)[0]+int(status), 2)
	expect(t, counts, 10)
	expect(t, reported, 4)
	expect(t, list.Title()+" "+list.Join(','), "tools tool0,tool1,tool2,last")
	var seen []string
	list.Each(func(name string) int32 {
		seen = append(seen, name)
		return 2 - int32(len(seen))
	})
	expect(t, strings.Join(seen, " "), "tool0 tool1")
	var out bytes.Buffer
	list.Dump(&out)
	expect(t, out.String(), "tools: 4\n")
}

func TestReadersLoseNoByte(t *testing.T) {
	const text = "1-2-3"
	for _, reader := range []io.Reader{strings.NewReader(text), bytes.NewBufferString(text), io.MultiReader(strings.NewReader(text))} {
		expect(t, [4]int32{kit.ReadNumber(reader), kit.ReadNumber(reader), kit.ReadNumber(reader)}, [4]int32{1, -2, -3})
	}
}

func TestStreamsKeepTheirBuffers(t *testing.T) {
	stream, head, tail := new(kit.Stream), make([]byte, 2), make([]byte, 9)
	stream.SetNextIn([]byte("stream"), 6)
	stream.SetNextOut(head, 2)
	stream.Run()
	runtime.GC()
	expect(t, string(unsafe.Slice(first(stream.NextIn()), stream.AvailIn)), "ream")
	stream.SetNextOut(tail, 9)
	stream.Run()
	expect(t, string(head)+string(tail[:9-stream.AvailOut]), "STREAM")
	expect(t, stream.Total, 6)
}

func TestGlobals(t *testing.T) {
	kit.SetTicks(5)
	expect(t, kit.Tick()+kit.Ticks(), 12)
}

func panicOf(call func()) (cause any) {
	defer func() { cause = recover() }()
	call()
	return nil
}

func TestEndingsPanic(t *testing.T) {
	expect(t, panicOf(func() { kit.Quit(3) }).(*kit.ExitError).Status, 3)
	expect(t, panicOf(func() { kit.Require(0) }).(*kit.AssertionError).Assertion, "condition")
}

func TestErrnoBelongsToTheGoroutine(t *testing.T) {
	var group sync.WaitGroup
	for digits := range 8 {
		group.Add(1)
		go func() {
			defer group.Done()
			for range 500 {
				kit.Parse(strings.Repeat("99999", digits+1))
				runtime.Gosched()
				expect(t, kit.Errno() != nil, digits >= 3)
			}
		}()
	}
	group.Wait()
}

func TestOutputIsNotLeftInABuffer(t *testing.T) {
	if os.Getenv("KIT_SAY") != "" {
		kit.Say("no newline")
		os.Exit(9)
	}
	child := exec.Command(os.Args[0], "-test.run=LeftInABuffer")
	child.Env = append(os.Environ(), "KIT_SAY=1")
	output, _ := child.Output()
	expect(t, string(output), "no newline")
}
