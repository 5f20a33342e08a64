package ctime

// strptime in the C locale. Fields are stored as they are read, and those that
// follow from others are filled in at the end.

import (
	"strings"
	"time"

	"cxgo-rs/runtime-go/libc"
)

type dateParser struct {
	input string
	tm    *Tm

	twelveHour, afternoon, shortYear                  bool
	hasDate, hasMonth, hasDay, hasWeekday, hasYearDay bool

	century, week int32 // -1 if not given
	weekStart     int32 // the weekday on which a week starts
}

// Strptime reads a date into tm, and returns the rest of s, or null.
func Strptime[S any](s S, format string, tm *Tm) S {
	// The date may start a long text, so only a window is measured.
	for window := 256; ; window *= 2 {
		input := libc.CharsOf(s).Limit(uint64(window)).Text()
		p := dateParser{input: input, tm: tm, century: -1, week: -1}
		switch ok := p.parse(format); {
		case len(input) == window && len(p.input) < window/2:
		case ok:
			p.complete()
			return libc.Tail(s, len(input)-len(p.input))
		default:
			return libc.Tail(s, -1)
		}
	}
}

func (p *dateParser) parse(format string) bool {
	for format != "" {
		first := format[:1]
		format = format[1:]
		switch {
		case libc.Isspace(int32(first[0])) != 0:
			p.skipSpace()
		case first == "%":
			c, length := parseConversion(format)
			if format = format[length:]; !p.field(c.verb) {
				return false
			}
		case !p.accept(first):
			return false
		}
	}
	return true
}

func (p *dateParser) skipSpace() { p.input = strings.TrimLeft(p.input, " \t\n\v\f\r") }

func (p *dateParser) accept(text string) (found bool) {
	p.input, found = strings.CutPrefix(p.input, text)
	return found
}

func (p *dateParser) acceptFolded(text string) bool {
	return len(p.input) >= len(text) && strings.EqualFold(p.input[:len(text)], text) && p.accept(p.input[:len(text)])
}

func (p *dateParser) atDigit() bool { return p.input != "" && p.input[0]-'0' < 10 }

func (p *dateParser) digit() int32 {
	value := int32(p.input[0] - '0')
	p.input = p.input[1:]
	return value
}

// number reads digits while they can stay in range, and stores the value plus bias.
func (p *dateParser) number(field *int32, low, high, bias int32) bool {
	if p.skipSpace(); !p.atDigit() {
		return false
	}
	value := p.digit()
	for room := high; room >= 10 && value*10 <= high && p.atDigit(); room /= 10 {
		value = value*10 + p.digit()
	}
	if value < low || value > high {
		return false
	}
	*field = value + bias
	return true
}

func (p *dateParser) name(field *int32, count int32, nameOf func(int32) string) bool {
	for i := range count {
		if name := nameOf(i); p.acceptFolded(name) || p.acceptFolded(name[:3]) {
			*field = i
			return true
		}
	}
	return false
}

func (p *dateParser) field(verb byte) bool {
	tm := p.tm
	var ignored int32
	p.hasDate = p.hasDate || strings.IndexByte("bBhCdemyY", verb) >= 0
	switch verb {
	case '%':
		return p.accept("%")
	case 'a', 'A':
		p.hasWeekday = true
		return p.name(&tm.Tm_wday, 7, func(i int32) string { return time.Weekday(i).String() })
	case 'b', 'B', 'h':
		p.hasMonth = true
		return p.name(&tm.Tm_mon, 12, func(i int32) string { return time.Month(i + 1).String() })
	case 'C':
		return p.number(&p.century, 0, 99, 0)
	case 'd', 'e':
		p.hasDay = true
		return p.number(&tm.Tm_mday, 1, 31, 0)
	case 'g':
		return p.number(&ignored, 0, 99, 0)
	case 'G':
		found := p.atDigit()
		p.input = strings.TrimLeft(p.input, "0123456789")
		return found
	case 'H', 'k':
		p.twelveHour = false
		return p.number(&tm.Tm_hour, 0, 23, 0)
	case 'I', 'l':
		p.twelveHour = p.number(&tm.Tm_hour, 1, 12, 0)
		tm.Tm_hour %= 12
		return p.twelveHour
	case 'j':
		p.hasYearDay = true
		return p.number(&tm.Tm_yday, 1, 366, -1)
	case 'm':
		p.hasMonth = true
		return p.number(&tm.Tm_mon, 1, 12, -1)
	case 'M':
		return p.number(&tm.Tm_min, 0, 59, 0)
	case 'n', 't':
		p.skipSpace()
		return true
	case 'p':
		p.afternoon = p.acceptFolded("PM")
		return p.afternoon || p.acceptFolded("AM")
	case 's':
		return p.epochSeconds()
	case 'S':
		return p.number(&tm.Tm_sec, 0, 61, 0)
	case 'u':
		p.hasWeekday = p.number(&tm.Tm_wday, 1, 7, 0)
		tm.Tm_wday %= 7
		return p.hasWeekday
	case 'U', 'W':
		p.weekStart = int32(strings.IndexByte("UW", verb))
		return p.number(&p.week, 0, 53, 0)
	case 'V':
		return p.number(&ignored, 0, 53, 0)
	case 'w':
		p.hasWeekday = true
		return p.number(&tm.Tm_wday, 0, 6, 0)
	case 'y':
		if p.shortYear = p.number(&tm.Tm_year, 0, 99, 0); p.shortYear && tm.Tm_year < 69 {
			tm.Tm_year += 100
		}
		return p.shortYear
	case 'Y':
		p.shortYear = false
		return p.number(&tm.Tm_year, 0, 9999, -1900)
	case 'z':
		return p.offset()
	case 'Z':
		for p.skipSpace(); p.input != "" && libc.Isspace(int32(p.input[0])) == 0; {
			p.input = p.input[1:]
		}
		return true
	}
	return expansion(verb) != "" && p.parse(expansion(verb))
}

func (p *dateParser) epochSeconds() bool {
	found, seconds := p.atDigit(), int64(0)
	for p.atDigit() {
		seconds = min(seconds*10+int64(p.digit()), farthest+1)
	}
	return found && LocaltimeR(&seconds, p.tm) != nil
}

// offset reads "Z", or a sign and hh, hhmm or hh:mm.
func (p *dateParser) offset() bool {
	if p.skipSpace(); p.accept("Z") {
		p.tm.Tm_gmtoff = 0
		return true
	}
	sign := int32(1)
	if p.accept("-") {
		sign = -1
	} else if !p.accept("+") {
		return false
	}
	var value, digits int32
	for digits < 4 && p.atDigit() {
		value = value*10 + p.digit()
		if digits++; digits == 2 && len(p.input) > 1 && p.input[1]-'0' < 10 {
			p.accept(":")
		}
	}
	if digits == 2 {
		value *= 100
	} else if digits != 4 || value%100 >= 60 {
		return false
	}
	p.tm.Tm_gmtoff = int64(sign * (value/100*hour + value%100*60))
	return true
}

func (p *dateParser) complete() {
	tm := p.tm
	if p.twelveHour && p.afternoon {
		tm.Tm_hour += 12
	}
	if p.century >= 0 {
		if tm.Tm_year %= 100; !p.shortYear {
			tm.Tm_year = 0
		}
		tm.Tm_year += (p.century - 19) * 100
	}
	newYear := (&Tm{Tm_year: tm.Tm_year, Tm_mday: 1}).wallClock()
	if p.week >= 0 && p.hasWeekday {
		if !p.hasYearDay {
			firstWeek := (7 - int32(newYear.Weekday()) + p.weekStart) % 7
			tm.Tm_yday = firstWeek + (p.week-1)*7 + (tm.Tm_wday-p.weekStart+7)%7
		}
		p.dateFromYearDay(newYear)
		return
	}
	if p.hasDate && p.hasYearDay && !p.hasWeekday {
		p.dateFromYearDay(newYear)
	}
	// What the caller left in tm may be junk.
	if !p.hasDate || uint32(tm.Tm_mon) >= 12 {
		return
	}
	date := newYear.AddDate(0, int(tm.Tm_mon), int(tm.Tm_mday)-1)
	if !p.hasWeekday {
		tm.Tm_wday = int32(date.Weekday())
	}
	if !p.hasYearDay {
		tm.Tm_yday = int32((date.Unix() - newYear.Unix()) / day)
	}
}

func (p *dateParser) dateFromYearDay(newYear time.Time) {
	date := newYear.AddDate(0, 0, int(p.tm.Tm_yday))
	if !p.hasMonth {
		p.tm.Tm_mon = int32(date.Month() - 1)
	}
	if !p.hasDay {
		p.tm.Tm_mday = int32(date.Day())
	}
}
