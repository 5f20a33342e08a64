//go:build unix

package stdio

import "syscall"

// rename is not os.Rename, which refuses to replace an empty directory.
func rename(from, to string) error { return syscall.Rename(from, to) }

// shortTempDir is P_tmpdir, which leaves a name within L_tmpnam.
func shortTempDir() string { return "/tmp" }
