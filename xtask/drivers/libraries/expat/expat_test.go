package expat_test

import (
	"fmt"
	"io"
	"slices"
	"sync"
	"testing"
	"unsafe"

	"example.com/expat"
	. "user/support"
)

const pieceSize = 333

// In C too, parsers on several threads race for the counter g_parseAttempts.
var parsing sync.Mutex

func printingParser(out io.Writer) *expat.Parser {
	parser := expat.ParserCreate(expat.NullText)
	parser.SetUserData(unsafe.Pointer(&out))
	parser.SetElementHandler(func(_ unsafe.Pointer, name string, attributes unsafe.Pointer) {
		fmt.Fprintf(out, "line %d: <%s", parser.GetCurrentLineNumber(), name)
		texts := unsafe.Slice((**byte)(attributes), parser.GetSpecifiedAttributeCount())
		for pair := range slices.Chunk(texts, 2) {
			fmt.Fprintf(out, " %s=%s", expat.GoString(pair[0]), expat.GoString(pair[1]))
		}
		fmt.Fprintln(out, ">")
	}, func(_ unsafe.Pointer, name string) { fmt.Fprintf(out, "</%s>\n", name) })
	parser.SetCharacterDataHandler(func(userData unsafe.Pointer, text *byte, length int32) {
		fmt.Fprintf(*(*io.Writer)(userData), "[%s]\n", unsafe.Slice(text, length))
	})
	return parser
}

// inPieces gives parse each piece of the document.
func inPieces(t *testing.T, document []byte, parse func(piece []byte, isFinal int32) expat.Status) {
	parseInTurn := func(piece []byte, isFinal int32) {
		parsing.Lock()
		defer parsing.Unlock()
		Expect(t, parse(piece, isFinal), expat.StatusOK)
	}
	for ; len(document) > pieceSize; document = document[pieceSize:] {
		parseInTurn(document[:pieceSize], 0)
	}
	parseInTurn(document, 1)
}

func TestEvents(t *testing.T) {
	AsInC(t, "events", func(t *testing.T, out io.Writer) {
		parser := printingParser(out)
		defer parser.Free()
		inPieces(t, Load(t, "shelf.xml"), func(piece []byte, isFinal int32) expat.Status {
			return parser.Parse(string(piece), int32(len(piece)), isFinal)
		})
	})
}

func TestOwnBuffer(t *testing.T) {
	AsInC(t, "buffer", func(t *testing.T, out io.Writer) {
		parser := printingParser(out)
		defer parser.Free()
		inPieces(t, Load(t, "shelf.xml"), func(piece []byte, isFinal int32) expat.Status {
			copy(unsafe.Slice((*byte)(parser.GetBuffer(pieceSize)), pieceSize), piece)
			return parser.ParseBuffer(int32(len(piece)), isFinal)
		})
	})
}

func TestMalformed(t *testing.T) {
	AsInC(t, "malformed", func(t *testing.T, out io.Writer) {
		const document = "<a>\n<b>text</a>"
		parser := printingParser(out)
		defer parser.Free()
		parsing.Lock()
		defer parsing.Unlock()
		Expect(t, parser.Parse(document, int32(len(document)), 1), expat.StatusError)
		fmt.Fprintf(out, "%s at column %d\n", expat.ErrorString(parser.GetErrorCode()), parser.GetCurrentColumnNumber())
	})
}

func TestMemory(t *testing.T) {
	StaysFlat(t, func(round int) {
		document := fmt.Sprintf("<note id='%d'>A few words</note>", round)
		parser := printingParser(io.Discard)
		Expect(t, parser.Parse(document, int32(len(document)), 1), expat.StatusOK)
		parser.Free()
	})
}
