package libc

// <wctype.h> and wcwidth. The C locale knows only ASCII; C.UTF-8 uses Go's Unicode tables.

import (
	"slices"
	"unicode"
)

// The wctype_t of a class is its index here, and 0 is no class.
var wideClasses = [...]struct {
	name string
	test func(uint32) int32
}{
	1: {"alnum", Iswalnum}, {"alpha", Iswalpha}, {"blank", Iswblank}, {"cntrl", Iswcntrl},
	{"digit", Iswdigit}, {"graph", Iswgraph}, {"lower", Iswlower}, {"print", Iswprint},
	{"punct", Iswpunct}, {"space", Iswspace}, {"upper", Iswupper}, {"xdigit", Iswxdigit},
}

// Wctype returns the class with a name, or 0.
func Wctype(name string) uint64 {
	for i, class := range wideClasses {
		if class.name == name {
			return uint64(i)
		}
	}
	return 0
}

// Iswctype tests for a class from Wctype.
func Iswctype(c uint32, class uint64) int32 {
	if class == 0 || class >= uint64(len(wideClasses)) {
		return 0
	}
	return wideClasses[class].test(c)
}

func testWide(c uint32, class uint16, beyondASCII func(rune) bool) int32 {
	if c < 0x80 {
		return int32(byteClasses[c] & class)
	}
	if c <= unicode.MaxRune && IsUTF8() && beyondASCII(rune(c)) {
		return 1
	}
	return 0
}

// C lets only 0 to 9 be digits, so other scripts' digits count as letters.
func isWideAlpha(r rune) bool {
	return unicode.In(r, unicode.L, unicode.Nd, unicode.Nl, unicode.Other_Alphabetic)
}
func isWideBlank(r rune) bool {
	return unicode.Is(unicode.Zs, r) && r != 0xa0 && r != 0x2007 && r != 0x202f
}
func isWideSpace(r rune) bool { return isWideBlank(r) || unicode.In(r, unicode.Zl, unicode.Zp) }
func isWideCntrl(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) }
func isWidePrint(r rune) bool { return unicode.IsGraphic(r) || unicode.In(r, unicode.Cf, unicode.Co) }
func isWideGraph(r rune) bool { return isWidePrint(r) && !isWideSpace(r) }
func isWidePunct(r rune) bool { return isWideGraph(r) && !isWideAlpha(r) }
func isWideLower(r rune) bool {
	return unicode.In(r, unicode.Ll, unicode.Other_Lowercase) || unicode.ToUpper(r) != r
}
func isWideUpper(r rune) bool {
	return unicode.In(r, unicode.Lu, unicode.Other_Uppercase) || unicode.ToLower(r) != r
}
func isNever(rune) bool { return false }

// Iswalnum tests for a letter or digit.
func Iswalnum(c uint32) int32 { return testWide(c, classAlnum, isWideAlpha) }

// Iswalpha tests for a letter.
func Iswalpha(c uint32) int32 { return testWide(c, classAlpha, isWideAlpha) }

// Iswblank tests for a space or tab.
func Iswblank(c uint32) int32 { return testWide(c, classBlank, isWideBlank) }

// Iswcntrl tests for a control character.
func Iswcntrl(c uint32) int32 { return testWide(c, classCntrl, isWideCntrl) }

// Iswdigit tests for a decimal digit.
func Iswdigit(c uint32) int32 { return testWide(c, classDigit, isNever) }

// Iswgraph tests for a visible character.
func Iswgraph(c uint32) int32 { return testWide(c, classGraph, isWideGraph) }

// Iswlower tests for a lower-case letter.
func Iswlower(c uint32) int32 { return testWide(c, classLower, isWideLower) }

// Iswprint tests for a visible character or the space.
func Iswprint(c uint32) int32 { return testWide(c, classPrint, isWidePrint) }

// Iswpunct tests for punctuation.
func Iswpunct(c uint32) int32 { return testWide(c, classPunct, isWidePunct) }

// Iswspace tests for white space.
func Iswspace(c uint32) int32 { return testWide(c, classSpace, isWideSpace) }

// Iswupper tests for an upper-case letter.
func Iswupper(c uint32) int32 { return testWide(c, classUpper, isWideUpper) }

// Iswxdigit tests for a hexadecimal digit.
func Iswxdigit(c uint32) int32 { return testWide(c, classXdigit, isNever) }

// Towlower converts a letter to lower case.
func Towlower(c uint32) uint32 { return Towctrans(c, toLowerCase) }

// Towupper converts a letter to upper case.
func Towupper(c uint32) uint32 { return Towctrans(c, toUpperCase) }

const toUpperCase, toLowerCase = 1 + unicode.UpperCase, 1 + unicode.LowerCase

// Wctrans returns the mapping with a name, or 0.
func Wctrans(name string) uint64 {
	switch name {
	case "toupper":
		return toUpperCase
	case "tolower":
		return toLowerCase
	}
	return 0
}

// Towctrans applies a mapping from Wctrans.
func Towctrans(c uint32, mapping uint64) uint32 {
	if mapping == 0 || c > unicode.MaxRune || c >= 0x80 && !IsUTF8() {
		return c
	}
	return uint32(unicode.To(int(mapping-1), rune(c)))
}

// doubleWidth holds the inclusive ranges that Unicode calls wide or full-width.
var doubleWidth = [...][2]int32{
	{0x1100, 0x115f}, {0x231a, 0x231b}, {0x2329, 0x232a}, {0x23e9, 0x23ec}, {0x23f0, 0x23f0},
	{0x23f3, 0x23f3}, {0x25fd, 0x25fe}, {0x2614, 0x2615}, {0x2648, 0x2653}, {0x267f, 0x267f},
	{0x2693, 0x2693}, {0x26a1, 0x26a1}, {0x26aa, 0x26ab}, {0x26bd, 0x26be}, {0x26c4, 0x26c5},
	{0x26ce, 0x26ce}, {0x26d4, 0x26d4}, {0x26ea, 0x26ea}, {0x26f2, 0x26f3}, {0x26f5, 0x26f5},
	{0x26fa, 0x26fa}, {0x26fd, 0x26fd}, {0x2705, 0x2705}, {0x270a, 0x270b}, {0x2728, 0x2728},
	{0x274c, 0x274c}, {0x274e, 0x274e}, {0x2753, 0x2755}, {0x2757, 0x2757}, {0x2795, 0x2797},
	{0x27b0, 0x27b0}, {0x27bf, 0x27bf}, {0x2b1b, 0x2b1c}, {0x2b50, 0x2b50}, {0x2b55, 0x2b55},
	{0x2e80, 0x303e}, {0x3041, 0xa4c6}, {0xa960, 0xa97c}, {0xac00, 0xd7a3}, {0xf900, 0xfad9},
	{0xfe10, 0xfe6b}, {0xff01, 0xff60}, {0xffe0, 0xffe6}, {0x16fe0, 0x1b2fb}, {0x1f004, 0x1f004},
	{0x1f0cf, 0x1f0cf}, {0x1f18e, 0x1f18e}, {0x1f191, 0x1f19a}, {0x1f200, 0x1f320}, {0x1f32d, 0x1f335},
	{0x1f337, 0x1f37c}, {0x1f37e, 0x1f393}, {0x1f3a0, 0x1f3ca}, {0x1f3cf, 0x1f3d3}, {0x1f3e0, 0x1f3f0},
	{0x1f3f4, 0x1f3f4}, {0x1f3f8, 0x1f43e}, {0x1f440, 0x1f440}, {0x1f442, 0x1f4fc}, {0x1f4ff, 0x1f53d},
	{0x1f54b, 0x1f54e}, {0x1f550, 0x1f567}, {0x1f57a, 0x1f57a}, {0x1f595, 0x1f596}, {0x1f5a4, 0x1f5a4},
	{0x1f5fb, 0x1f64f}, {0x1f680, 0x1f6c5}, {0x1f6cc, 0x1f6cc}, {0x1f6d0, 0x1f6d2}, {0x1f6d5, 0x1f6df},
	{0x1f6eb, 0x1f6ec}, {0x1f6f4, 0x1f6fc}, {0x1f7e0, 0x1f7f0}, {0x1f90c, 0x1f93a}, {0x1f93c, 0x1f945},
	{0x1f947, 0x1f9ff}, {0x1fa70, 0x1faf6}, {0x20000, 0x3134a},
}

// Wcwidth returns the columns that a character takes, or -1 if it is not printable.
func Wcwidth(c int32) int32 {
	const softHyphen = 0xad
	switch {
	case c == 0:
		return 0
	case Iswprint(uint32(c)) == 0:
		return -1
	case c <= softHyphen || unicode.Is(unicode.Prepended_Concatenation_Mark, c):
		return 1
	case unicode.In(c, unicode.Mn, unicode.Me, unicode.Cf), c >= 0x1160 && c <= 0x11ff, c >= 0xd7b0 && c <= 0xd7ff:
		return 0 // marks, and the Hangul vowels and finals that join a syllable
	}
	i, _ := slices.BinarySearchFunc(doubleWidth[:], c, func(span [2]int32, c int32) int { return int(span[1] - c) })
	if i < len(doubleWidth) && doubleWidth[i][0] <= c {
		return 2
	}
	return 1
}

// Wcswidth sums Wcwidth over at most limit characters.
func Wcswidth(s *int32, limit uint64) (columns int32) {
	for _, c := range WideText(s, limit) {
		width := Wcwidth(c)
		if width < 0 {
			return -1
		}
		columns += width
	}
	return columns
}
