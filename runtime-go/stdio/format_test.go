package stdio

// The expected values are glibc 2.36's.

import (
	"math"
	"strings"
	"testing"

	"cxgo-rs/runtime-go/cnum"
	"cxgo-rs/runtime-go/libc"
)

func expect[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func wide(text string) *int32 { return &[]rune(text + "\x00")[0] }

func useUTF8(t *testing.T) {
	const lcAll = 6
	libc.Setlocale(lcAll, "C.UTF-8")
	t.Cleanup(func() { libc.Setlocale(lcAll, "C") })
}

func TestConversions(t *testing.T) {
	check := func(want, format string, arguments ...any) {
		t.Helper()
		buffer := make([]byte, 100)
		expect(t, Sprintf(buffer, format, arguments...), int32(len(want)))
		expect(t, libc.Text(buffer), want)
	}
	check("-0042|+7   |  007||0", "%05d|%-+5d|%05.3d|%.0d|%#.0o", -42, 7, 7, 0, 0)
	check("ff -1 4294967295 0XAB 0b101", "%hhx %hd %u %#X %#b", -1, 65535, int32(-1), 171, 5)
	check("-9223372036854775808", "%lld", int64(math.MinInt64))
	check("0x1f (nil) (null) ", "%p %p %s %.3s", uintptr(31), nil, (*byte)(nil), nil)
	check("  ab|cd|ef||x  |", "%4.2s|%s|%s|%s|%*c|", "abc", []byte("cd\x00z"), libc.CString("ef"), "", -3, 'x')
	check("b   1 b", "%2$s %1$*3$d %2$s", 1, "b", 3)
	check("2 0.12 1.000000e+100 3.", "%.0f %.2f %e %#.0f", 2.5, 0.125, 1e100, 3.0)
	check("100000 1e+06 0.0001 1E-05 1.50 0", "%g %g %g %G %#.3g %g", 1e5, 999999.5, 1e-4, 1e-5, 1.5, 0.0)
	check("  inf -NAN -0.0", "%05f %F %.1f", math.Inf(1), math.Copysign(math.NaN(), -1), math.Copysign(0, -1))
	check("0x1.8p+1 0x2p+0 0X0.0000000000001P-1022", "%a %.0a %A", 3.0, 1.5, 5e-324)
	third := cnum.Float80FromInt(1).Div(cnum.Float80FromInt(3))
	check("0.33333333333333333334 0xa.abp-5", "%.20Lg %.2La", third, third)
	libc.SetErrno(libc.ENOENT)
	check("No such file or directory % %y", "%m %% %y")
	useUTF8(t)
	check("é|aé| €", "%lc|%.4ls|%4ls", 'é', wide("aé€"), wide("€"))
}

func TestOutputLimits(t *testing.T) {
	var count int16
	buffer := []byte("zzzzzz")
	expect(t, Snprintf(buffer, 4, "%s%hn%d", "hello", &count, 12), 7)
	expect(t, string(buffer), "hel\x00zz")
	expect(t, count, 5)
	expect(t, Snprintf([]byte(nil), 0, "%*d", math.MaxInt32, 1), math.MaxInt32)
	expect(t, Snprintf([]byte(nil), 0, "%*d ", math.MaxInt32, 1), -1)
	expect(t, *libc.Errno(), libc.EOVERFLOW)
	var long *byte
	expect(t, Asprintf(&long, "a%1000sb", ""), 1002)
	expect(t, libc.Text(long), "a"+strings.Repeat(" ", 1000)+"b")
}

func TestScanning(t *testing.T) {
	var a, b, used int32
	var short int8
	var x float64
	var y float32
	var allocated *byte
	word := make([]byte, 16)
	expect(t, Sscanf(" 0x1f,-017 300 skip 1.5e3x", "%i ,%i%hhd%*s%lf%n", &a, &b, &short, &x, &used), 4)
	expect(t, [4]int32{a, b, int32(short), used}, [4]int32{31, -15, 44, 25})
	expect(t, x, 1500)
	expect(t, Sscanf("12345ab]-c inf rest", "%2d%*3c%[]a-b-]c%f %ms", &a, word, &y, &allocated), 4)
	expect(t, libc.Text(word)+libc.Text(allocated), "ab]-rest")
	expect(t, y, float32(math.Inf(1)))
	expect(t, Sscanf("1 2", "%2$d %1$d", &a, &b), 2)
	expect(t, a, 2)
	expect(t, Sscanf("  ", "%d", &a), EOF)
	expect(t, Sscanf("-x", "%d", &a), 0)
	expect(t, Sscanf("5", "%d %d", &a, &b), 1)
}

func TestWideFormats(t *testing.T) {
	useUTF8(t)
	buffer := make([]int32, 16)
	expect(t, Swprintf(&buffer[0], 16, wide("€%3s|%.1ls|%d"), "é", wide("世界"), 42), 9)
	expect(t, string(libc.WideText(&buffer[0], 16)), "€  é|世|42")
	expect(t, Swprintf(&buffer[0], 3, wide("abc")), -1)
	narrow := make([]byte, 8)
	expect(t, Swscanf(wide("€αβω é"), wide("€%l[α-γ]ω%s"), buffer, narrow), 2)
	expect(t, string(libc.WideText(&buffer[0], 16))+libc.Text(narrow), "αβé")
}

func TestTextKeepsEachResult(t *testing.T) {
	first, second := Text("%03d|%s", 7, "a"), Text("%x", 255)
	expect(t, first, "007|a")
	expect(t, second, "ff")
	expect(t, Text(""), "")
}
