//go:build cxgo_profile

package libc

// With the build tag cxgo_profile, a program that exits leaves its CPU profile in the folder where
// it started. Go optimises a main package by the file of that name beside it.

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime/pprof"
)

func init() {
	var profile bytes.Buffer
	path, err := filepath.Abs("default.pgo")
	if err == nil {
		err = pprof.StartCPUProfile(&profile)
	}
	FlushAtExit(func() {
		if err == nil {
			pprof.StopCPUProfile()
			err = os.WriteFile(path, profile.Bytes(), 0o666)
		}
		if err != nil {
			os.Stderr.WriteString("cannot write the profile: " + err.Error() + "\n")
		}
	})
}
