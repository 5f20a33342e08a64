//go:build unix

package stdio

// shortTempDir is P_tmpdir, which leaves a name within L_tmpnam.
func shortTempDir() string { return "/tmp" }
