package ctime

import (
	"fmt"
	"strings"
	"testing"

	"cxgo-rs/runtime-go/internal/oracle"
	"cxgo-rs/runtime-go/libc"
)

const prelude = `#include <langinfo.h>
	#include <time.h>
	void show(struct tm *t) {
		printf("%d %d %d %d %d %d %d %d %d %ld %s", t->tm_sec, t->tm_min, t->tm_hour, t->tm_mday, t->tm_mon, t->tm_year,
			t->tm_wday, t->tm_yday, t->tm_isdst, t->tm_gmtoff, t->tm_zone ? t->tm_zone : "");
	}
	#define ZONE setenv("TZ", f[0], 1); tzset();
	`

func show(t *Tm) string {
	return fmt.Sprintln(t.Tm_sec, t.Tm_min, t.Tm_hour, t.Tm_mday, t.Tm_mon, t.Tm_year, t.Tm_wday, t.Tm_yday, t.Tm_isdst, t.Tm_gmtoff)
}

func showWithZone(t *Tm) string { return strings.TrimSpace(show(t)) + " " + libc.Text(t.Tm_zone) }

var zones = []string{
	"", "UTC0", "JST-9", "<+0330>-3:30", "CET-1CEST,M3.5.0,M10.5.0/3", "AEST-10AEDT,M10.1.0,M4.1.0/3",
	"AAA3BBB,J60/0,300/25", "America/New_York", ":Australia/Lord_Howe", "Nowhere",
}

func TestLocaltime(t *testing.T) {
	times := strings.Fields("86400 951782400 1711846799 1711846800 1729990799 1729990800 1710054000 4102444800 99999999999999999")
	cases := append(oracle.Product(zones, times), oracle.Product(zones[:4], []string{"-1", "-62167219201", "67768036191676799"})...)
	oracle.Lines(t, prelude, `ZONE time_t t = atol(f[1]); struct tm *tm = localtime(&t);
		if (tm) show(tm); else printf("%d", errno);`, cases, func(f []string) string {
		t.Setenv("TZ", f[0])
		seconds := oracle.Number(f[1])
		if tm := Localtime(&seconds); tm != nil {
			return showWithZone(tm)
		}
		return fmt.Sprint(*libc.Errno())
	})
}

func TestTzset(t *testing.T) {
	oracle.Lines(t, prelude, `ZONE printf("%s %s %ld %d", tzname[0], tzname[1], timezone, daylight);`, oracle.Product(zones[:len(zones)-1]), func(f []string) string {
		t.Setenv("TZ", f[0])
		Tzset()
		return fmt.Sprint(libc.Text(Tzname[0]), " ", libc.Text(Tzname[1]), " ", SecondsWest, Daylight)
	})
}

func TestMktime(t *testing.T) {
	dates := []string{
		"124 0 15 12 0 0", "124 6 15 12 0 0", "124 2 31 2 30 0", "124 2 10 2 30 0", "124 13 -40 25 -61 3700",
		"124 2 31 1 59 7200", "100 1 30 0 0 60", "2147483647 13 1 0 0 0",
	}
	cases := oracle.Product(zones, dates, []string{"-1", "0", "1"})
	cases = append(cases, oracle.Product(zones, []string{"124 9 27 2 30 0", "124 10 3 1 30 0"}, []string{"0", "1"})...)
	oracle.Lines(t, prelude, `ZONE struct tm t = {.tm_isdst = atoi(f[2])};
		sscanf(f[1], "%d%d%d%d%d%d", &t.tm_year, &t.tm_mon, &t.tm_mday, &t.tm_hour, &t.tm_min, &t.tm_sec);
		struct tm utc = t;
		printf("%ld ", timegm(&utc)); printf("%ld ", mktime(&t)); show(&t);`, cases, func(f []string) string {
		t.Setenv("TZ", f[0])
		tm := Tm{Tm_isdst: int32(oracle.Number(f[2]))}
		fmt.Sscan(f[1], &tm.Tm_year, &tm.Tm_mon, &tm.Tm_mday, &tm.Tm_hour, &tm.Tm_min, &tm.Tm_sec)
		utc := tm
		return fmt.Sprint(Timegm(&utc), Mktime(&tm), " ", showWithZone(&tm))
	})
}

func TestStrftime(t *testing.T) {
	verbs := strings.Split("aAbBcCdDeFgGhHIjklmMnpPrRsStTuUVwWxXyYzZ%Q", "")
	formats := append(oracle.Joined([]string{"%", "%-", "%_", "%0", "%^", "%#", "%7", "%07", "%_7", "%-7", "%E", "%O"}, verbs),
		"", "%", "a%", "%5", "%60Y", "%64Y", "%99999999999d")
	times := strings.Fields("1451827425 1230508800 1609459200 -62000000000 -65000000000 327403382400")
	oracle.Lines(t, prelude, `ZONE time_t t = atol(f[2]); char b[64]; int n = strftime(b, 64, f[1], localtime(&t));
		printf("%.*s %s", n, b, ctime(&t));`, oracle.Product([]string{"XYZ3:30"}, formats, times), func(f []string) string {
		t.Setenv("TZ", f[0])
		seconds, buffer := oracle.Number(f[2]), make([]byte, 64)
		return string(buffer[:Strftime(buffer, 64, f[1], Localtime(&seconds))]) + " " + libc.Text(Ctime(&seconds))
	})
}

func TestWcsftime(t *testing.T) {
	seconds, buffer := int64(0), make([]rune, 7)
	if Wcsftime(&buffer[0], 7, &[]rune("é %Y\x00")[0], Gmtime(&seconds)) != 6 || string(buffer) != "é 1970\x00" {
		t.Errorf("got %q", string(buffer))
	}
}

func TestStrptime(t *testing.T) {
	t.Setenv("TZ", "UTC0")
	cases := oracle.Product(oracle.Joined([]string{"%"}, strings.Split("aBCdegGHIjmMnpsSuUVwyYzZ%Q", "")),
		[]string{"", "1", "7", " 12x", "31", "59", "69", "366", "20245", "tuesday", "DECx", "pm", "+0530", "-05:30", "+05", "+5", "Z", "%"})
	for line := range strings.SplitSeq("%F %T|2024-02-29 23:59:60 rest;%c|Thu Jan  1 00:00:00 1970;%D %r|12/31/68 12:05:09 AM;"+
		"%Y %j|2023 100;%Y %U %w|2024 10 3;%Y %W %a|2021 1 Sun;%C%y|1905;%y %C|05 21;%I %p|3 PM;%Y%m%d|20240131;"+
		"%d %b %Y|31 feb 2023;%EY-%Om|2001-2;%-d/%_m|3/ 4;a b|a\t\nb;x|y;%H:%M|24:00", ";") {
		cases = append(cases, strings.Split(line, "|"))
	}
	oracle.Lines(t, prelude, `struct tm t = {0}; char *end = strptime(f[1], f[0], &t); if (end) printf("%s|", end), show(&t);`,
		cases, func(f []string) string {
			var tm Tm
			if end := Strptime(libc.Intern(f[1]), f[0], &tm); end != nil {
				return libc.Text(end) + "|" + showWithZone(&tm)
			}
			return ""
		})
}

func TestLanginfo(t *testing.T) {
	items := []string{"14", "65536", "65537", "262159", "327680", "327681"}
	for item := 0x20000; item <= 0x2002c; item++ {
		items = append(items, fmt.Sprint(item))
	}
	oracle.Lines(t, prelude, `fputs(nl_langinfo(atoi(f[0])), stdout);`, oracle.Product(items), func(f []string) string {
		return libc.Text(Langinfo(int32(oracle.Number(f[0]))))
	})
}

func TestClocks(t *testing.T) {
	var before, after Timespec
	ClockGettime(clockMonotonic, &before)
	due := TimespecOf(before.Duration() + 2e6)
	if ClockNanosleep(clockMonotonic, 1, &due, nil) != 0 || ClockGettime(clockMonotonic, &after) != 0 || after.Duration() < due.Duration() {
		t.Errorf("woke at %v, before %v", after, due)
	}
	if Nanosleep(&Timespec{0, 1e9}, nil) != -1 || ClockGettime(99, &after) != -1 || *libc.Errno() != libc.EINVAL {
		t.Error("a bad argument was accepted")
	}
	var difference Timeval
	if Timersub(&Timeval{5, 1}, &Timeval{2, 2}, &difference); difference != (Timeval{2, 999999}) {
		t.Errorf("difference %v", difference)
	}
	if Difftime(-1<<63, 1<<63-1) != -(1<<64) || Clock() <= 0 {
		t.Error("bad difftime or clock")
	}
}
