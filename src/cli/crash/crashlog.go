// Package crashlog copies Go's report of a crash to a file, for the cxgo-rs that started the program.
package crashlog

import (
	"os"
	"runtime/debug"
	"strconv"
)

func init() {
	executable, err := os.Executable()
	if err != nil {
		return
	}
	// The file exists only if cxgo-rs is the parent.
	log, err := os.OpenFile(executable+".crash"+strconv.Itoa(os.Getppid()), os.O_WRONLY, 0)
	if err != nil {
		return
	}
	debug.SetCrashOutput(log, debug.CrashOptions{})
	log.Close()
}
