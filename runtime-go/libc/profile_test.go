package libc

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheProfileTagLeavesAProfileThatGoReads(t *testing.T) {
	folder := t.TempDir()
	run := func(in string, command ...string) string {
		process := exec.Command(command[0], command[1:]...)
		process.Dir = in
		output, err := process.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %v\n%s", command, err, output)
		}
		return string(output)
	}
	program := filepath.Join(folder, "busy.exe")
	run(".", "go", "build", "-tags", "cxgo_profile", "-o", program, "./testdata/busy")
	run(folder, program)
	if edges := run(folder, "go", "tool", "preprofile", "-i", "default.pgo"); !strings.HasPrefix(edges, "GO PREPROFILE") {
		t.Errorf("Go made this of the profile:\n%s", edges)
	}
}
