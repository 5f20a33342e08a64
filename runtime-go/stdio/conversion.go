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
	for ; p.peek()-'0' < 10; p.at++ {
		value = min(value*10+int(p.peek()-'0'), math.MaxInt32+1)
	}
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

func (p *parser) amount() int {
	if p.accept('*') {
		return int(int32(libc.ArgumentBits(p.argument(p.position()))))
	}
	return p.number()
}

func (p *parser) size() byte {
	letter := p.peek()
	p.at++
	switch letter {
	case 'h':
		if p.accept('h') {
			return 1
		}
		return 2
	case 'l':
		if p.accept('l') {
			return longDouble
		}
		return 8
	case 'L', 'q':
		return longDouble
	case 'j', 'z', 'Z', 't':
		return 8
	}
	p.at--
	return 4
}

// conversion reads what follows a '%' into c, and returns its argument's position.
func (p *parser) conversion(c *conversion) (position int) {
	c.precision = -1
	// Whatever comes before the size sorts before the letters, apart from the I flag.
	if first := p.peek(); first < 'A' || first == 'I' {
		position = p.position()
		for ; flagOf[p.peek()] != 0; p.at++ {
			c.flags |= flagOf[p.peek()]
		}
		if c.width = p.amount(); c.width < 0 {
			c.flags, c.width = c.flags|flagLeft, -c.width
		}
		if p.accept('.') {
			c.precision = p.amount()
		}
	}
	c.size = p.size()
	c.verb = p.peek()
	p.at++
	return position
}
