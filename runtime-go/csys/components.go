package csys

// <libgen.h>: the parts of a path.

import (
	"strings"

	"cxgo-rs/runtime-go/libc"
)

var dot = [...]byte{'.', 0}

// Basename is POSIX's: it returns the last component, and may cut slashes off path.
func Basename(path *byte) *byte {
	text := libc.Text(path)
	trimmed := strings.TrimRight(text, "/")
	switch {
	case text == "":
		return &dot[0]
	case trimmed == "":
		return libc.Tail(path, len(text)-1)
	case trimmed != text:
		*libc.Tail(path, len(trimmed)) = 0
	}
	return libc.Tail(path, strings.LastIndexByte(trimmed, '/')+1)
}

// Dirname cuts the last component off path.
func Dirname(path *byte) *byte {
	text := libc.Text(path)
	parent := text[:strings.LastIndexByte(strings.TrimRight(text, "/"), '/')+1]
	end := len(strings.TrimRight(parent, "/"))
	switch {
	case end > 0:
	case parent == "//" || text == "//":
		end = 2
	case strings.HasPrefix(text, "/"):
		end = 1
	default:
		return &dot[0]
	}
	if end < len(text) {
		*libc.Tail(path, end) = 0
	}
	return path
}
