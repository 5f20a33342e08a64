package stdio

// scanf's fields of text: %c, %s and %[.

import (
	"unsafe"

	"cxgo-rs/runtime-go/libc"
)

// characters reads %c, %s or %[, converting between narrow and wide if need be.
func (s *scanner) characters(field *conversion, target unsafe.Pointer, allocate bool, set *characterSet) bool {
	var buffer [128]byte
	var state libc.MbState
	stored, start, unit := buffer[:0], s.consumed, 1
	if field.isWide() {
		unit = 4
	} else if length := s.shortRun(set); length > 0 && target != nil && !allocate {
		libc.Memcpy(target, s.atHand(), uint64(length))
		if s.skip(length); field.verb != 'c' {
			*(*byte)(unsafe.Add(target, length)) = 0
		}
		return true
	}
	for c := s.peek(); c != EOF && set.has(c) && !(set == &notSpace && s.isSpace(c)); c = s.peek() {
		s.advance()
		var status uint64
		switch {
		case target == nil:
			continue
		case unit == 1 && !s.isWide:
			stored = append(stored, byte(c))
			continue
		case unit == 1:
			var ok bool
			if stored, ok = libc.AppendMultibyte(stored, c); !ok {
				return false
			}
			continue
		case !s.isWide:
			c, status = state.Feed(byte(c))
		}
		switch status {
		case 0:
			stored = append(stored, libc.Memory(&c, uint64(unit))...)
		case libc.InvalidSequence:
			return false
		case libc.IncompleteSequence:
			// The width counts characters, not their bytes.
			s.end = max(s.end, s.end+1)
		}
	}
	if s.consumed == start || target == nil {
		return s.consumed > start
	}
	if field.verb|0x20 != 'c' {
		stored = append(stored, "\x00\x00\x00\x00"[:unit]...)
	}
	if allocate {
		block := libc.Malloc(uint64(len(stored)))
		if libc.StoreAddress((**byte)(target), block); block == nil {
			return false
		}
		target = block
	}
	libc.Memmove(target, stored, uint64(len(stored)))
	return true
}

// shortRun measures a field that ends within the narrow input at hand, or returns 0.
func (s *scanner) shortRun(set *characterSet) (length int) {
	input := s.atHand()
	for ; length < s.end-s.consumed; length++ {
		switch b := input.At(length); {
		case b == 0 && s.file != nil:
			return 0
		case b == 0 || set.low[b] == set.inverted:
			return length
		}
	}
	return length
}

// characterSet is the list between the brackets of %[.
type characterSet struct {
	low      [256]bool
	high     [][2]int32
	inverted bool
}

var (
	anyCharacter = characterSet{inverted: true}
	notSpace     = characterSet{low: [256]bool{' ': true, '\t': true, '\n': true, '\v': true, '\f': true, '\r': true}, inverted: true}
)

func (set *characterSet) parse(s *scanner, p *parser) bool {
	set.inverted = p.accept('^')
	previous := int32(-1)
	for p.at < len(p.format) {
		c := s.formatCharacter(p)
		if c == ']' && previous >= 0 {
			return true
		}
		first, after := c, *p
		if c == '-' && previous >= 0 && p.peek() != ']' {
			if last := s.formatCharacter(&after); last >= previous {
				first, c, p.at = previous, last, after.at
			}
		}
		for i := first; i <= min(c, 0xff); i++ {
			set.low[i] = true
		}
		if c > 0xff {
			set.high = append(set.high, [2]int32{first, c})
		}
		previous = c
	}
	return false
}

func (set *characterSet) has(c int32) bool {
	found := uint32(c) <= 0xff && set.low[c]
	for _, span := range set.high {
		found = found || span[0] <= c && c <= span[1]
	}
	return found != set.inverted
}
