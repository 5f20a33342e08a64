package cnum

// Exact conversion between Float80 and text, shaped like strconv's. Both directions scale by a
// power of five in a small big-number type of our own: math/big would pull in fmt.

import (
	"math/bits"
	"strconv"
)

// natural is an unsigned number in little-endian limbs, with no zero limb on top.
type natural []uint64

const fivesPerLimb, digitsPerLimb = MaxShortScale, 19

func (n natural) trimmed() natural {
	for len(n) > 0 && n[len(n)-1] == 0 {
		n = n[:len(n)-1]
	}
	return n
}

func (n natural) bitLength() int {
	if len(n) == 0 {
		return 0
	}
	return 64*len(n) - bits.LeadingZeros64(n[len(n)-1])
}

// mulAdd sets n to n × factor + addend.
func (n natural) mulAdd(factor, addend uint64) natural {
	for i, limb := range n {
		hi, lo := bits.Mul64(limb, factor)
		n[i], addend = bits.Add64(lo, addend, 0)
		addend += hi
	}
	return append(n, addend).trimmed()
}

func (n natural) divide(divisor uint64) (quotient natural, remainder uint64) {
	for i := len(n) - 1; i >= 0; i-- {
		n[i], remainder = bits.Div64(remainder, n[i], divisor)
	}
	return n.trimmed(), remainder
}

// scale sets n to floor(n × 2^twos × 5^fives), and reports whether that dropped a fraction.
func (n natural) scale(twos, fives int) (scaled natural, inexact bool) {
	for left := fives; left > 0; left -= fivesPerLimb {
		n = n.mulAdd(powersOfFive[min(left, fivesPerLimb)], 0)
	}
	n = n.mulAdd(1<<(twos&63), 0)
	if limbs := twos >> 6; limbs > 0 {
		n = append(make(natural, limbs, limbs+len(n)), n...).trimmed()
	} else {
		dropped := min(-limbs, len(n))
		n, inexact = n[dropped:], len(n[:dropped].trimmed()) > 0
	}
	for left := -fives; left > 0; left -= fivesPerLimb {
		var remainder uint64
		n, remainder = n.divide(powersOfFive[min(left, fivesPerLimb)])
		inexact = inexact || remainder != 0
	}
	return n, inexact
}

// decimal consumes n and returns its digits, none for zero.
func (n natural) decimal() []byte {
	digits := make([]byte, 20*len(n)+digitsPerLimb)
	start := len(digits)
	for len(n) > 0 {
		var chunk uint64
		n, chunk = n.divide(1e19)
		for i := 0; i < digitsPerLimb && (chunk != 0 || len(n) > 0); i++ {
			start--
			digits[start], chunk = byte('0'+chunk%10), chunk/10
		}
	}
	return digits[start:]
}

// ParseFloat80 rounds a number whose syntax the caller has checked: an optional sign, then decimal
// digits with an optional point and exponent, or the same in hexadecimal after "0x". It reports a
// range error where strtold sets ERANGE: on overflow, and on an inexact subnormal or zero.
func ParseFloat80(text string) (value Float80, rangeError bool) {
	var sign uint16
	if text != "" && (text[0] == '-' || text[0] == '+') {
		if text[0] == '-' {
			sign = signBit
		}
		text = text[1:]
	}
	base := uint64(10)
	if len(text) > 2 && text[1]|0x20 == 'x' {
		base, text = 16, text[2:]
	}
	number, places, rest := parseDigits(text, base)
	if len(number) == 0 {
		return Float80{0, sign}, false
	}
	twos, fives := parseExponent(rest)+4*places, 0
	if base == 10 {
		twos = parseExponent(rest) + places
		fives = twos
	}
	// 2378/1024 is just above log2(5).
	magnitude := number.bitLength() + twos + fives*2378>>10
	if magnitude > bias+100 {
		return infinity(sign), true
	}
	if magnitude < -bias-200 {
		return Float80{0, sign}, true
	}
	// The estimate is off by under 8 bits, so the scaled number fills most of two limbs.
	exponent := magnitude - 112
	number, inexact := number.scale(twos-exponent, fives)
	mantissa := Uint128{number[0], number[1]}
	if inexact {
		mantissa.Lo |= 1
	}
	value = normalize(sign, int32(exponent+127), mantissa)
	// x86 judges tininess after rounding to 64 bits with an unbounded exponent.
	_, unbounded := normalize(0, 127, mantissa).Unpack()
	tiny := int(unbounded)+exponent < 1-bias
	lastPlace := int32(1 - bias - 63 - exponent)
	lost := tiny && (lastPlace >= 128 || mantissa.Shr(lastPlace).Shl(lastPlace) != mantissa)
	return value, lost || value.IsInf()
}

// parseDigits reads a significand, worth number × base^places.
func parseDigits(text string, base uint64) (number natural, places int, rest string) {
	// No midpoint between two long doubles has this many digits. Later ones only break a tie.
	const maxLimbs = 640
	chunk, chunkScale := uint64(0), uint64(1)
	inFraction, dropped := false, false
	for ; text != ""; text = text[1:] {
		if text[0] == '.' {
			inFraction = true
			continue
		}
		digit := uint64(text[0] - '0')
		if digit > 9 {
			digit = uint64(text[0]|0x20-'a') + 10
		}
		if digit >= base {
			break
		}
		if inFraction {
			places--
		}
		if len(number) >= maxLimbs {
			places, dropped = places+1, dropped || digit != 0
			continue
		}
		chunk, chunkScale = chunk*base+digit, chunkScale*base
		if chunkScale >= 1<<59 {
			number, chunk, chunkScale = number.mulAdd(chunkScale, chunk), 0, 1
		}
	}
	if dropped {
		return number.mulAdd(base, 1), places - 1, text
	}
	return number.mulAdd(chunkScale, chunk), places, text
}

// parseExponent reads the number after an exponent's letter, clamped far outside the useful range.
func parseExponent(text string) int {
	if text == "" {
		return 0
	}
	exponent, _ := strconv.ParseInt(text[1:], 10, 48)
	return int(exponent)
}

// AppendFloat80 appends a finite value as printf does. The verb is 'e', 'f' or 'a' ('x' is the same
// as 'a'). A negative precision means 6 digits, or for 'a' as many as the value needs.
func AppendFloat80(dst []byte, value Float80, verb byte, precision int) []byte {
	if value.Signbit() {
		dst = append(dst, '-')
	}
	if verb == 'a' || verb == 'x' {
		return appendHex(dst, value, precision)
	}
	if precision < 0 {
		precision = 6
	}
	if verb == 'f' {
		return appendPointed(dst, value.digits(precision), precision)
	}
	exponent := 0
	var digits []byte
	if !value.IsZero() {
		// The estimate of log10 is right or one too low, and rounding up can add another digit.
		_, binary := value.Unpack()
		exponent = int(binary) * 1292913986 >> 32
		for digits = value.digits(precision - exponent); len(digits) > precision+1; {
			exponent++
			digits = value.digits(precision - exponent)
		}
	}
	return appendExponent(appendPointed(dst, digits, precision), 'e', exponent, 2)
}

// digits returns |a| × 10^places, rounded to an integer with ties to even.
func (a Float80) digits(places int) []byte {
	if a.IsZero() {
		return nil
	}
	mantissa, exponent := a.Unpack()
	// Beyond the last binary place every decimal digit is zero.
	zeros := max(places-max(63-int(exponent), 0), 0)
	places -= zeros
	doubled, inexact := natural{mantissa}.scale(int(exponent)-63+places+1, places)
	number, half := doubled.divide(2)
	if half != 0 && (inexact || len(number) > 0 && number[0]&1 != 0) {
		number = number.mulAdd(1, 1)
	}
	return appendZeros(number.decimal(), zeros)
}

func appendZeros(dst []byte, count int) []byte {
	for range count {
		dst = append(dst, '0')
	}
	return dst
}

// appendPointed puts a point before the last places digits.
func appendPointed(dst, digits []byte, places int) []byte {
	whole := max(len(digits)-places, 0)
	dst = append(appendZeros(dst, 1-whole), digits[:whole]...)
	if places == 0 {
		return dst
	}
	return append(appendZeros(append(dst, '.'), places-len(digits)), digits[whole:]...)
}

func appendExponent(dst []byte, letter byte, exponent, width int) []byte {
	sign := byte('+')
	if exponent < 0 {
		sign, exponent = '-', -exponent
	}
	digits := strconv.Itoa(exponent)
	return append(appendZeros(append(dst, letter, sign), width-len(digits)), digits...)
}

// appendHex follows glibc, whose leading digit holds the mantissa's top four bits.
func appendHex(dst []byte, value Float80, precision int) []byte {
	const fractionDigits = 15
	exponent := 0
	if !value.IsZero() {
		exponent = int(max(value.SignExponent&maxExponent, 1)) - bias - 3
	}
	if precision < 0 {
		precision = max(fractionDigits-bits.TrailingZeros64(value.Mantissa)/4, 0)
	}
	kept := min(precision, fractionDigits)
	split := Uint128{0, value.Mantissa}.Shr(int32(4 * (fractionDigits - kept)))
	_, up := bits.Add64(split.Lo, 1<<63-1, split.Hi&1)
	digits := strconv.AppendUint(nil, split.Hi+up, 16)
	if len(digits) > kept+1 {
		digits, exponent = digits[:kept+1], exponent+4
	}
	dst = appendPointed(append(dst, "0x"...), appendZeros(digits, precision-kept), precision)
	return appendExponent(dst, 'p', exponent, 1)
}
