package cregex

// Recursive descent from a pattern straight to instructions. Jumps are relative,
// so a counted repetition is copies of its operand.

import (
	"slices"
	"strings"

	"cxgo-rs/runtime-go/internal/charset"
	"cxgo-rs/runtime-go/libc"
)

const (
	maxCount        = 32767
	maxInstructions = 1 << 20
	maxNesting      = 1000

	// A group's slots are its start, its end, and the start of an attempt that is under way.
	slotsPerGroup = 3
)

type operation byte

const (
	opCharacter operation = iota // argument is an index into classes
	opAssert                     // argument is the anchor's character
	opReference                  // argument is the group, as for the next two
	opOpen
	opClose
	opJump   // argument is the distance, as for the next two
	opEnter  // tries the next instruction, then the jump
	opRepeat // tries the jump, then the next instruction
	opAccept
)

type instruction struct {
	operation operation
	argument  int32
	choice    int32 // numbers the instructions that have two ways on
}

// class is the characters that one instruction accepts. Those of one byte are in a table.
type class struct {
	bytes [4]uint64
	has   func(rune) bool
}

func (c *class) hasByte(b byte) bool { return c.bytes[b/64]>>(b%64)&1 != 0 }

type program struct {
	code       []instruction
	classes    []class
	syntax     charset.Syntax
	flags      int32
	groups     int
	choices    int
	referenced []int // the groups that back-references name
	first      class // the bytes at which a match can start
	anchored   bool  // only the start of the text can match
}

type compiler struct {
	program
	pattern string
	depth   int
	closed  uint16 // a bit for each of groups 1 to 9 that is complete
	failure int32
}

func compile(pattern string, flags int32) (*program, int32) {
	c := &compiler{pattern: pattern}
	c.flags, c.syntax = flags, charset.Syntax{UTF8: libc.IsUTF8(), IgnoreCase: flags&flagIgnoreCase != 0}
	c.code = append(c.group(0), instruction{operation: opAccept})
	if c.pattern = ""; c.failure != 0 {
		return nil, c.failure
	}
	for i, step := range c.code {
		if step.operation == opEnter || step.operation == opRepeat {
			c.code[i].choice = int32(c.choices)
			c.choices++
		}
	}
	c.anchored = c.code[1] == instruction{operation: opAssert, argument: '^'} && flags&flagNewline == 0
	c.findFirstBytes()
	return &c.program, 0
}

// fail records the first fault, and ends the parse.
func (c *compiler) fail(code int32) []instruction {
	if c.pattern = ""; c.failure == 0 {
		c.failure = code
	}
	return nil
}

func (c *compiler) isExtended() bool { return c.flags&flagExtended != 0 }

// spelling returns an operator as it is written: a basic expression has a backslash before it.
func (c *compiler) spelling(operator string) string {
	if c.isExtended() || operator == "*" {
		return operator
	}
	return `\` + operator
}

func (c *compiler) at(operator string) bool {
	return strings.HasPrefix(c.pattern, c.spelling(operator))
}

func (c *compiler) accept(operator string) (found bool) {
	c.pattern, found = strings.CutPrefix(c.pattern, c.spelling(operator))
	return found
}

func (c *compiler) join(parts ...[]instruction) []instruction {
	code := parts[0]
	for _, part := range parts[1:] {
		code = append(code, part...)
	}
	if len(code) > maxInstructions {
		return c.fail(patternTooLarge)
	}
	return code
}

func one(operation operation, argument int) []instruction {
	return []instruction{{operation: operation, argument: int32(argument)}}
}

// group reads alternatives.
func (c *compiler) group(number int) []instruction {
	code, before, closed := one(opOpen, number), c.closed, c.closed
	var exits []int
	for {
		// One alternative cannot refer to another's groups.
		c.closed = before
		branch := c.branch()
		if closed |= c.closed; !c.accept("|") {
			code = c.join(code, branch)
			break
		}
		code = c.join(code, one(opEnter, len(branch)+2), branch, one(opJump, 0))
		exits = append(exits, len(code)-1)
	}
	if c.closed = closed | 1<<number; c.failure != 0 {
		return nil
	}
	for _, exit := range exits {
		code[exit].argument = int32(len(code) - exit)
	}
	return c.join(code, one(opClose, number))
}

func (c *compiler) atBranchEnd() bool {
	return c.pattern == "" || c.at("|") || c.at(")") && c.depth > 0
}

func (c *compiler) branch() (code []instruction) {
	for first := true; !c.atBranchEnd(); first = false {
		if anchor := c.anchor(first); anchor != 0 {
			code = c.join(code, one(opAssert, int(anchor)))
		} else {
			code = c.join(code, c.repetitions(c.atom()))
		}
	}
	return code
}

// anchor reads an assertion, or returns 0. A basic expression has ^ and $ only at the ends of a branch.
func (c *compiler) anchor(first bool) byte {
	whole := c.pattern
	c.pattern = whole[1:]
	switch {
	case whole[0] == '^' && (first || c.isExtended()):
		return '^'
	case whole[0] == '$' && (c.atBranchEnd() || c.isExtended()):
		return '$'
	case whole[0] == '\\' && len(whole) > 1 && strings.IndexByte("bB<>`'", whole[1]) >= 0:
		c.pattern = whole[2:]
		return whole[1]
	}
	c.pattern = whole
	return 0
}

func (c *compiler) atom() []instruction {
	switch {
	case c.at("{") || c.isExtended() && (c.at("*") || c.at("+") || c.at("?")):
		return c.fail(nothingToRepeat)
	case c.at(")") && !c.isExtended():
		return c.fail(unmatchedParen)
	case c.accept("("):
		if c.depth++; c.depth > maxNesting {
			return c.fail(patternTooLarge)
		}
		c.groups++
		code := c.group(c.groups)
		if c.depth--; !c.accept(")") {
			return c.fail(unmatchedParen)
		}
		return code
	}
	character := c.next()
	switch character {
	case '.':
		lines := c.flags&flagNewline != 0
		return c.character(func(r rune) bool { return r != 0 && !(lines && r == '\n') && !charset.IsStray(r) })
	case '[':
		return c.bracket()
	case '\\':
		if c.pattern == "" {
			return c.fail(trailingEscape)
		}
		if character = c.next(); character >= '1' && character <= '9' {
			return c.reference(int(character - '0'))
		}
		switch negated := character < 'a'; character {
		case 'w', 'W':
			return c.character(func(r rune) bool { return isWord(r) != negated })
		case 's', 'S':
			return c.character(func(r rune) bool { return libc.Iswspace(uint32(r)) != 0 != negated })
		}
	}
	syntax, folded := c.syntax, c.syntax.Fold(character)
	return c.character(func(r rune) bool { return syntax.Fold(r) == folded })
}

func isWord(r rune) bool { return r == '_' || libc.Iswalnum(uint32(r)) != 0 }

func (c *compiler) next() rune {
	character, size := c.syntax.Next(c.pattern)
	c.pattern = c.pattern[size:]
	return character
}

func (c *compiler) character(has func(rune) bool) []instruction {
	accepted := class{has: has}
	for b := range 256 {
		// In UTF-8 the table only says which bytes may start a member.
		if b >= 0x80 && c.syntax.UTF8 || has(rune(b)) {
			accepted.bytes[b/64] |= 1 << (b % 64)
		}
	}
	c.classes = append(c.classes, accepted)
	return one(opCharacter, len(c.classes)-1)
}

func (c *compiler) bracket() []instruction {
	if c.pattern == "" || c.pattern == "^" {
		return c.fail(badPattern)
	}
	set, rest, problem := c.syntax.ParseSet(c.pattern)
	if c.pattern = rest; problem != charset.None {
		return c.fail(int32(problem))
	}
	lines := set.Negated && c.flags&flagNewline != 0
	return c.character(func(r rune) bool { return set.Has(r) && !(lines && r == '\n') })
}

func (c *compiler) reference(group int) []instruction {
	if c.closed>>group&1 == 0 {
		return c.fail(badReference)
	}
	if !slices.Contains(c.referenced, group) {
		c.referenced = append(c.referenced, group)
	}
	return one(opReference, group)
}

const unlimited = -1

func (c *compiler) repetitions(code []instruction) []instruction {
	for {
		least, most := 0, unlimited
		switch {
		case c.accept("*"):
		case c.accept("+"):
			least = 1
		case c.accept("?"):
			most = 1
		case c.accept("{"):
			least, most = c.counts()
		default:
			return code
		}
		if code = c.repeat(code, least, most); !c.isExtended() && (c.at("*") || c.at("{")) {
			return c.fail(nothingToRepeat)
		}
	}
}

// counts reads "m}", "m,}", ",n}" or "m,n}".
func (c *compiler) counts() (least, most int) {
	number := func(digits string, absent int) (value int) {
		for _, digit := range digits {
			value = min(value*10+int(digit-'0'), maxCount+1)
		}
		if digits == "" {
			return absent
		}
		return value
	}
	inside, rest, closed := strings.Cut(c.pattern, c.spelling("}"))
	low, high, isRange := strings.Cut(inside, ",")
	if c.pattern = rest; !isRange {
		high = low
	}
	least, most = number(low, 0), number(high, unlimited)
	switch {
	case !closed:
		c.fail(unmatchedBrace)
	case inside == "" || strings.Trim(low+high, "0123456789") != "" || most != unlimited && least > most:
		c.fail(badCount)
	case max(least, most) > maxCount:
		c.fail(patternTooLarge)
	default:
		return least, most
	}
	return 0, 0
}

func (c *compiler) repeat(body []instruction, least, most int) (code []instruction) {
	if max(least, most)*len(body) > maxInstructions {
		return c.fail(patternTooLarge)
	}
	code = slices.Repeat(body, least)
	switch {
	case most != unlimited:
		for left := most - least; left > 0; left-- {
			code = c.join(code, one(opEnter, left*(len(body)+1)), body)
		}
		return code
	case least == 0:
		// As (x+)?, so that a first round that is empty still sets its groups.
		code = c.join(one(opEnter, len(body)+2), body)
	}
	return c.join(code, one(opRepeat, -len(body)))
}

func (p *program) findFirstBytes() {
	seen := make([]bool, len(p.code))
	for work := []int32{0}; len(work) > 0; {
		at := work[len(work)-1]
		if work = work[:len(work)-1]; seen[at] {
			continue
		}
		seen[at] = true
		switch step := p.code[at]; step.operation {
		case opCharacter:
			for i, word := range p.classes[step.argument].bytes {
				p.first.bytes[i] |= word
			}
		case opReference, opAccept:
			p.first.bytes = [4]uint64{^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0)}
		case opJump:
			work = append(work, at+step.argument)
		case opEnter, opRepeat:
			work = append(work, at+step.argument, at+1)
		default:
			work = append(work, at+1)
		}
	}
}
