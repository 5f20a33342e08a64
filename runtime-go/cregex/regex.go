// Package cregex is POSIX's regular expressions, with GNU's extensions. Go's
// regexp has no back-references, and cannot read bytes that are no UTF-8.
package cregex

import (
	"unsafe"

	"cxgo-rs/runtime-go/internal/registry"
	"cxgo-rs/runtime-go/libc"
)

// The flags of Compile.
const (
	flagExtended = 1 << iota
	flagIgnoreCase
	flagNewline
	flagNoGroups
)

// The flags of Execute.
const (
	flagNotStart = 1 << iota
	flagNotEnd
	flagBounds
)

// The results, besides those of package charset.
const (
	noMatch         = 1
	badPattern      = 2
	trailingEscape  = 5
	badReference    = 6
	unmatchedParen  = 8
	unmatchedBrace  = 9
	badCount        = 10
	nothingToRepeat = 13
	patternTooLarge = 15
)

// messages are glibc's, since programs print them.
var messages = [...]string{
	"Success", "No match", "Invalid regular expression", "Invalid collation character",
	"Invalid character class name", "Trailing backslash", "Invalid back reference",
	"Unmatched [, [^, [:, [., or [=", `Unmatched ( or \(`, `Unmatched \{`, `Invalid content of \{\}`,
	"Invalid range end", "Memory exhausted", "Invalid preceding regular expression",
	"Premature end of regular expression", "Regular expression too big", `Unmatched ) or \)`,
}

// Regex is regex_t.
type Regex struct {
	program registry.Ref[program]
	_       [5]int64
	Re_nsub uint64
	_       int64
}

// Match is regmatch_t.
type Match struct{ Rm_so, Rm_eo int32 }

// Compile is regcomp.
func (r *Regex) Compile(pattern string, flags int32) int32 {
	compiled, code := compile(pattern, flags)
	if *r = (Regex{}); code == 0 {
		r.program, r.Re_nsub = registry.New(compiled), uint64(compiled.groups)
	}
	return code
}

// Free is regfree.
func (r *Regex) Free() { r.program.Release() }

// Execute is regexec: it finds the leftmost longest match, and stores it and its groups.
func Execute[S any](r *Regex, text S, count uint64, matches *Match, flags int32) int32 {
	compiled := r.program.Get()
	if compiled == nil {
		return badPattern
	}
	if compiled.flags&flagNoGroups != 0 {
		count = 0
	}
	m := matcher{program: compiled, options: flags, anyMatch: count == 0}
	start := 0
	if flags&flagBounds != 0 {
		bytes := libc.Memory(text, uint64(max(matches.Rm_eo, 0)))
		m.text, start = unsafe.String(unsafe.SliceData(bytes), len(bytes)), int(max(matches.Rm_so, 0))
	} else {
		m.text = libc.Text(text)
	}
	if !m.search(start) {
		return noMatch
	}
	results := unsafe.Slice(matches, count)
	for i := range results {
		results[i] = Match{-1, -1}
		if i <= compiled.groups && m.best[slotsPerGroup*i+1] >= 0 {
			results[i] = Match{m.best[slotsPerGroup*i], m.best[slotsPerGroup*i+1]}
		}
	}
	return 0
}

// Describe is regerror: it stores as much of a message as fits, and returns the size that it needs.
func Describe[D any](code int32, _ *Regex, buffer D, size uint64) uint64 {
	message := messages[badPattern]
	if uint(code) < uint(len(messages)) {
		message = messages[code]
	}
	return libc.Strlcpy(buffer, message, size) + 1
}
