// Command busy works in another folder than it started in, and ends as a C program does.
package main

import (
	"os"
	"time"

	"cxgo-rs/runtime-go/libc"
)

func main() {
	libc.Start()
	os.Chdir("..")
	for start := time.Now(); time.Since(start) < 50*time.Millisecond; {
	}
	libc.Exit(0)
}
