// Package support holds what the tests of the libraries share.
package support

import (
	"fmt"
	"math/rand"
	"strconv"
	"testing"
)

func Expect[T comparable](t testing.TB, got, want T) {
	if got != want {
		t.Helper()
		t.Fatalf("got %.200s, want %.200s", fmt.Sprint(got), fmt.Sprint(want))
	}
}

// Together runs work on several goroutines at once.
func Together(t *testing.T, work func(t *testing.T, number int)) {
	for number := range 8 {
		t.Run(strconv.Itoa(number), func(t *testing.T) {
			t.Parallel()
			work(t, number)
		})
	}
}

// PanicOf returns what work panics with, or nil.
func PanicOf(work func()) (value any) {
	defer func() { value = recover() }()
	work()
	return nil
}

func Sample(seed, size int) (text []byte) {
	for random := rand.New(rand.NewSource(int64(seed))); len(text) < size; {
		text = fmt.Appendf(text, "word%d ", random.Intn(500))
	}
	return text
}
