package cusers

import (
	"fmt"
	"testing"

	"cxgo-rs/runtime-go/internal/oracle"
	"cxgo-rs/runtime-go/libc"
)

func TestRootAgainstGlibc(t *testing.T) {
	oracle.Lines(t, "#include <grp.h>\n#include <pwd.h>\n", `struct passwd *p = getpwnam(f[0]);
		if (p) printf("%d %s %s %s", p->pw_uid, p->pw_dir, p->pw_shell, getgrgid(p->pw_gid)->gr_name);`,
		[][]string{{"root"}, {"no such user"}}, func(f []string) string {
			if p := Getpwnam(f[0]); p != nil {
				return fmt.Sprintf("%d %s %s %s", p.Pw_uid, libc.Text(p.Pw_dir), libc.Text(p.Pw_shell), libc.Text(Getgrgid(p.Pw_gid).Gr_name))
			}
			return ""
		})
}

func TestMembersInTheCallersBuffer(t *testing.T) {
	d := database[Group]{lines: func() [][]string { return [][]string{{"staff", "x", "50", "ann,bo"}} }, decode: decodeGroup}
	var entry Group
	var result *Group
	buffer := libc.Memory(libc.Malloc(64), 64)
	if d.lookUpInto(numberField, "50", &entry, buffer[:20], &result) != libc.ERANGE || result != nil {
		t.Error("a short buffer was accepted")
	}
	if d.lookUpInto(nameField, "staff", &entry, buffer[1:], &result) != 0 || result.Gr_gid != 50 ||
		libc.Text(*libc.Tail(entry.Gr_mem, 8)) != "bo" || *libc.Tail(entry.Gr_mem, 16) != nil {
		t.Errorf("got %+v", entry)
	}
	if d.following() == nil || d.following() != nil {
		t.Error("wrong number of entries")
	}
}
