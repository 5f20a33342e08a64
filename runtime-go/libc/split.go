package libc

// splitRest is what is left of the string that Split works through.
var splitRest []byte

// Split is strtok for Go's memory.
func Split[D any](text []byte, delimiters D) []byte { return SplitFrom(text, delimiters, &splitRest) }

// SplitFrom is strtok_r for Go's memory.
func SplitFrom[D any](text []byte, delimiters D, rest *[]byte) []byte {
	if text == nil {
		text = *rest
	}
	text = text[Strspn(text, delimiters):]
	*rest = text[Strcspn(text, delimiters):]
	if text[0] == 0 {
		return nil
	}
	if (*rest)[0] != 0 {
		(*rest)[0] = 0
		*rest = (*rest)[1:]
	}
	return text
}

// cursorRest is what is left of the string that SplitCursor works through.
var cursorRest Cursor[byte]

// SplitCursor is Split for a program that steps back from its tokens, or compares them.
func SplitCursor[D any](text Cursor[byte], delimiters D) Cursor[byte] {
	return SplitCursorFrom(text, delimiters, &cursorRest)
}

// SplitCursorFrom is SplitFrom for such a program.
func SplitCursorFrom[D any](text Cursor[byte], delimiters D, rest *Cursor[byte]) Cursor[byte] {
	if text.IsNull() {
		text = *rest
	}
	var tail []byte
	token := SplitFrom(text.Slice(), delimiters, &tail)
	*rest = text.Seek(tail)
	return text.Seek(token)
}
