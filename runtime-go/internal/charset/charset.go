// Package charset is what regular expressions and file patterns share: reading
// the locale's characters, and bracket expressions.
package charset

import (
	"strings"
	"unicode/utf8"

	"cxgo-rs/runtime-go/libc"
)

// strayByte is added to a byte that is no UTF-8, which gives an unused code.
const strayByte = 0xdc00

// Syntax says how text and patterns are read.
type Syntax struct {
	UTF8, IgnoreCase bool
	// Shell lets "!" negate a bracket expression, and makes odd ranges no error.
	Shell bool
	// Escapes lets a backslash quote a character in a bracket expression.
	Escapes bool
}

// Next returns the first character of text, which is not empty, and its size.
func (s Syntax) Next(text string) (c rune, size int) {
	if c = rune(text[0]); c < utf8.RuneSelf || !s.UTF8 {
		return c, 1
	}
	if c, size = utf8.DecodeRuneInString(text); size == 1 {
		c = strayByte + rune(text[0])
	}
	return c, size
}

// Fold returns the form of c in which characters are compared.
func (s Syntax) Fold(c rune) rune {
	switch {
	case !s.IgnoreCase:
		return c
	case s.Shell:
		return rune(libc.Towlower(uint32(c)))
	}
	return rune(libc.Towupper(uint32(c)))
}

// Problem is a fault in a bracket expression, with regcomp's number.
type Problem int32

// The faults.
const (
	None        Problem = 0
	BadElement  Problem = 3
	BadClass    Problem = 4
	Unclosed    Problem = 7
	BadRange    Problem = 11
	isClassCode         = -1
)

// Set is a bracket expression.
type Set struct {
	Negated bool
	syntax  Syntax
	ranges  [][2]rune
	classes []uint64
}

// Has reports whether c matches.
func (s *Set) Has(c rune) bool {
	folded := s.syntax.Fold(c)
	for _, bounds := range s.ranges {
		if bounds[0] <= folded && folded <= bounds[1] {
			return !s.Negated
		}
	}
	for _, class := range s.classes {
		if libc.Iswctype(uint32(c), class) != 0 {
			return !s.Negated
		}
	}
	return s.Negated
}

// ParseSet reads what follows a "[", and returns what follows the "]".
func (s Syntax) ParseSet(pattern string) (set Set, rest string, problem Problem) {
	set.syntax = s
	if set.Negated = strings.HasPrefix(pattern, "^") || s.Shell && strings.HasPrefix(pattern, "!"); set.Negated {
		pattern = pattern[1:]
	}
	atRange := func() bool { return len(pattern) > 1 && pattern[0] == '-' && pattern[1] != ']' }
	for first := true; first || !strings.HasPrefix(pattern, "]"); first = false {
		if !first && !s.Shell && pattern != "" && (atRange() || pattern == "-") {
			return set, "", BadRange
		}
		var low, high rune
		if low, pattern, problem = set.element(pattern); problem != None {
			return set, "", problem
		}
		if high = low; low != isClassCode && atRange() {
			if high, pattern, problem = set.element(pattern[1:]); problem == None && high < low && !s.Shell {
				problem = BadRange
			}
			if problem != None {
				return set, "", problem
			}
		}
		set.ranges = append(set.ranges, [2]rune{low, high})
	}
	return set, pattern[1:], None
}

// element reads a character, or adds a class and returns isClassCode.
func (s *Set) element(pattern string) (c rune, rest string, problem Problem) {
	if len(pattern) > 1 && pattern[0] == '[' && strings.IndexByte(":=.", pattern[1]) >= 0 {
		name, rest, closed := strings.Cut(pattern[2:], pattern[1:2]+"]")
		switch {
		case !closed && s.syntax.Shell:
			return '[', pattern[1:], None
		case !closed:
			return 0, "", Unclosed
		case pattern[1] == ':':
			return isClassCode, rest, s.addClass(name)
		case len(name) != 1:
			return 0, "", BadElement
		}
		return s.syntax.Fold(rune(name[0])), rest, None
	}
	if s.syntax.Escapes {
		pattern = strings.TrimPrefix(pattern, `\`)
	}
	if pattern == "" {
		return 0, "", Unclosed
	}
	c, size := s.syntax.Next(pattern)
	return s.syntax.Fold(c), pattern[size:], None
}

func (s *Set) addClass(name string) Problem {
	if s.syntax.IgnoreCase && !s.syntax.Shell && (name == "upper" || name == "lower") {
		name = "alpha"
	}
	class := libc.Wctype(name)
	if class == 0 {
		return BadClass
	}
	s.classes = append(s.classes, class)
	return None
}

// IsStray reports whether Next made c of a byte that is no UTF-8.
func IsStray(c rune) bool { return c>>8 == strayByte>>8 }
