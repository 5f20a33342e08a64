package ctime

import "cxgo-rs/runtime-go/libc"

// Langinfo is nl_langinfo. Most of its items are the calendar's names.
func Langinfo(item int32) *byte {
	const (
		codeset, radix, currency, yes, no = 14, 0x10000, 0x4000f, 0x50000, 0x50001

		shortDays, days, shortMonths, months, halves, formats = 0x20000, 0x20007, 0x2000e, 0x2001a, 0x20026, 0x20028
	)
	text := ""
	switch {
	case item == codeset && libc.IsUTF8():
		text = "UTF-8"
	case item < shortDays || item >= formats+4:
		text = map[int32]string{codeset: "ANSI_X3.4-1968", radix: ".", currency: "-", yes: "^[yY]", no: "^[nN]"}[item]
	case item < days:
		text = (&Tm{Tm_wday: item - shortDays}).name('a')
	case item < shortMonths:
		text = (&Tm{Tm_wday: item - days}).name('A')
	case item < months:
		text = (&Tm{Tm_mon: item - shortMonths}).name('b')
	case item < halves:
		text = (&Tm{Tm_mon: item - months}).name('B')
	case item < formats:
		text = (&Tm{Tm_hour: (item - halves) * 12}).name('p')
	default:
		text = expansion("cxXr"[item-formats])
	}
	return libc.Intern(text)
}
