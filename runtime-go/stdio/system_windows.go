package stdio

// shortTempDir is the current directory, since the user's own would not fit in L_tmpnam.
func shortTempDir() string { return "." }
