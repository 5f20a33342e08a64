package libc

import (
	"os"
	"unsafe"
)

// Arguments returns main's argv, with its final null. E is the shape of a
// string there: string, *byte, Word[byte], []byte or Cursor[byte].
func Arguments[E any]() []E {
	// Linux too gives a name to a program that is started without one.
	texts := make([]string, max(len(os.Args), 1)+1)
	copy(texts, os.Args)
	if list, areStrings := any(texts).([]E); areStrings {
		return list
	}
	return textList[E](texts[:len(texts)-1])
}

// Environment returns main's envp, as Arguments does argv.
func Environment[E any]() []E { return textList[E](os.Environ()) }

func textList[E any](texts []string) []E {
	size := uint64(unsafe.Sizeof(*new(E)))
	list := unsafe.Slice((*E)(mustAllocate(uint64(len(texts)+1)*size, blockAlign)), len(texts)+1)
	for i, text := range texts {
		// Each shape is a prefix of a cursor.
		list[i] = Bitcast[E](CursorAt(Terminated(CString(text)), 0))
	}
	return list
}
