package cproc

import "syscall"

func duplicateTo(handle, target int) { syscall.Dup2(handle, target) }
