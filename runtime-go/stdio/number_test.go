package stdio

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"cxgo-rs/runtime-go/internal/oracle"
	"cxgo-rs/runtime-go/libc"
)

func sprint(format string, arguments ...any) string {
	text, _ := Format(format, arguments)
	return string(text)
}

// sampleDouble favours what is hard to round: ties, runs of nines, and the ends of the quick range.
func sampleDouble(random *rand.Rand) float64 {
	scale := math.Pow10(random.IntN(56) - 32)
	switch random.IntN(4) {
	case 0:
		return math.Ldexp(float64(random.IntN(1<<random.IntN(30))), -random.IntN(30))
	case 1:
		return (1 - math.Pow10(-random.IntN(18))) * scale
	case 2:
		return math.Float64frombits(math.Float64bits(scale) + uint64(random.IntN(5)-2))
	}
	return random.Float64() * scale
}

func TestNumbersAgreeWithStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 60_000 {
		x, verb, precision := sampleDouble(random), "ef"[random.IntN(2)], random.IntN(30)
		text := strconv.FormatFloat(x, verb, precision, 64)
		expect(t, sprint("%.*"+string(verb), precision, x), text)
		double, _ := strconv.ParseFloat(text, 64)
		expect(t, libc.Strtod(text+"         ", nil), double)
		single, _ := strconv.ParseFloat(text, 32)
		expect(t, libc.Strtof(text, nil), float32(single))

		integer := int64(random.Uint64()) >> random.IntN(64)
		expect(t, sprint("%ld %lu", integer, integer), fmt.Sprint(integer, uint64(integer)))
		expect(t, libc.Atol(fmt.Sprint(integer, "         ")), integer)
		// An odd integer of 54 bits lies halfway between two doubles.
		tie := random.Uint64N(1<<53) | 1<<53 | 1
		expect(t, libc.Strtod(fmt.Sprint(tie, ".00"), nil), float64(tie))
	}
}

func TestFloatLayoutAgreesWithGlibc(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	formats := oracle.Joined([]string{"%", "%1", "%+", "%-12", "%012", "% 9"}, []string{"", ".", ".1", ".3", ".15", ".17", ".18", ".27"}, []string{"g", "g", "e", "f", "G"})
	var cases [][]string
	for range 20_000 {
		x := math.Copysign(sampleDouble(random), random.NormFloat64())
		cases = append(cases, []string{formats[random.IntN(len(formats))], strconv.FormatFloat(x, 'x', -1, 64)})
	}
	oracle.Lines(t, "", `printf(f[0], strtod(f[1], 0));`, cases, func(f []string) string {
		return sprint(f[0], libc.Atof(f[1]))
	})
}

func TestFieldsAcrossBuffersAgreeWithGlibc(t *testing.T) {
	cases := oracle.Product(
		[]string{"%d", "%hhu", "%3ld", "%lg", "%f", "%4lf", "%s", "%2s", "%c", "%3c", "%[-0-9]", "%[^e]", "%*s%d"},
		[]string{" -12345 6", "+1.25e2,", "1e", "1e+x", "0x1p3 ", ".5.5", "-", "99999999999999999999 ", "1e39 ", "7"},
		[]string{"1", "3", "6", "100"},
	)
	oracle.Lines(t, "", `
		long value[4] = {0}, copy[4] = {0};
		FILE *file = fmemopen(f[1], strlen(f[1]), "r");
		int read = fscanf(file, f[0], value), direct = sscanf(f[1], f[0], copy);
		printf("%d %lx %d %d %lx", read, value[0], getc(file), direct, copy[0]);`, cases, func(f []string) string {
		var value, direct [4]int64
		file := Fmemopen(libc.Address(libc.CString(f[1])), uint64(len(f[1])), "r")
		defer file.Close()
		Setvbuf(file, make([]byte, 100), fullyBuffered, uint64(oracle.Number(f[2])))
		file.Ungetc(file.Getc())
		counts := [2]int32{Fscanf(file, f[0], &value), Sscanf(f[1], f[0], &direct)}
		return sprint("%d %lx %d %d %lx", counts[0], value[0], file.Getc(), counts[1], direct[0])
	})
}
