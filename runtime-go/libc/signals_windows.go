package libc

import "os"

// Go ends a program on each signal that Windows has.
var fatalSignals []os.Signal
