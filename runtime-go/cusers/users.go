// Package cusers looks up users and groups in /etc/passwd and /etc/group.
// Package os/user would need cgo on some systems, and has no shells or members.
package cusers

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"cxgo-rs/runtime-go/libc"
)

// Passwd is struct passwd.
type Passwd struct {
	Pw_name, Pw_passwd         *byte
	Pw_uid, Pw_gid             uint32
	Pw_gecos, Pw_dir, Pw_shell *byte
}

// Group is struct group.
type Group struct {
	Gr_name, Gr_passwd *byte
	Gr_gid             uint32
	Gr_mem             **byte
}

// The fields of a line that a search compares.
const nameField, numberField = 0, 2

// database is one of the two files, and the entry that its plain functions return.
type database[T any] struct {
	lines  func() [][]string
	decode func(fields []string, room *arena) T

	shared  T
	storage unsafe.Pointer
	unread  [][]string // by following, which reads the file when this is nil
}

var (
	users  = database[Passwd]{lines: userLines, decode: decodeUser}
	groups = database[Group]{lines: func() [][]string { return readLines("/etc/group", 4) }, decode: decodeGroup}
)

func readLines(path string, fieldCount int) (lines [][]string) {
	content, _ := os.ReadFile(path)
	for line := range strings.SplitSeq(string(content), "\n") {
		if fields := strings.Split(line, ":"); len(fields) == fieldCount && line[0] != '#' {
			lines = append(lines, fields)
		}
	}
	return lines
}

func decimal(number uint32) string { return strconv.FormatUint(uint64(number), 10) }

func numberOf(field string) uint32 {
	number, _ := strconv.ParseInt(field, 10, 64)
	return uint32(number)
}

// userLines adds the current user, from the environment, where the system keeps users elsewhere.
func userLines() [][]string {
	lines, self := readLines("/etc/passwd", 7), decimal(uint32(os.Getuid()))
	name := os.Getenv("USER") + os.Getenv("USERNAME")
	if home, err := os.UserHomeDir(); err == nil && name != "" && find(lines, numberField, self) == nil {
		lines = append(lines, []string{name, "x", self, decimal(uint32(os.Getgid())), name, home, os.Getenv("SHELL")})
	}
	return lines
}

func find(lines [][]string, field int, value string) []string {
	if i := slices.IndexFunc(lines, func(fields []string) bool { return fields[field] == value }); i >= 0 {
		return lines[i]
	}
	return nil
}

// arena hands out a buffer, and goes on counting when that is used up.
type arena struct {
	buffer []byte
	used   int
}

func (a *arena) take(size, align int) unsafe.Pointer {
	a.used += -(int(uintptr(libc.Address(a.buffer))) + a.used) & (align - 1)
	if a.used += size; a.used > len(a.buffer) {
		return nil
	}
	return unsafe.Pointer(&a.buffer[a.used-size])
}

func (a *arena) text(text string) *byte {
	start := (*byte)(a.take(len(text)+1, 1))
	if start != nil {
		libc.Strcpy(start, text)
	}
	return start
}

func decodeUser(fields []string, room *arena) Passwd {
	return Passwd{
		room.text(fields[0]), room.text(fields[1]), numberOf(fields[2]), numberOf(fields[3]),
		room.text(fields[4]), room.text(fields[5]), room.text(fields[6]),
	}
}

func decodeGroup(fields []string, room *arena) Group {
	var members []*byte
	for name := range strings.FieldsFuncSeq(fields[3], func(r rune) bool { return r == ',' }) {
		members = append(members, room.text(name))
	}
	members = append(members, nil)
	array := room.take(8*len(members), 8)
	if array != nil {
		// The buffer holds junk, which Go must not see as pointers.
		for i, member := range members {
			*(*uintptr)(unsafe.Add(array, 8*i)) = uintptr(unsafe.Pointer(member))
		}
	}
	return Group{room.text(fields[0]), room.text(fields[1]), numberOf(fields[2]), (**byte)(array)}
}

func (d *database[T]) share(fields []string) *T {
	if fields == nil {
		return nil
	}
	var measured arena
	d.decode(fields, &measured)
	libc.Free(d.storage)
	d.storage = libc.Malloc(uint64(measured.used))
	d.shared = d.decode(fields, &arena{buffer: libc.Memory(d.storage, uint64(measured.used))})
	return &d.shared
}

func (d *database[T]) lookUp(field int, value string) *T {
	return d.share(find(d.lines(), field, value))
}

func (d *database[T]) lookUpInto(field int, value string, entry *T, buffer []byte, result **T) int32 {
	*result = nil
	if fields := find(d.lines(), field, value); fields != nil {
		room := arena{buffer: buffer}
		if *entry = d.decode(fields, &room); room.used > len(buffer) {
			libc.SetErrno(libc.ERANGE)
			return libc.ERANGE
		}
		*result = entry
	}
	return 0
}

func (d *database[T]) following() *T {
	if d.unread == nil {
		d.unread = d.lines()
	}
	if len(d.unread) == 0 {
		return nil
	}
	fields := d.unread[0]
	d.unread = d.unread[1:]
	return d.share(fields)
}

// Getpwuid finds a user by number, or returns nil.
func Getpwuid(user uint32) *Passwd { return users.lookUp(numberField, decimal(user)) }

// Getpwnam finds a user by name, or returns nil.
func Getpwnam(name string) *Passwd { return users.lookUp(nameField, name) }

// GetpwuidR is Getpwuid into the caller's memory. It returns an error number.
func GetpwuidR(user uint32, entry *Passwd, buffer *byte, size uint64, result **Passwd) int32 {
	return users.lookUpInto(numberField, decimal(user), entry, libc.Memory(buffer, size), result)
}

// GetpwnamR is Getpwnam into the caller's memory. It returns an error number.
func GetpwnamR(name string, entry *Passwd, buffer *byte, size uint64, result **Passwd) int32 {
	return users.lookUpInto(nameField, name, entry, libc.Memory(buffer, size), result)
}

// Getpwent returns the next user, or nil.
func Getpwent() *Passwd { return users.following() }

// RewindUsers makes Getpwent start again.
func RewindUsers() { users.unread = nil }

// Getlogin returns the name of the real user, or nil.
func Getlogin() *byte {
	if fields := find(userLines(), numberField, decimal(uint32(os.Getuid()))); fields != nil {
		return libc.Intern(fields[nameField])
	}
	libc.SetErrno(libc.ENOENT)
	return nil
}

// GetloginR stores what Getlogin returns, or returns an error number.
func GetloginR[D any](buffer D, size uint64) int32 { return libc.CopyResult(buffer, size, Getlogin()) }

// Getgrgid finds a group by number, or returns nil.
func Getgrgid(group uint32) *Group { return groups.lookUp(numberField, decimal(group)) }

// Getgrnam finds a group by name, or returns nil.
func Getgrnam(name string) *Group { return groups.lookUp(nameField, name) }

// GetgrgidR is Getgrgid into the caller's memory. It returns an error number.
func GetgrgidR(group uint32, entry *Group, buffer *byte, size uint64, result **Group) int32 {
	return groups.lookUpInto(numberField, decimal(group), entry, libc.Memory(buffer, size), result)
}

// GetgrnamR is Getgrnam into the caller's memory. It returns an error number.
func GetgrnamR(name string, entry *Group, buffer *byte, size uint64, result **Group) int32 {
	return groups.lookUpInto(nameField, name, entry, libc.Memory(buffer, size), result)
}

// Getgrouplist stores first and the other groups that name a user. It returns their number, or -1 if
// they do not fit in *count, which it sets.
func Getgrouplist(user string, first uint32, result *uint32, count *int32) int32 {
	found := []uint32{first}
	for _, fields := range groups.lines() {
		if number := numberOf(fields[numberField]); number != first && slices.Contains(strings.Split(fields[3], ","), user) {
			found = append(found, number)
		}
	}
	stored := copy(unsafe.Slice(result, max(*count, 0)), found)
	if *count = int32(len(found)); stored < len(found) {
		return -1
	}
	return *count
}

// Getgrent returns the next group, or nil.
func Getgrent() *Group { return groups.following() }

// RewindGroups makes Getgrent start again.
func RewindGroups() { groups.unread = nil }
