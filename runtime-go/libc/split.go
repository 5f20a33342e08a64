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
