package stdio

// The syntax of conversions, which printf and scanf mostly share.

import (
	"math"

	"cxgo-rs/runtime-go/libc"
)

// The flags of a conversion.
const (
	flagLeft = 1 << iota
	flagPlus
	flagSpace
	flagAlternate
	flagZero
	flagKnown
)

// The locale has no digit groups or digits of its own, so ' and I do nothing.
var flagOf = [256]byte{
	'-': flagLeft, '+': flagPlus, ' ': flagSpace, '#': flagAlternate, '0': flagZero, '\'': flagKnown, 'I': flagKnown,
}

// longDouble is the size that L, q and ll stand for. For an integer it means 8.
const longDouble = 16

type conversion struct {
	flags     byte
	verb      byte
	size      byte // of the argument, in bytes
	width     int
	precision int // negative if there is none
}

// parser reads a format and the arguments that it names.
type parser struct {
	format    string
	at        int
	arguments []any
	next      int
}

func (p *parser) peek() byte {
	if p.at < len(p.format) {
		return p.format[p.at]
	}
	return 0
}

func (p *parser) accept(b byte) bool {
	if p.peek() != b {
		return false
	}
	p.at++
	return true
}

// number saturates just above INT_MAX.
func (p *parser) number() (value int) {
	at := p.at
	for ; at < len(p.format) && p.format[at]-'0' < 10; at++ {
		value = min(value*10+int(p.format[at]-'0'), math.MaxInt32+1)
	}
	p.at = at
	return value
}

// position reads POSIX's "n$", or returns 0.
func (p *parser) position() int {
	start := p.at
	if n := p.number(); n > 0 && p.accept('$') {
		return n
	}
	p.at = start
	return 0
}

// argument returns the one at position, or the next if that is 0.
func (p *parser) argument(position int) any {
	if position == 0 {
		p.next++
		position = p.next
	}
	if position > len(p.arguments) {
		return nil
	}
	return p.arguments[position-1]
}

// starred returns the argument that a '*' stands for.
func (p *parser) starred() int { return int(int32(libc.ArgumentBits(p.argument(p.position())))) }

// sizeOf gives the size that a letter stands for, and doubledSize that for "hh" and "ll".
var (
	sizeOf      = [256]byte{'h': 2, 'l': 8, 'j': 8, 'z': 8, 'Z': 8, 't': 8, 'L': longDouble, 'q': longDouble}
	doubledSize = [256]byte{'h': 1, 'l': longDouble}
)

// sizeAndVerb reads the end of a conversion.
func (p *parser) sizeAndVerb(c *conversion) {
	c.size, c.verb = 4, p.peek()
	p.at++
	if letter := c.verb; sizeOf[letter] != 0 {
		if c.size = sizeOf[letter]; doubledSize[letter] != 0 && p.accept(letter) {
			c.size = doubledSize[letter]
		}
		c.verb = p.peek()
		p.at++
	}
}

// conversion reads what follows a '%' into c, and returns its argument's position.
func (p *parser) conversion(c *conversion) (position int) {
	c.precision = -1
	// Whatever comes before the size sorts before the letters, apart from the I flag.
	if first := p.peek(); first < 'A' || first == 'I' {
		// A number at the very start is a position, or else the width.
		if first-'1' < 9 {
			if c.width = p.number(); p.accept('$') {
				position, c.width = c.width, 0
			}
		}
		if c.width == 0 && first != '.' {
			p.flagsAndWidth(c)
		}
		if p.accept('.') {
			if c.precision = p.number(); c.precision == 0 && p.accept('*') {
				c.precision = p.starred()
			}
		}
	}
	p.sizeAndVerb(c)
	return position
}

func (p *parser) flagsAndWidth(c *conversion) {
	for ; flagOf[p.peek()] != 0; p.at++ {
		c.flags |= flagOf[p.peek()]
	}
	if !p.accept('*') {
		c.width = p.number()
	} else if c.width = p.starred(); c.width < 0 {
		c.flags, c.width = c.flags|flagLeft, -c.width
	}
}
