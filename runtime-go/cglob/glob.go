package cglob

// glob expands braces, then a tilde, and then one component of the path at a time.

import (
	"os"
	"slices"
	"strings"
	"unsafe"

	"cxgo-rs/runtime-go/csys"
	"cxgo-rs/runtime-go/cusers"
	"cxgo-rs/runtime-go/libc"
)

// The flags of Glob.
const (
	globStopOnError = 1 << iota
	globMark
	_
	globOffset
	globNoCheck
	globAppend
	globNoEscape
	globPeriod
	_
	_
	globBrace
	globNoMagic
	globTilde
	globOnlyDirectories
)

// Paths is glob_t.
type Paths struct {
	Gl_pathc uint64
	Gl_pathv **byte
	Gl_offs  uint64
	Gl_flags int32
	_        [5]int64
}

type globber struct {
	flags   int32
	onError func(*byte, int32) int32
	found   []string
	aborted bool
}

// Glob finds the paths that match a pattern.
func Glob(pattern string, flags int32, onError func(*byte, int32) int32, paths *Paths) int32 {
	const aborted, noMatch = 2, 3
	if flags&globAppend == 0 {
		paths.Gl_pathc, paths.Gl_pathv = 0, nil
	}
	if flags&globOffset == 0 {
		paths.Gl_offs = 0
	}
	g := globber{flags: flags, onError: onError}
	g.expandBraces(strings.Clone(pattern))
	switch {
	case g.aborted:
		return aborted
	case g.found != nil:
	case flags&globNoCheck != 0 || flags&globNoMagic != 0 && !strings.ContainsAny(pattern, "*?["):
		g.found = []string{strings.Clone(pattern)}
	default:
		return noMatch
	}
	used := paths.Gl_offs + paths.Gl_pathc
	size := used + uint64(len(g.found)) + 1
	paths.Gl_pathv = (**byte)(libc.Reallocarray(unsafe.Pointer(paths.Gl_pathv), size, 8))
	added := unsafe.Slice(paths.Gl_pathv, size)[used:]
	for i, path := range g.found {
		added[i] = libc.CString(path)
	}
	added[len(g.found)] = nil
	paths.Gl_pathc, paths.Gl_flags = paths.Gl_pathc+uint64(len(g.found)), flags
	return 0
}

// Free releases the paths.
func (p *Paths) Free() {
	if p.Gl_pathv != nil {
		for _, path := range unsafe.Slice(p.Gl_pathv, p.Gl_offs+p.Gl_pathc)[p.Gl_offs:] {
			libc.Free(unsafe.Pointer(path))
		}
		libc.Free(unsafe.Pointer(p.Gl_pathv))
		p.Gl_pathv = nil
	}
}

func (g *globber) escapes() bool { return g.flags&globNoEscape == 0 }

func (g *globber) expandBraces(pattern string) {
	var marks []int // the first brace, its commas and its partner
	for i, depth := 0, 0; g.flags&globBrace != 0 && i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '\\' && g.escapes():
			i++
		case c == '{':
			if depth++; depth == 1 {
				marks = append(marks, i)
			}
		case c == ',' && depth == 1:
			marks = append(marks, i)
		case c == '}' && depth > 1:
			depth--
		case c == '}' && depth == 1:
			marks = append(marks, i)
			for j, mark := range marks[1:] {
				g.expandBraces(pattern[:marks[0]] + pattern[marks[j]+1:mark] + pattern[i+1:])
			}
			return
		}
	}
	before := len(g.found)
	g.descend(g.cutHome(pattern))
	slices.Sort(g.found[before:])
}

func (g *globber) cutHome(pattern string) (home, rest string) {
	if first, _, _ := strings.Cut(pattern, "/"); g.flags&globTilde != 0 && strings.HasPrefix(first, "~") {
		if first == "~" {
			home = libc.GoString(libc.Getenv("HOME"))
		} else if user := cusers.Getpwnam(first[1:]); user != nil {
			home = libc.GoString(user.Pw_dir)
		}
		if home != "" {
			return home, pattern[len(first):]
		}
	}
	return "", pattern
}

// descend matches pattern below path, which is a prefix of the results.
func (g *globber) descend(path, pattern string) {
	trimmed := strings.TrimLeft(pattern, "/")
	if path += pattern[:len(pattern)-len(trimmed)]; trimmed == "" {
		g.add(path)
		return
	}
	component, _, _ := strings.Cut(trimmed, "/")
	rest := trimmed[len(component):]
	if name, ok := g.literal(component); ok {
		g.descend(path+name, rest)
		return
	}
	flags := int32(0)
	if !g.escapes() {
		flags |= matchNoEscape
	}
	if g.flags&globPeriod == 0 || rest != "" {
		flags |= matchPeriod
	}
	for _, name := range g.list(path) {
		if !g.aborted && Fnmatch(component, name, flags) == 0 && (rest == "" || isDirectory(path+name)) {
			g.descend(path+name, rest)
		}
	}
}

// literal returns the one name that a component without wildcards matches.
func (g *globber) literal(component string) (string, bool) {
	var name []byte
	for i := 0; i < len(component); i++ {
		switch c := component[i]; {
		case c == '*' || c == '?' || c == '[':
			return "", false
		case c == '\\' && g.escapes() && i+1 < len(component):
			i++
		}
		name = append(name, component[i])
	}
	return string(name), true
}

func (g *globber) list(path string) []string {
	if path == "" {
		path = "."
	} else if path != "/" {
		path = strings.TrimSuffix(path, "/")
	}
	names := namesIn(path)
	if code := *libc.Errno(); names == nil && code != libc.ENOTDIR {
		copied := libc.CString(path)
		g.aborted = g.onError != nil && g.onError(copied, code) != 0 || g.flags&globStopOnError != 0 || g.aborted
		libc.Free(unsafe.Pointer(copied))
	}
	return names
}

// namesIn lists a directory with its dot entries, or returns nil.
func namesIn(path string) (names []string) {
	if directory := csys.Opendir(path); directory != nil {
		for entry := directory.Read(); entry != nil; entry = directory.Read() {
			names = append(names, libc.GoString(&entry.D_name[0]))
		}
		directory.Close()
	}
	return names
}

func isDirectory(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (g *globber) add(path string) {
	if _, err := os.Lstat(path); err != nil || g.flags&globOnlyDirectories != 0 && !isDirectory(path) {
		return
	}
	if g.flags&globMark != 0 && !strings.HasSuffix(path, "/") && isDirectory(path) {
		path += "/"
	}
	g.found = append(g.found, path)
}
