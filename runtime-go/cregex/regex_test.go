package cregex

import (
	"fmt"
	"strings"
	"testing"

	"cxgo-rs/runtime-go/internal/oracle"
	"cxgo-rs/runtime-go/libc"
)

// compare runs cases of a pattern, its flags, a text, its flags and the number of matches to show.
func compare(t *testing.T, locale string, cases [][]string) {
	const all = 6
	libc.Setlocale(all, locale)
	defer libc.Setlocale(all, "C")
	oracle.Lines(t, "#include <locale.h>\n#include <regex.h>\n", `setlocale(LC_ALL, "`+locale+`");
		regex_t r; regmatch_t m[5] = {{1, 3}}; char message[99]; int n = atoi(f[4]), code = regcomp(&r, f[0], atoi(f[1]));
		if (!code) code = regexec(&r, f[2], n, m, atoi(f[3])), regfree(&r);
		regerror(code, &r, message, 99); fputs(message, stdout);
		for (int i = 0; !code && i < n; i++) printf(" {%d %d}", m[i].rm_so, m[i].rm_eo);`, cases, func(f []string) string {
		var r Regex
		matches, message, count := [5]Match{{1, 3}}, make([]byte, 99), oracle.Number(f[4])
		code := r.Compile(f[0], int32(oracle.Number(f[1])))
		if code == 0 {
			code = Execute(&r, f[2], uint64(count), &matches[0], int32(oracle.Number(f[3])))
			r.Free()
		}
		Describe(code, &r, message, 99)
		result := libc.Text(message)
		for i := int64(0); code == 0 && i < count; i++ {
			result += fmt.Sprint(" ", matches[i])
		}
		return result
	})
}

var list = strings.Fields

func TestSyntax(t *testing.T) {
	pieces := append(list(`a b . * + ? | ( ) ^ $ {2} \( \) \| \+ \? \{1,\} \1 [^a] \b \w`), "")
	compare(t, "C", oracle.Product(oracle.Joined(pieces, pieces, pieces), list("0 1"), list("aab b*a+(|)^$"), list("0"), list("1")))
}

func TestBracketsAndCounts(t *testing.T) {
	patterns := list(`[ [^ [a []a] [^]a] [a-] [-a] [--a] [b-a] [a-c-e] [[:alpha:]] [[:upper:]]+ [[:nope:]] [[:alpha:] [[:digit:]-a]
		[a-[:digit:]] [[.a.]-c] [[=b=]] [[.ab.]] [\]] [^B] [A-C]+ [[] \ a{ a{1 a{1, a{} a{,} a{,2} a{2,1} a{x} a{0}b a{1,2,3} a{99999} a{1}{2} \. \W \s \S+`)
	compare(t, "C", oracle.Product(patterns, list("1 3"), []string{"aab-]", `1 \]Bc.[`}, list("0"), list("1")))
}

func TestGroups(t *testing.T) {
	patterns := list(`(a|ab)(c|bcd)(d*) (a*)* (a*)+ (a|b)* (a)|(b) (a*)(ab)?(b*) (a?)((ab)?) (.*)(.*) (a{1,2}){2} () (|a)b x(a)?
		((a)|b)+ (a+)\1 (.)(.).*\2\1 (a)|b\1 (a*)b\1 ^(.*)\1$ (a)?b\1 (a|ab)*c \<(.)(.)\> (a|b|c){2,3}d`)
	compare(t, "C", oracle.Product(patterns, list("1 3"), append(list("abcd aaaa abba abab b aAbaA x aabaa"), "", "x ab c"), list("0"), list("0 5")))
}

func TestLinesAndBounds(t *testing.T) {
	patterns := list("^b b$ ^a c$ a.b a[^x]b ^$ \\`a c\\' ^.*$")
	compare(t, "C", oracle.Product(patterns, list("1 5 9"), []string{"a\nb\nc", "abc", "\n\n\n"}, list("0 1 2 4"), list("1")))
}

func TestMultibyte(t *testing.T) {
	cases := oracle.Product(list(`^.$ é+ [éa]+ [^é] [[:alpha:]]+ \w+ (.)\1 É`), list("1 3"), list("é ééx xÉé 1€"), list("0"), list("2"))
	compare(t, "C.UTF-8", cases)
	compare(t, "C", cases)
}

func TestHardPatternsEnd(t *testing.T) {
	var r Regex
	var match Match
	if r.Compile("(a|aa)*(a*)*b", flagExtended) != 0 || Execute(&r, strings.Repeat("a", 100000), 1, &match, 0) != noMatch {
		t.Error("matched")
	}
	for _, pattern := range []string{"((a{999}){999}){999}", strings.Repeat("(", 5000)} {
		if code := r.Compile(pattern, flagExtended); code != patternTooLarge {
			t.Errorf("%.20s gives %d", pattern, code)
		}
	}
}
