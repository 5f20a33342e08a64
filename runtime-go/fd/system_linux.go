package fd

import "syscall"

const getTerminalSettings = syscall.TCGETS

func linuxErrno(errno syscall.Errno) int32 { return int32(errno) }
