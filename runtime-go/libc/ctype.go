package libc

// <ctype.h>. Bytes beyond ASCII are in no class, in either locale. A test
// returns its class's bit, which is the nonzero value that glibc gives.

const (
	classBlank  = 0x1
	classCntrl  = 0x2
	classPunct  = 0x4
	classAlnum  = 0x8
	classUpper  = 0x100
	classLower  = 0x200
	classAlpha  = 0x400
	classDigit  = 0x800
	classXdigit = 0x1000
	classSpace  = 0x2000
	classPrint  = 0x4000
	classGraph  = 0x8000

	tabChar       = classCntrl | classSpace | classBlank
	lineBreakChar = classCntrl | classSpace
	spaceChar     = classPrint | classSpace | classBlank
	punctChar     = classPrint | classGraph | classPunct
	digitChar     = classPrint | classGraph | classAlnum | classDigit | classXdigit
	upperChar     = classPrint | classGraph | classAlnum | classAlpha | classUpper
	lowerChar     = classPrint | classGraph | classAlnum | classAlpha | classLower
	hexUpperChar  = upperChar | classXdigit
	hexLowerChar  = lowerChar | classXdigit
)

var byteClasses = [256]uint16{
	classCntrl, classCntrl, classCntrl, classCntrl, classCntrl, classCntrl, classCntrl, classCntrl,
	classCntrl, tabChar, lineBreakChar, lineBreakChar, lineBreakChar, lineBreakChar, classCntrl, classCntrl,
	classCntrl, classCntrl, classCntrl, classCntrl, classCntrl, classCntrl, classCntrl, classCntrl,
	classCntrl, classCntrl, classCntrl, classCntrl, classCntrl, classCntrl, classCntrl, classCntrl,
	spaceChar, punctChar, punctChar, punctChar, punctChar, punctChar, punctChar, punctChar,
	punctChar, punctChar, punctChar, punctChar, punctChar, punctChar, punctChar, punctChar,
	digitChar, digitChar, digitChar, digitChar, digitChar, digitChar, digitChar, digitChar,
	digitChar, digitChar, punctChar, punctChar, punctChar, punctChar, punctChar, punctChar,
	punctChar, hexUpperChar, hexUpperChar, hexUpperChar, hexUpperChar, hexUpperChar, hexUpperChar, upperChar,
	upperChar, upperChar, upperChar, upperChar, upperChar, upperChar, upperChar, upperChar,
	upperChar, upperChar, upperChar, upperChar, upperChar, upperChar, upperChar, upperChar,
	upperChar, upperChar, upperChar, punctChar, punctChar, punctChar, punctChar, punctChar,
	punctChar, hexLowerChar, hexLowerChar, hexLowerChar, hexLowerChar, hexLowerChar, hexLowerChar, lowerChar,
	lowerChar, lowerChar, lowerChar, lowerChar, lowerChar, lowerChar, lowerChar, lowerChar,
	lowerChar, lowerChar, lowerChar, lowerChar, lowerChar, lowerChar, lowerChar, lowerChar,
	lowerChar, lowerChar, lowerChar, punctChar, punctChar, punctChar, punctChar, classCntrl,
}

// Isalnum tests for a letter or digit.
func Isalnum(c int32) int32 { return int32(byteClasses[byte(c)] & classAlnum) }

// Isalpha tests for a letter.
func Isalpha(c int32) int32 { return int32(byteClasses[byte(c)] & classAlpha) }

// Isblank tests for a space or tab.
func Isblank(c int32) int32 { return int32(byteClasses[byte(c)] & classBlank) }

// Iscntrl tests for a control character.
func Iscntrl(c int32) int32 { return int32(byteClasses[byte(c)] & classCntrl) }

// Isdigit tests for a decimal digit.
func Isdigit(c int32) int32 { return int32(byteClasses[byte(c)] & classDigit) }

// Isgraph tests for a visible character.
func Isgraph(c int32) int32 { return int32(byteClasses[byte(c)] & classGraph) }

// Islower tests for a lower-case letter.
func Islower(c int32) int32 { return int32(byteClasses[byte(c)] & classLower) }

// Isprint tests for a visible character or the space.
func Isprint(c int32) int32 { return int32(byteClasses[byte(c)] & classPrint) }

// Ispunct tests for punctuation.
func Ispunct(c int32) int32 { return int32(byteClasses[byte(c)] & classPunct) }

// Isspace tests for white space.
func Isspace(c int32) int32 { return int32(byteClasses[byte(c)] & classSpace) }

// Isupper tests for an upper-case letter.
func Isupper(c int32) int32 { return int32(byteClasses[byte(c)] & classUpper) }

// Isxdigit tests for a hexadecimal digit.
func Isxdigit(c int32) int32 { return int32(byteClasses[byte(c)] & classXdigit) }

// Isascii returns 1 for 0 to 127.
func Isascii(c int32) int32 {
	if c&^0x7f == 0 {
		return 1
	}
	return 0
}

// Toascii keeps the low seven bits.
func Toascii(c int32) int32 { return c & 0x7f }

// Tolower converts an ASCII letter. Like glibc, it reads a negative char other than EOF as unsigned.
func Tolower(c int32) int32 {
	if uint32(c-'A') < 26 {
		return c + ('a' - 'A')
	}
	return unsignedChar(c)
}

// Toupper is the reverse of Tolower.
func Toupper(c int32) int32 {
	if uint32(c-'a') < 26 {
		return c - ('a' - 'A')
	}
	return unsignedChar(c)
}

func unsignedChar(c int32) int32 {
	if uint32(c+128) < 127 {
		return c + 256
	}
	return c
}

func isDigit(b byte) bool { return b-'0' < 10 }

// DigitValue returns the value of a digit or letter in base 36, or 36.
func DigitValue(b byte) int32 {
	switch {
	case isDigit(b):
		return int32(b - '0')
	case b|0x20-'a' < 26:
		return int32(b|0x20-'a') + 10
	}
	return 36
}
