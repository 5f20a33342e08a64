// Package cglob matches file names against shell patterns, and walks directory trees.
package cglob

import (
	"strings"

	"cxgo-rs/runtime-go/internal/charset"
	"cxgo-rs/runtime-go/libc"
)

// The flags of Fnmatch.
const (
	matchPath = 1 << iota
	matchNoEscape
	matchPeriod
	matchLeadingDirectory
	matchIgnoreCase
)

// Fnmatch returns 0 if name matches pattern, and 1 if not. On a mismatch, only
// the last star takes one more character: no earlier one could do better.
func Fnmatch(pattern, name string, flags int32) int32 {
	syntax := charset.Syntax{UTF8: libc.IsUTF8(), IgnoreCase: flags&matchIgnoreCase != 0, Shell: true, Escapes: flags&matchNoEscape == 0}
	isSeparator := func(i int) bool { return flags&matchPath != 0 && name[i] == '/' }
	isHidden := func(i int) bool {
		return flags&matchPeriod != 0 && i < len(name) && name[i] == '.' && (i == 0 || isSeparator(i-1))
	}
	afterStar, starEnd := "", -1
	for position := 0; ; {
		switch {
		case pattern == "":
			if position == len(name) || flags&matchLeadingDirectory != 0 && name[position] == '/' {
				return 0
			}
		case pattern[0] == '*':
			if isHidden(position) {
				return 1
			}
			pattern = pattern[1:]
			afterStar, starEnd = pattern, position
			continue
		case position < len(name):
			c, size := syntax.Next(name[position:])
			if rest, matched := matchOne(syntax, pattern, c, isSeparator(position) || isHidden(position)); matched {
				pattern, position = rest, position+size
				continue
			}
		}
		if starEnd < 0 || starEnd == len(name) || isSeparator(starEnd) {
			return 1
		}
		_, size := syntax.Next(name[starEnd:])
		starEnd += size
		pattern, position = afterStar, starEnd
	}
}

// matchOne matches the pattern's first item. A special character matches no wildcard.
func matchOne(syntax charset.Syntax, pattern string, c rune, special bool) (rest string, matched bool) {
	switch {
	case pattern[0] == '?':
		return pattern[1:], !special
	case pattern[0] == '[':
		if set, rest, problem := syntax.ParseSet(pattern[1:]); problem != charset.Unclosed {
			return rest, problem == charset.None && !special && set.Has(c)
		}
	case syntax.Escapes:
		if pattern = strings.TrimPrefix(pattern, `\`); pattern == "" {
			return "", false
		}
	}
	literal, size := syntax.Next(pattern)
	return pattern[size:], syntax.Fold(literal) == syntax.Fold(c)
}
