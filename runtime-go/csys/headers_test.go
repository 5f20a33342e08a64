package csys

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"cxgo-rs/runtime-go/internal/oracle"
)

const posixHeaders = `arpa/inet dirent dlfcn fcntl fnmatch ftw getopt glob grp langinfo netdb netinet/in netinet/tcp poll pwd
	regex signal spawn sys/ioctl sys/mman sys/param sys/random sys/resource sys/select sys/socket sys/stat sys/statvfs
	sys/syscall sys/time sys/timeb sys/times sys/uio sys/un sys/utsname sys/wait sysexits syslog termios time unistd utime
	net/if sys/auxv sys/epoll sys/eventfd sys/inotify sys/prctl sys/statfs sys/sysinfo sys/timerfd
	cxgo/modes cxgo/rusage cxgo/status cxgo/tm`

var (
	constantPattern = regexp.MustCompile(`(?m)^#define (\w+) (\(?-?[0-9][^\n]*)$`)
	structPattern   = regexp.MustCompile(`(?ms)^struct (?:__go_type\(\S+\) )?(\w+) \{(.*?)^\}([^;]*);`)
	memberPattern   = regexp.MustCompile(`\b([a-z]\w*)(\[\w+\])?[,;]`)
)

// Each constant, and a renamed copy of each struct, is compiled against glibc's headers.
func TestHeadersHaveGlibcsValuesAndLayouts(t *testing.T) {
	source := "#include <stddef.h>\n#include <stdio.h>\ntypedef void *__cxgo_word;\n"
	checks := ""
	check := func(name, condition string) { checks += fmt.Sprintf("if (!(%s)) puts(%q);\n", condition, name) }
	for _, name := range strings.Fields(posixHeaders) {
		text, err := os.ReadFile(filepath.Join("..", "..", "overrides", "include", name+".h"))
		if err != nil {
			t.Fatal(err)
		}
		if !strings.HasPrefix(name, "cxgo/") {
			source += "#include <" + name + ".h>\n"
		}
		for _, constant := range constantPattern.FindAllStringSubmatch(string(text), -1) {
			// glibc asks the processor for these.
			if !strings.HasSuffix(constant[1], "SIGSTKSZ") {
				check(constant[1], constant[1]+" == "+constant[2])
			}
		}
		for _, record := range structPattern.FindAllStringSubmatch(string(text), -1) {
			if tag, body := record[1], record[2]; tag != "sigaction" && !strings.Contains(body, "union") {
				checks += "struct own_" + tag + " {" + body + "}" + record[3] + ";\n"
				check(tag, fmt.Sprintf("sizeof(struct %s) == sizeof(struct own_%[1]s)", tag))
				for _, member := range memberPattern.FindAllStringSubmatch(body, -1) {
					check(member[1], fmt.Sprintf("offsetof(struct %s, %s) == offsetof(struct own_%[1]s, %[2]s)", tag, member[1]))
				}
			}
		}
	}
	if differing := oracle.Run(t, source+"int main(void) {\n"+checks+"}\n", nil); len(differing) > 0 {
		t.Errorf("these differ from glibc's:\n%s", differing)
	}
}
