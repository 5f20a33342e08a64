package cregex

// Backtracking that visits each choice at most once at each position, so its
// time is linear in the text. It tries every path and keeps the first of the
// longest. With back-references, the groups that they name are part of a visit.

import (
	"encoding/binary"
	"unicode/utf8"
)

// alternative is a path left for later or, if slot is not negative, a slot's value to restore.
type alternative struct{ at, position, slot int32 }

type matcher struct {
	*program
	text     string
	options  int32
	anyMatch bool

	slots, best []int32
	later       []alternative

	// visited has a bit for each choice at each position from base on. It stays
	// valid from one start to the next: all of its visits failed.
	visited       []uint64
	base          int
	visitedStates map[string]bool
}

func (m *matcher) search(start int) bool {
	m.slots = make([]int32, slotsPerGroup*(m.groups+1))
	for i := range m.slots {
		m.slots[i] = -1
	}
	for ; start <= len(m.text); start++ {
		if start == len(m.text) || m.first.hasByte(m.text[start]) {
			if (start-m.base)*m.choices >= 64*len(m.visited) {
				m.visited, m.base = m.visited[:0], start
			}
			m.visitedStates = nil
			if m.matchAt(start); m.best != nil {
				return true
			}
		}
		if m.anchored {
			break
		}
		if m.syntax.UTF8 && start < len(m.text) {
			_, size := m.syntax.Next(m.text[start:])
			start += size - 1
		}
	}
	return false
}

func (m *matcher) matchAt(start int) {
	m.later = append(m.later, alternative{0, int32(start), -1})
	for len(m.later) > 0 {
		next := m.later[len(m.later)-1]
		if m.later = m.later[:len(m.later)-1]; next.slot >= 0 {
			m.slots[next.slot] = next.position
		} else if end := m.follow(next.at, int(next.position)); end >= 0 && (m.best == nil || int32(end) > m.best[1]) {
			if m.best = append(m.best[:0], m.slots...); m.anyMatch || end == len(m.text) {
				return
			}
		}
	}
}

// follow runs one path, and returns where it is accepted, or -1.
func (m *matcher) follow(at int32, position int) int {
	for ; position >= 0; at++ {
		switch step := m.code[at]; step.operation {
		case opCharacter:
			position = m.consume(&m.classes[step.argument], position)
		case opAssert:
			if !m.holds(byte(step.argument), position) {
				return -1
			}
		case opReference:
			position = m.repeatGroup(m.slots[slotsPerGroup*step.argument:], position)
		case opOpen:
			m.set(slotsPerGroup*step.argument+2, int32(position))
		case opClose:
			slot := slotsPerGroup * step.argument
			m.set(slot, m.slots[slot+2])
			m.set(slot+1, int32(position))
		case opJump:
			at += step.argument - 1
		case opEnter, opRepeat:
			if !m.visit(step.choice, position) {
				return -1
			}
			first, second := at+1, at+step.argument
			if step.operation == opRepeat {
				first, second = second, first
			}
			m.later = append(m.later, alternative{second, int32(position), -1})
			at = first - 1
		case opAccept:
			return position
		}
	}
	return -1
}

func (m *matcher) set(slot, position int32) {
	if !m.anyMatch || m.referenced != nil || slot == 1 {
		m.later = append(m.later, alternative{0, m.slots[slot], slot})
		m.slots[slot] = position
	}
}

func (m *matcher) consume(accepted *class, position int) int {
	if position == len(m.text) || !accepted.hasByte(m.text[position]) {
		return -1
	}
	c, size := m.syntax.Next(m.text[position:])
	if m.syntax.UTF8 && c >= utf8.RuneSelf && !accepted.has(c) {
		return -1
	}
	return position + size
}

func (m *matcher) repeatGroup(group []int32, position int) int {
	if group[1] < 0 {
		return -1
	}
	for wanted := m.text[group[0]:group[1]]; wanted != ""; {
		if position == len(m.text) {
			return -1
		}
		expected, expectedSize := m.syntax.Next(wanted)
		actual, size := m.syntax.Next(m.text[position:])
		if m.syntax.Fold(expected) != m.syntax.Fold(actual) {
			return -1
		}
		wanted, position = wanted[expectedSize:], position+size
	}
	return position
}

// visit reports whether this is the first time.
func (m *matcher) visit(choice int32, position int) bool {
	if m.referenced != nil {
		return m.visitState(choice, position)
	}
	index := (position-m.base)*m.choices + int(choice)
	for len(m.visited) <= index/64 {
		m.visited = append(m.visited, 0)
	}
	word, bit := &m.visited[index/64], uint64(1)<<(index%64)
	first := *word&bit == 0
	*word |= bit
	return first
}

func (m *matcher) visitState(choice int32, position int) bool {
	state := binary.AppendVarint(binary.AppendVarint(make([]byte, 0, 32), int64(choice)), int64(position))
	for _, group := range m.referenced {
		for _, slot := range m.slots[slotsPerGroup*group:][:slotsPerGroup] {
			state = binary.AppendVarint(state, int64(slot))
		}
	}
	if m.visitedStates[string(state)] {
		return false
	}
	if m.visitedStates == nil {
		m.visitedStates = map[string]bool{}
	}
	m.visitedStates[string(state)] = true
	return true
}

func (m *matcher) holds(anchor byte, position int) bool {
	atStart, atEnd, lines := position == 0, position == len(m.text), m.flags&flagNewline != 0
	switch anchor {
	case '^':
		return atStart && m.options&flagNotStart == 0 || !atStart && lines && m.text[position-1] == '\n'
	case '$':
		return atEnd && m.options&flagNotEnd == 0 || !atEnd && lines && m.text[position] == '\n'
	case '`':
		return atStart
	case '\'':
		return atEnd
	}
	var before, after rune
	if m.syntax.UTF8 {
		before, _ = utf8.DecodeLastRuneInString(m.text[:position])
	} else if !atStart {
		before = rune(m.text[position-1])
	}
	if !atEnd {
		after, _ = m.syntax.Next(m.text[position:])
	}
	boundary := isWord(before) != isWord(after)
	switch anchor {
	case '<':
		return boundary && isWord(after)
	case '>':
		return boundary && isWord(before)
	}
	return boundary == (anchor == 'b')
}
