package oracle

import (
	"strconv"
	"strings"
	"testing"
)

// Lines compares one line of output for each case. The C statement reads a
// case's fields as the strings f[0], f[1] and so on, and prints without a newline.
func Lines(t *testing.T, prelude, statement string, cases [][]string, answer func(fields []string) string) {
	t.Helper()
	var input strings.Builder
	for _, fields := range cases {
		input.WriteString(strings.Join(fields, "\x01") + "\x00")
	}
	output := Run(t, "#include <errno.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"+prelude+`
		int main(void) {
			char *line = 0;
			for (size_t room; getdelim(&line, &room, 0, stdin) > 0; putchar(0)) {
				char *f[64] = {0}, *rest = line;
				int count = 0;
				while (rest) f[count++] = strsep(&rest, "\1");
				`+statement+`
			}
		}`, []byte(input.String()))
	failures := 0
	for i, want := range strings.Split(string(output), "\x00")[:len(cases)] {
		if got := answer(cases[i]); got != want {
			if failures++; failures <= 20 {
				t.Errorf("%q: got %q, want %q", cases[i], got, want)
			}
		}
	}
	if failures > 20 {
		t.Errorf("%d of %d cases differ", failures, len(cases))
	}
}

// Product returns every choice of one field from each list.
func Product(lists ...[]string) [][]string {
	if len(lists) == 0 {
		return [][]string{nil}
	}
	var cases [][]string
	for _, rest := range Product(lists[1:]...) {
		for _, field := range lists[0] {
			cases = append(cases, append([]string{field}, rest...))
		}
	}
	return cases
}

// Joined returns every string made of one piece from each list.
func Joined(lists ...[]string) (all []string) {
	for _, pieces := range Product(lists...) {
		all = append(all, strings.Join(pieces, ""))
	}
	return all
}

// Number reads a decimal field.
func Number(field string) int64 {
	number, _ := strconv.ParseInt(field, 10, 64)
	return number
}
