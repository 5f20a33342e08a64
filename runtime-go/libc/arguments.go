package libc

import (
	"os"
	"unsafe"
)

// Arguments returns main's argv, with its final null. E is the shape of a
// string there: *byte, Word[byte], []byte or Cursor[byte].
func Arguments[E any]() []E { return textList[E](os.Args) }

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
