package stdio

// Temporary files and their names.

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
)

// createUnique fills the six Xs before a template's suffix until create stops failing with EEXIST.
func createUnique(template []byte, suffix int32, create func(path string) int32) int32 {
	const placeholder, letters = "XXXXXX", "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	start := len(template) - int(suffix) - len(placeholder)
	if suffix < 0 || start < 0 || !strings.HasPrefix(string(template[start:]), placeholder) {
		return fd.Fail(libc.EINVAL)
	}
	for {
		for i := range len(placeholder) {
			template[start+i] = letters[rand.IntN(len(letters))]
		}
		if result := create(string(template)); result >= 0 || *libc.Errno() != libc.EEXIST {
			return result
		}
	}
}

func templateOf[D any](template D) []byte { return libc.Memory(template, libc.Strlen(template)) }

// Mkostemps creates and opens a file, whose name it makes from template.
func Mkostemps[D any](template D, suffix, flags int32) int32 {
	return createUnique(templateOf(template), suffix, func(path string) int32 {
		return fd.Open(path, flags&^fd.O_ACCMODE|fd.O_RDWR|fd.O_CREAT|fd.O_EXCL, 0o600)
	})
}

// Mkstemp is Mkostemps with no suffix and no flags.
func Mkstemp[D any](template D) int32 { return Mkostemps(template, 0, 0) }

// Mkstemps is Mkostemps with no flags.
func Mkstemps[D any](template D, suffix int32) int32 { return Mkostemps(template, suffix, 0) }

// Mkostemp is Mkostemps with no suffix.
func Mkostemp[D any](template D, flags int32) int32 { return Mkostemps(template, 0, flags) }

// Mkdtemp creates a directory, whose name it makes from template.
func Mkdtemp[D any](template D) D {
	result := createUnique(templateOf(template), 0, func(path string) int32 { return fd.Status(os.Mkdir(path, 0o700)) })
	return libc.Tail(template, int(result))
}

// Mktemp makes an unused name from template, or empties it.
func Mktemp[D any](template D) D {
	unused := func(path string) int32 {
		if _, err := os.Lstat(path); err == nil {
			return fd.Fail(libc.EEXIST)
		}
		return 0
	}
	if createUnique(templateOf(template), 0, unused) < 0 {
		libc.Strcpy(template, "")
	}
	return template
}

const temporaryName = "fileXXXXXX"

// Tmpnam makes an unused name in buffer, or in static memory if that is nil.
func Tmpnam(buffer *byte) *byte {
	name := Mktemp([]byte(filepath.Join(shortTempDir(), temporaryName) + "\x00"))
	if buffer == nil {
		return libc.Intern(libc.Text(name))
	}
	return libc.Strcpy(buffer, name)
}

// Tempnam returns an unused name from Malloc, in the first of $TMPDIR, directory and the default that exists.
func Tempnam[S, T any](directory S, prefix T) *byte {
	name := temporaryName
	if !libc.IsNull(prefix) {
		name = libc.CharsOf(prefix).Limit(5).Text() + "XXXXXX"
	}
	for _, choice := range [...]string{libc.GoString(libc.Getenv("TMPDIR")), libc.GoString(directory), shortTempDir()} {
		if info, err := os.Stat(choice); err == nil && info.IsDir() {
			return Mktemp(libc.CString(filepath.Join(choice, name)))
		}
	}
	libc.SetErrno(libc.ENOENT)
	return nil
}

// Tmpfile opens a file that disappears when it is closed.
func Tmpfile() *File {
	name := []byte(filepath.Join(os.TempDir(), temporaryName) + "\x00")
	number := Mkstemp(name)
	if number < 0 {
		return nil
	}
	f := Fdopen(number, "w+")
	// Windows cannot remove a file that is open.
	if path := libc.GoString(name); os.Remove(path) != nil {
		f.OnClose(func() int32 { return Remove(path) })
	}
	return f
}
