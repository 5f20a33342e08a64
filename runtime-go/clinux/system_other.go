//go:build !linux

package clinux

import (
	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
)

func call(int, ...uintptr) (uintptr, error) { return 0, fd.Error(libc.ENOSYS) }
