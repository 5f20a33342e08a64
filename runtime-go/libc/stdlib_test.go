package libc

// The expected values are glibc 2.36's.

import (
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unsafe"
)

type parsed[T any] struct {
	value  T
	length int
	errno  int32
}

func parseWith[T any](text string, parse func(*byte, **byte) T) parsed[T] {
	var end *byte
	raw := CString(text)
	SetErrno(0)
	value := parse(raw, &end)
	return parsed[T]{value, indexIn(raw, end), *Errno()}
}

func TestStrtol(t *testing.T) {
	for text, want := range map[string]parsed[int64]{
		" -12x": {-12, 4, 0}, "0x": {0, 1, 0}, "0x1F": {31, 4, 0}, "089": {0, 1, 0}, " +": {0, 0, 0},
		"-9223372036854775808": {math.MinInt64, 20, 0}, "9223372036854775808": {math.MaxInt64, 19, ERANGE},
		"-99999999999999999999": {math.MinInt64, 21, ERANGE},
	} {
		expect(t, parseWith(text, func(s *byte, end **byte) int64 { return Strtol(s, end, 0) }), want)
	}
	expect(t, Strtoul("-1", nil, 10), math.MaxUint64)
}

func TestStrtod(t *testing.T) {
	for text, want := range map[string]parsed[float64]{
		"1.5e+": {1.5, 3, 0}, "-.": {0, 0, 0}, "0x.8": {0.5, 4, 0}, "0xg": {0, 1, 0}, "1_0": {1, 1, 0},
		"INFINIT": {math.Inf(1), 3, 0}, "1e309": {math.Inf(1), 5, ERANGE}, "1e-400": {0, 6, ERANGE},
		"1e-320": {1e-320, 6, ERANGE}, "0x1p-1074": {5e-324, 9, 0}, "0e999999": {0, 8, 0},
		"1" + strings.Repeat("0", 200_000) + "e-200000": {1, 200_009, 0},
	} {
		expect(t, parseWith(text, Strtod[*byte]), want)
	}
	expect(t, math.Float64bits(Atof("-nan(0x12)")), 0xfff8000000000012)
	expect(t, Strtof("1.00000005960464477539062501", nil), 1.0000001)
}

func TestRandomSequences(t *testing.T) {
	Srand(1)
	expect(t, [3]int32{Rand(), Rand(), Rand()}, [3]int32{1804289383, 846930886, 1681692777})
	old := Initstate(7, (*byte)(Malloc(64)), 64)
	Rand()
	Setstate(old)
	expect(t, Random(), 1714636915)
	seed := uint32(1)
	expect(t, RandR(&seed), 476707713)
	Srand48(1)
	expect(t, Lrand48(), 89400484)
}

func checkStableSort[T comparable](t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	compare := func(a, b unsafe.Pointer) int32 { return int32(*(*byte)(a)%8) - int32(*(*byte)(b)%8) }
	size := uint64(unsafe.Sizeof(*new(T)))
	for count := range uint64(70) {
		base := Calloc(count, size)
		for i := range count * size {
			*Tail((*byte)(base), int(i)) = byte(random.Int())
		}
		elements := unsafe.Slice((*T)(base), count)
		want := slices.Clone(elements)
		slices.SortStableFunc(want, func(a, b T) int { return int(compare(unsafe.Pointer(&a), unsafe.Pointer(&b))) })
		Qsort(base, count, size, compare)
		expect(t, slices.Equal(elements, want), true)
		for i := range want {
			expect(t, compare(Bsearch(Address(&want[i]), base, count, size, compare), Address(&want[i])), 0)
		}
	}
}

func TestQsortIsStable(t *testing.T) {
	checkStableSort[[3]byte](t)
	checkStableSort[uint32](t)
	checkStableSort[uint64](t)
	checkStableSort[[2]uint64](t)
	checkStableSort[[40]byte](t)
}

func TestEnvironment(t *testing.T) {
	inBothModes(t, func(t *testing.T) {
		expect(t, Setenv("A=B", "", 1), -1)
		Setenv("CXGO_TEST", "one", 1)
		Setenv("CXGO_TEST", "two", 0)
		expect(t, Text(Getenv("CXGO_TEST")), "one")
		expect(t, Getenv("CXGO_TES"), nil)
		Putenv(CString("CXGO_TEST=three"))
		expect(t, os.Getenv("CXGO_TEST"), "three")
		expect(t, slices.Contains(EnvironStrings(), "CXGO_TEST=three"), true)
		Unsetenv("CXGO_TEST")
		expect(t, Getenv("CXGO_TEST"), nil)
	})
}

func TestProcessEnds(t *testing.T) {
	say := func(word string) func() { return func() { os.Stdout.WriteString(word) } }
	switch os.Getenv("CXGO_ENDING") {
	case "exit":
		FlushAtExit(say("flush"))
		Destructor(say("destructor "))
		Atexit(say("first "))
		Atexit(func() { Atexit(say("nested ")) })
		Exit(259)
	case "assert":
		AssertFail("x > 0", "a.c", 3, "f")
	}
	run := func(ending string) (output, status string) {
		child := exec.Command(os.Args[0], "-test.run=^TestProcessEnds$")
		child.Env, child.Dir = append(os.Environ(), "CXGO_ENDING="+ending), t.TempDir()
		text, _ := child.CombinedOutput()
		if child.ProcessState == nil {
			t.Skip("cannot run the test binary again")
		}
		return string(text), child.ProcessState.String()
	}
	output, status := run("exit")
	expect(t, output+", "+status, "nested first destructor flush, exit status 3")
	output, status = run("assert")
	expect(t, strings.Contains(output, ": a.c:3: f: Assertion `x > 0' failed.\n"), true)
	expect(t, strings.HasPrefix(status, "signal: aborted"), runtime.GOOS == "linux")
}

func TestArgumentsAsStrings(t *testing.T) {
	if got, want := Arguments[string](), append(slices.Clone(os.Args), ""); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
