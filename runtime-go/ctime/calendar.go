package ctime

// Conversions between seconds and dates, and the time zone that TZ names.

import (
	"os"
	"strconv"
	"strings"
	"sync"
	"time"

	"cxgo-rs/runtime-go/libc"
)

const (
	hour = 3600
	day  = 24 * hour

	// farthest is past every year that tm_year can hold, and within package time's range.
	farthest = 1 << 56
)

// Tm is struct tm.
type Tm struct {
	Tm_sec, Tm_min, Tm_hour, Tm_mday, Tm_mon, Tm_year, Tm_wday, Tm_yday, Tm_isdst int32

	Tm_gmtoff int64
	Tm_zone   *byte
}

var (
	// Tzname, SecondsWest and Daylight are C's tzname, timezone and daylight.
	Tzname      = [2]*byte{&gmtName[0], &gmtName[0]}
	SecondsWest int64
	Daylight    int32

	gmtName = [...]byte{'G', 'M', 'T', 0}
	gmt     = time.FixedZone("GMT", 0)

	zoneLock    sync.Mutex
	zone        *time.Location
	zoneSetting string

	sharedTm   Tm
	sharedText [80]byte
)

// Tzset reads TZ again.
func Tzset() { localZone() }

func localZone() *time.Location {
	setting := ":"
	if value := libc.Getenv("TZ"); value != nil {
		setting = libc.Text(value)
	}
	zoneLock.Lock()
	defer zoneLock.Unlock()
	if zone == nil || setting != zoneSetting {
		zoneSetting = strings.Clone(setting)
		zone = loadZone(zoneSetting)
		publishZone()
	}
	return zone
}

func loadZone(setting string) *time.Location {
	name := strings.TrimPrefix(setting, ":")
	switch {
	case setting == "":
		return time.UTC
	case name == "":
		if location := zoneFile("/etc/localtime"); location != nil {
			return location
		}
		return time.Local
	case name[0] == '/':
		if location := zoneFile(name); location != nil {
			return location
		}
	default:
		if location, err := time.LoadLocation(name); err == nil {
			return location
		}
	}
	return zoneOfRule(name)
}

func zoneFile(path string) *time.Location {
	data, _ := os.ReadFile(path)
	location, _ := time.LoadLocationFromTZData(path, data)
	return location
}

// zoneOfRule reads a rule such as "CET-1CEST,M3.5.0,M10.5.0/3". Package time
// knows them only as the footer of a zone file (RFC 8536), so this makes a file
// of one zone, UTC under the rule's first name, which holds if the rule is bad.
func zoneOfRule(rule string) *time.Location {
	name := rule[:len(rule)-len(strings.TrimLeftFunc(rule, func(r rune) bool { return libc.Isalpha(r) != 0 }))]
	if len(name) < 3 || len(name) > 254 {
		name = ""
	}
	zeros := func(count int) string { return string(make([]byte, count)) }
	block := "TZif2" + zeros(15+4*4) + "\x00\x00\x00\x01" + string([]byte{0, 0, 0, byte(len(name) + 1)}) +
		zeros(6) + name + "\x00"
	location, err := time.LoadLocationFromTZData(rule, []byte(block+block+"\n"+rule+"\n"))
	if err != nil {
		return time.UTC
	}
	return location
}

// publishZone sets the variables from the latest standard and summer times.
func publishZone() {
	var names [2]string
	SecondsWest, Daylight = 0, 0
	for t := time.Now().In(zone); t.Year() > 1900 && (names[0] == "" || names[1] == ""); {
		name, offset := t.Zone()
		if t.IsDST() && names[1] == "" {
			names[1], Daylight = name, 1
		} else if !t.IsDST() && names[0] == "" {
			names[0], SecondsWest = name, int64(-offset)
		}
		began, _ := t.ZoneBounds()
		t = began.Add(-time.Second)
	}
	if Daylight == 0 {
		names[1] = names[0]
	}
	Tzname = [2]*byte{libc.Intern(names[0]), libc.Intern(names[1])}
}

// split fills tm, or sets errno and returns nil if the year does not fit.
func split(seconds int64, location *time.Location, tm *Tm) *Tm {
	t := time.Unix(seconds, 0).In(location)
	year, month, date := t.Date()
	if year -= 1900; seconds > farthest || seconds < -farthest || year != int(int32(year)) {
		libc.SetErrno(libc.EOVERFLOW)
		return nil
	}
	hours, minutes, second := t.Clock()
	name, offset := t.Zone()
	*tm = Tm{
		int32(second), int32(minutes), int32(hours), int32(date), int32(month - 1), int32(year),
		int32(t.Weekday()), int32(t.YearDay() - 1), 0, int64(offset), libc.Intern(name),
	}
	if t.IsDST() {
		tm.Tm_isdst = 1
	}
	return tm
}

// wallClock reads tm as UTC. Fields out of range carry over.
func (tm *Tm) wallClock() time.Time {
	return time.Date(int(tm.Tm_year)+1900, time.Month(tm.Tm_mon)+1, int(tm.Tm_mday),
		int(tm.Tm_hour), int(tm.Tm_min), int(tm.Tm_sec), 0, time.UTC)
}

// GmtimeR splits a time into tm as UTC.
func GmtimeR(t *int64, tm *Tm) *Tm { return split(*t, gmt, tm) }

// LocaltimeR splits a time into tm as local time.
func LocaltimeR(t *int64, tm *Tm) *Tm { return split(*t, localZone(), tm) }

// Gmtime is GmtimeR into a shared Tm.
func Gmtime(t *int64) *Tm { return GmtimeR(t, &sharedTm) }

// Localtime is LocaltimeR into a shared Tm.
func Localtime(t *int64) *Tm { return LocaltimeR(t, &sharedTm) }

// Timegm normalises a UTC date and returns its time, or -1.
func Timegm(tm *Tm) int64 { return normalise(tm.wallClock().Unix(), gmt, tm) }

// Mktime normalises a local date and returns its time, or -1.
func Mktime(tm *Tm) int64 {
	location, wall := localZone(), tm.wallClock().Unix()
	// Seconds out of range are elapsed time, even across a change of offset.
	excess := int64(tm.Tm_sec) - int64(min(max(tm.Tm_sec, 0), 59))
	return normalise(wall-offsetFor(wall-excess, tm.Tm_isdst, location), location, tm)
}

func normalise(seconds int64, location *time.Location, tm *Tm) int64 {
	if split(seconds, location, tm) == nil {
		return -1
	}
	return seconds
}

// offsetFor picks the offset from UTC under which to read a wall clock. A time
// that occurs twice is the first, and a skipped one is read with the earlier
// offset, unless isdst says otherwise.
func offsetFor(wall int64, isdst int32, location *time.Location) int64 {
	at := func(seconds int64) (offset int64, wanted bool) {
		t := time.Unix(seconds, 0).In(location)
		_, east := t.Zone()
		return int64(east), isdst < 0 || t.IsDST() == (isdst > 0)
	}
	before, _ := at(wall - day)
	after, _ := at(wall + day)
	for _, guess := range [...]int64{before, after} {
		if offset, wanted := at(wall - guess); offset == guess && wanted {
			return offset
		}
	}
	if isdst < 0 {
		return before
	}
	// The caller names the other season: take its offset from the nearest time in it.
	const step, reach = 6 * day, 7 * 366 * day
	for distance := int64(0); distance < reach; distance += step {
		for _, probe := range [...]int64{wall - before - distance, wall - before + distance} {
			if offset, wanted := at(probe); wanted {
				return offset
			}
		}
	}
	if isdst > 0 {
		return before + hour
	}
	return before - hour
}

// asctime writes "Thu Jan  1 00:00:00 1970\n" and a NUL, if they fit.
func asctime(tm *Tm, buffer []byte) bool {
	if tm == nil {
		libc.SetErrno(libc.EINVAL)
		return false
	}
	names := strings.ReplaceAll(tm.name('a')+" "+tm.name('b'), "?", "???")
	text := appendFormatted([]byte(names), "%3e %H:%M:%S ", tm, len(buffer))
	text = append(strconv.AppendInt(text, int64(tm.Tm_year)+1900, 10), '\n', 0)
	if len(text) > len(buffer) {
		libc.SetErrno(libc.EOVERFLOW)
		return false
	}
	copy(buffer, text)
	return true
}

// AsctimeR writes a date into a buffer of 26 bytes.
func AsctimeR[D any](tm *Tm, buffer D) (result D) {
	if asctime(tm, libc.Memory(buffer, 26)) {
		return buffer
	}
	return result
}

// Asctime writes a date into a shared buffer.
func Asctime(tm *Tm) *byte {
	if asctime(tm, sharedText[:]) {
		return &sharedText[0]
	}
	return nil
}

// CtimeR is AsctimeR of the local time.
func CtimeR[D any](t *int64, buffer D) D { return AsctimeR(LocaltimeR(t, new(Tm)), buffer) }

// Ctime is Asctime of the local time.
func Ctime(t *int64) *byte { return Asctime(Localtime(t)) }
