package cglob

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"unsafe"

	"cxgo-rs/runtime-go/csys"
	"cxgo-rs/runtime-go/internal/oracle"
	"cxgo-rs/runtime-go/libc"
)

var list = strings.Fields

func TestFnmatch(t *testing.T) {
	pieces := append(list(`a * ? / . [a-b] [!a] \a`), "")
	cases := oracle.Product(oracle.Joined(pieces, pieces, pieces), list("a ab .a a/b a/.b A/"), list("0 1 5 9 18"))
	cases = append(cases, oracle.Product(list(`[ [a []] [!]] [^a] [\]] [a-] [b-a] [[:upper:]] [[:no:]] [[.-.]] [[=:=]] [[:a] \ [/] [A-C]`),
		list(`[ [a ] a A - \ \] / :`), list("0 1 2 16"))...)
	oracle.Lines(t, "#include <fnmatch.h>\n", `printf("%d", fnmatch(f[0], f[1], atoi(f[2])));`, cases, func(f []string) string {
		return fmt.Sprint(Fnmatch(f[0], f[1], int32(oracle.Number(f[2]))))
	})
}

func enterTree(t *testing.T) {
	t.Chdir(t.TempDir())
	os.MkdirAll("d/e", 0o777)
	for _, name := range list("a.c b.c .hidden d/x.c d/e/y.c") {
		os.WriteFile(name, nil, 0o666)
	}
	os.Symlink("nowhere", "broken")
	os.Symlink("..", "d/e/up")
}

func TestGlob(t *testing.T) {
	enterTree(t)
	t.Setenv("HOME", "d")
	patterns := list(`* *.c */*.c d//* d/*/*.c .* ./[ab].? a.c d broken none no* none/* a.c/* \a.c {b,a}.c {d/{x,z},a}.c ~/*.c d/../b*`)
	oracle.Lines(t, "#include <glob.h>\n", `glob_t g = {.gl_offs = 2}; int flags = atoi(f[1]), code = glob(f[0], flags, 0, &g);
		printf("%d", code);
		if (!code) { glob("b.c", flags | GLOB_APPEND, 0, &g); for (char **p = g.gl_pathv + g.gl_offs; *p; p++) printf(" %s", *p); }`,
		oracle.Product(patterns, list("0 1 2 8 16 64 1024 2048 4096")), func(f []string) string {
			paths, flags := Paths{Gl_offs: 2}, int32(oracle.Number(f[1]))
			code := Glob(f[0], flags, nil, &paths)
			defer paths.Free()
			result := fmt.Sprint(code)
			if code == 0 {
				Glob("b.c", flags|globAppend, nil, &paths)
				for _, path := range unsafe.Slice(paths.Gl_pathv, paths.Gl_offs+paths.Gl_pathc)[paths.Gl_offs:] {
					result += " " + libc.Text(path)
				}
			}
			return result
		})
}

func TestNftw(t *testing.T) {
	enterTree(t)
	oracle.Lines(t, `#include <ftw.h>
		int visit(const char *path, const struct stat *s, int kind, struct FTW *at) {
			printf("%s %d %d %d,", path, kind, at->base, at->level);
			return strcmp(path, "d/e/y.c") ? 0 : 7;
		}`, `printf("%d", nftw(f[0], visit, 9, atoi(f[1])));`,
		oracle.Product(list(". d/ a.c none"), list("0 1 8 9")), func(f []string) (result string) {
			code := Nftw(f[0], func(path *byte, _ *csys.FileStatus, kind int32, at *Place) int32 {
				if result += fmt.Sprint(libc.Text(path), " ", kind, at.Base, at.Level, ","); libc.Text(path) == "d/e/y.c" {
					return 7
				}
				return 0
			}, 9, int32(oracle.Number(f[1])))
			return result + fmt.Sprint(code)
		})
}
