package cgetopt

import (
	"strings"

	"cxgo-rs/runtime-go/libc"
)

// Getsubopt cuts "name" or "name=value" off a list with commas, and returns the
// name's index among names. For an unknown name it returns -1, and value is the whole item.
func Getsubopt(list, names, value **byte) int32 {
	item := *list
	if *item == 0 {
		return -1
	}
	if *list = libc.Strchrnul(item, ','); **list != 0 {
		**list = 0
		*list = libc.Tail(*list, 1)
	}
	name, _, _ := strings.Cut(libc.Text(item), "=")
	for i := 0; *libc.Add(names, i) != nil; i++ {
		if libc.Text(*libc.Add(names, i)) == name {
			if *value = libc.Strchr(item, '='); *value != nil {
				*value = libc.Tail(*value, 1)
			}
			return int32(i)
		}
	}
	*value = item
	return -1
}
