package ctime

// strftime in the C locale, with glibc's flags and widths.

import (
	"math"
	"strconv"
	"strings"
	"time"
	"unsafe"

	"cxgo-rs/runtime-go/libc"
)

// Strftime writes a date, and returns its length, or 0 if it and its NUL do not fit.
func Strftime[D any](buffer D, size uint64, format string, tm *Tm) uint64 {
	var scratch [128]byte
	text := appendFormatted(scratch[:0], format, tm, int(min(size, 1<<31)))
	if uint64(len(text)) >= size {
		return 0
	}
	copy(libc.Memory(buffer, size), append(text, 0))
	return uint64(len(text))
}

// Wcsftime is Strftime for wide strings.
func Wcsftime(buffer *int32, size uint64, format *int32, tm *Tm) uint64 {
	narrow := libc.WideText(format, math.MaxInt)
	text := []rune(string(appendFormatted(nil, string(narrow), tm, 4*int(min(size, 1<<29)))))
	if uint64(len(text)) >= size {
		return 0
	}
	copy(unsafe.Slice(buffer, len(text)+1), append(text, 0))
	return uint64(len(text))
}

// conversion is one "%" directive.
type conversion struct {
	pad         byte // '_', '-', '0' or none
	upper, swap bool
	width       int
	modifier    byte // 'E', 'O' or none
	verb        byte // 0 at the end of the format
}

// parseConversion reads what follows a "%", and returns its length.
func parseConversion(format string) (c conversion, length int) {
	next := func() byte { return libc.CharsOf(format).At(length) }
	for ; strings.IndexByte("_-0^#", next()) >= 0; length++ {
		switch next() {
		case '^':
			c.upper = true
		case '#':
			c.swap = true
		default:
			c.pad = next()
		}
	}
	for ; next()-'0' < 10; length++ {
		c.width = min(c.width*10+int(next()-'0'), 1<<31)
	}
	if next() == 'E' || next() == 'O' {
		c.modifier = next()
		length++
	}
	c.verb = next()
	return c, min(length+1, len(format))
}

// expansion returns the format that a verb is short for, or "".
func expansion(verb byte) string {
	switch verb {
	case 'c':
		return "%a %b %e %H:%M:%S %Y"
	case 'D', 'x':
		return "%m/%d/%y"
	case 'F':
		return "%Y-%m-%d"
	case 'r':
		return "%I:%M:%S %p"
	case 'R':
		return "%H:%M"
	case 'T', 'X':
		return "%H:%M:%S"
	}
	return ""
}

// appendFormatted caps each width at limit, beyond which the result is discarded.
func appendFormatted(out []byte, format string, tm *Tm, limit int) []byte {
	for {
		literal, rest, found := strings.Cut(format, "%")
		if out = append(out, literal...); !found || len(out) > limit {
			return out
		}
		c, length := parseConversion(rest)
		c.width = min(c.width, limit)
		out = c.appendField(out, tm, format[len(literal):][:length+1])
		format = rest[length:]
	}
}

func (c conversion) appendField(out []byte, tm *Tm, spelling string) []byte {
	if c.modifier == 'E' && strings.IndexByte("aAbBdDeFgGhHIjklmMSUVwW", c.verb) >= 0 ||
		c.modifier == 'O' && strings.IndexByte("aAcDFxXY", c.verb) >= 0 {
		return c.appendText(out, spelling)
	}
	if value, digits, ok := tm.number(c.verb); ok {
		if c.pad == 0 && strings.IndexByte("ekls", c.verb) >= 0 {
			c.pad = '_'
		}
		return c.appendNumber(out, value, digits)
	}
	if format := expansion(c.verb); format != "" {
		return c.appendText(out, string(appendFormatted(nil, format, tm, 1<<10)))
	}
	text := spelling
	switch c.verb {
	case 'a', 'A', 'b', 'B', 'h':
		text, c.upper = tm.name(c.verb), c.upper || c.swap
	case 'p', 'P', 'Z':
		if text = tm.name(c.verb); c.swap || c.verb == 'P' {
			text, c.upper = strings.ToLower(text), false
		}
	case 'z':
		return c.appendOffset(out, tm)
	case 'n':
		text = "\n"
	case 't':
		text = "\t"
	case '%':
		text = "%"
	}
	return c.appendText(out, text)
}

func (tm *Tm) name(verb byte) string {
	name := "?"
	switch verb {
	case 'p', 'P':
		if tm.Tm_hour > 11 {
			return "PM"
		}
		return "AM"
	case 'Z':
		if name = libc.Text(tm.Tm_zone); name == "" && tm.Tm_isdst >= 0 {
			Tzset()
			name = libc.Text(Tzname[min(tm.Tm_isdst, 1)])
		}
		return name
	case 'a', 'A':
		if uint32(tm.Tm_wday) < 7 {
			name = time.Weekday(tm.Tm_wday).String()
		}
	default:
		if uint32(tm.Tm_mon) < 12 {
			name = time.Month(tm.Tm_mon + 1).String()
		}
	}
	if verb >= 'a' {
		return name[:min(len(name), 3)]
	}
	return name
}

// number returns a numeric field and its usual number of digits.
func (tm *Tm) number(verb byte) (value int64, digits int, ok bool) {
	year, yearDay, weekday := int64(tm.Tm_year)+1900, int64(tm.Tm_yday), int64(tm.Tm_wday)
	sinceMonday := (weekday + 6) % 7
	digits = 2
	switch verb {
	case 'C':
		value, digits = (year-lastTwoDigits(year))/100, 1
	case 'd', 'e':
		value = int64(tm.Tm_mday)
	case 'g':
		value, _ = isoWeek(year, yearDay, sinceMonday)
		value = lastTwoDigits(value)
	case 'G':
		value, _ = isoWeek(year, yearDay, sinceMonday)
		digits = 1
	case 'H', 'k':
		value = int64(tm.Tm_hour)
	case 'I', 'l':
		value = (int64(tm.Tm_hour)+11)%12 + 1
	case 'j':
		value, digits = yearDay+1, 3
	case 'm':
		value = int64(tm.Tm_mon) + 1
	case 'M':
		value = int64(tm.Tm_min)
	case 's':
		copied := *tm
		value, digits = Mktime(&copied), 1
	case 'S':
		value = int64(tm.Tm_sec)
	case 'u':
		value, digits = sinceMonday+1, 1
	case 'U':
		value = (yearDay - weekday + 7) / 7
	case 'V':
		_, value = isoWeek(year, yearDay, sinceMonday)
	case 'w':
		value, digits = weekday, 1
	case 'W':
		value = (yearDay - sinceMonday + 7) / 7
	case 'y':
		value = lastTwoDigits(year)
	case 'Y':
		value, digits = year, 1
	default:
		return 0, 0, false
	}
	return value, digits, true
}

func lastTwoDigits(year int64) int64 { return (year%100 + 100) % 100 }

// isoWeek numbers a week within the year that holds its Thursday.
func isoWeek(year, yearDay, sinceMonday int64) (isoYear, week int64) {
	thursday := time.Date(int(year), time.January, int(1+yearDay-sinceMonday+3), 0, 0, 0, 0, time.UTC)
	return int64(thursday.Year()), int64(thursday.YearDay()+6) / 7
}

func (c conversion) appendOffset(out []byte, tm *Tm) []byte {
	if tm.Tm_isdst < 0 {
		return out
	}
	sign, minutes := "+", tm.Tm_gmtoff/60
	if tm.Tm_gmtoff < 0 {
		sign, minutes = "-", -minutes
	}
	return c.appendNumber(c.appendText(out, sign), minutes/60*100+minutes%60, 4)
}

func (c conversion) appendNumber(out []byte, value int64, digits int) []byte {
	text := strconv.FormatInt(value, 10)
	if c.pad != '-' {
		c.width = max(c.width, digits)
	}
	if c.pad == 0 {
		c.pad = '0'
	}
	if c.pad == '0' && value < 0 {
		out, text = append(out, '-'), text[1:]
		c.width--
	}
	return c.appendText(out, text)
}

func (c conversion) appendText(out []byte, text string) []byte {
	fill := byte(' ')
	if c.pad == '0' {
		fill = '0'
	}
	for range c.width - len(text) {
		out = append(out, fill)
	}
	if c.upper {
		text = strings.ToUpper(text)
	}
	return append(out, text...)
}
