package cproc

import "syscall"

func duplicateTo(handle, target int) { syscall.Dup3(handle, target, 0) }
