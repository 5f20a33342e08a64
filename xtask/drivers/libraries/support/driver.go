package support

import (
	"hash/fnv"
	"io"
	"os"
	"strings"
	"testing"
)

// Load reads a file of testdata, where the C driver also leaves its own.
func Load(t testing.TB, name string) []byte {
	content, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// Checksum is that of driver.h.
func Checksum(bytes []byte) uint32 {
	hash := fnv.New32a()
	hash.Write(bytes)
	return hash.Sum32()
}

// AsInC runs work on several goroutines at once. Each must print what the C driver did in that section.
func AsInC(t *testing.T, section string, work func(t *testing.T, out io.Writer)) {
	want := strings.Split(string(Load(t, section+".expected")), "\n")
	Together(t, func(t *testing.T, _ int) {
		var out strings.Builder
		work(t, &out)
		got := strings.Split(out.String(), "\n")
		for index := range min(len(got), len(want)) {
			if got[index] != want[index] {
				t.Fatalf("line %d of %s is %.200q, but in C %.200q", index+1, section, got[index], want[index])
			}
		}
		Expect(t, len(got), len(want))
	})
}
