package cgetopt

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"cxgo-rs/runtime-go/internal/oracle"
	"cxgo-rs/runtime-go/libc"
	"cxgo-rs/runtime-go/stdio"
)

func TestRandomCommandLines(t *testing.T) {
	words := strings.Fields("x y - -- -a -ab -b -bv -c -cv -z -az -: --all --al --alpha=1 --all=1 --beta --be=2 --col --colour=3 --no -al -beta --flag")
	random := rand.New(rand.NewPCG(1, 2))
	var cases [][]string
	for range 300 {
		for _, fields := range oracle.Product([]string{"0", "1", "2"}, []string{"ab:c::", "+ab:", "-:ab:"}, []string{"prog"}) {
			for range random.IntN(7) {
				fields = append(fields, words[random.IntN(len(words))])
			}
			cases = append(cases, fields)
		}
	}
	var flag int32
	name := libc.Intern
	options := []Option{{name("all"), 0, nil, 'a'}, {name("alpha"), 1, nil, 'A'}, {name("beta"), 1, nil, 'b'},
		{name("color"), 2, nil, 'c'}, {name("colour"), 2, nil, 'c'}, {name("flag"), 0, &flag, 5}, {}}
	original := stdio.Stderr
	defer func() { stdio.Stderr = original }()
	oracle.Lines(t, `#include <getopt.h>
		int flag;
		struct option options[] = {{"all", 0, 0, 'a'}, {"alpha", 1, 0, 'A'}, {"beta", 1, 0, 'b'},
			{"color", 2, 0, 'c'}, {"colour", 2, 0, 'c'}, {"flag", 0, &flag, 5}, {0}};`,
		`stderr = stdout; optind = flag = 0;
		for (int c = 0, index = -1; c != -1;) {
			c = *f[0] == '0' ? getopt(count - 2, f + 2, f[1]) : (*f[0] == '1' ? getopt_long : getopt_long_only)(count - 2, f + 2, f[1], options, &index);
			printf("%d %d %s %d %d %d;", c, optind, optarg ? optarg : "", c == '?' || c == ':' ? optopt : 0, index, flag);
		}
		for (int i = 2; i < count; i++) printf(" %s", f[i]);`, cases, func(f []string) string {
			var arguments []*byte
			for _, argument := range f[2:] {
				arguments = append(arguments, libc.Intern(argument))
			}
			output := make([]byte, 4096)
			stdio.Stderr = stdio.Fmemopen(libc.Address(output), 4096, "w")
			Optind, flag = 0, 0
			for c, index, count := int32(0), int32(-1), int32(len(arguments)); c != -1; {
				switch f[0] {
				case "0":
					c = Getopt(count, &arguments[0], f[1])
				case "1":
					c = Long(count, &arguments[0], f[1], &options[0], &index)
				default:
					c = LongOnly(count, &arguments[0], f[1], &options[0], &index)
				}
				if c != '?' && c != ':' {
					Optopt = 0
				}
				stdio.Fprintf(stdio.Stderr, "%s", fmt.Sprint(c, Optind, " ", libc.Text(Optarg), " ", Optopt, index, flag, ";"))
			}
			for _, argument := range arguments {
				stdio.Fprintf(stdio.Stderr, " %s", argument)
			}
			stdio.Stderr.Close()
			return libc.Text(output)
		})
}
