package stdio

import "os"

func rename(from, to string) error { return os.Rename(from, to) }

// shortTempDir is the current directory, since the user's own would not fit in L_tmpnam.
func shortTempDir() string { return "." }
