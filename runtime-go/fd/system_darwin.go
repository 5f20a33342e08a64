package fd

import (
	"syscall"

	"cxgo-rs/runtime-go/libc"
)

const getTerminalSettings = syscall.TIOCGETA

var platformErrors = map[syscall.Errno]int32{syscall.ENOTSUP: libc.ENOTSUP}
