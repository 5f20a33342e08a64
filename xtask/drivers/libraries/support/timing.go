package support

import (
	"math"
	"runtime"
	"syscall"
	"testing"
	"time"
)

// CompareLoops reports the best time of a loop in Go over that of the same loop in translated C, and the
// difference for each of its rounds. Both loops must return the same sum.
func CompareLoops(b *testing.B, rounds int, inGo, inC func() int64) {
	bestInGo, bestInC := math.Inf(1), math.Inf(1)
	for range 15 {
		sumInGo, timeInGo := timed(inGo)
		sumInC, timeInC := timed(inC)
		Expect(b, sumInGo, sumInC)
		bestInGo, bestInC = min(bestInGo, timeInGo), min(bestInC, timeInC)
	}
	b.ReportMetric(0, "ns/op") // Zero hides it.
	b.ReportMetric(bestInGo/bestInC, "Go/C")
	b.ReportMetric(bestInC/float64(rounds), "ns/round-in-C")
	b.ReportMetric((bestInGo-bestInC)/float64(rounds), "extra-ns/round")
}

func timed(loop func() int64) (sum int64, nanoseconds float64) {
	runtime.GC()
	start := processorTime()
	sum = loop()
	return sum, float64(processorTime() - start)
}

// processorTime includes the collector's work, and leaves out that of other processes.
func processorTime() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		panic(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
