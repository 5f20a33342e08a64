package ciconv

import (
	"encoding/hex"
	"fmt"
	"strings"
	"testing"

	"cxgo-rs/runtime-go/internal/oracle"
	"cxgo-rs/runtime-go/libc"
)

func TestAgainstGlibc(t *testing.T) {
	list := strings.Fields
	targets := list("UTF-8 utf16 UTF-16BE UTF-32 UTF-32LE UCS-2 UCS-4 WCHAR_T ISO-8859-1 ASCII ASCII//IGNORE bogus")
	var cases [][]string
	for source, inputs := range map[string]string{
		"UTF8": "41c3a9e282ac f09f9880 41c3 41ff42", "LATIN1": "41e9ff", "UTF-16": "fffe4100 4100e900 410042",
		"UTF-16BE": "d83dde000041 d83d", "UTF-32BE": "000020ac 0000",
	} {
		cases = append(cases, oracle.Product(targets, []string{source}, list(inputs), list("40"))...)
	}
	cases = append(cases, list("UTF-8 LATIN1 41e9 2"), list("UTF-8 UTF-16 feff0041 40"), list("ASCII//TRANSLIT UTF-8 41e4b8ad 40"))
	oracle.Lines(t, "#include <iconv.h>\n", `iconv_t c = iconv_open(f[0], f[1]);
		if (c == (iconv_t)-1) continue;
		char input[40], output[40], *in = input, *out = output; size_t left = 0, room = atoi(f[3]);
		while (sscanf(f[2] + 2 * left, "%2hhx", input + left) == 1) left++;
		long result = iconv(c, &in, &left, &out, &room);
		printf("%ld %ld ", result < 0 ? -errno : result, left);
		for (char *p = output; p < out; p++) printf("%02hhx", *p);`, cases, func(f []string) string {
		handle := Open(f[0], f[1])
		if handle == ^uintptr(0) {
			return ""
		}
		defer Close(handle)
		input, _ := hex.DecodeString(f[2])
		output, size := make([]byte, 41), uint64(oracle.Number(f[3]))
		in, left, out, room := &append(input, 0)[0], uint64(len(input)), &output[0], size
		result := int64(Convert(handle, &in, &left, &out, &room))
		if result < 0 {
			result = -int64(*libc.Errno())
		}
		return fmt.Sprintf("%d %d %x", result, left, output[:size-room])
	})
}
