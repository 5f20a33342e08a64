package treesitter_test

import (
	"fmt"
	"io"
	"testing"
	"unsafe"

	"example.com/treesitter"
	. "user/support"
)

func newParser(t testing.TB) *treesitter.Parser {
	parser := treesitter.ParserNew()
	t.Cleanup(parser.Delete)
	Expect(t, parser.SetLanguage(treesitter.TreeSitterC()), true)
	return parser
}

// parseDriver parses the same C as the C driver does: its own.
func parseDriver(t testing.TB) (source string, tree *treesitter.Tree) {
	source = string(Load(t, "driver.c"))
	tree = newParser(t).ParseString(nil, source, uint32(len(source)))
	t.Cleanup(tree.Delete)
	return source, tree
}

// advance moves to the next node in preorder.
func advance(cursor *treesitter.TreeCursor) bool {
	if cursor.GotoFirstChild() {
		return true
	}
	for !cursor.GotoNextSibling() {
		if !cursor.GotoParent() {
			return false
		}
	}
	return true
}

func walk(out io.Writer, tree *treesitter.Tree) {
	cursor := treesitter.TreeCursorNew(tree.RootNode())
	defer cursor.Delete()
	for hasMore := true; hasMore; hasMore = advance(&cursor) {
		node := cursor.CurrentNode()
		start := treesitter.NodeStartPoint(node)
		fmt.Fprintf(out, "%d:%d to byte %d: %s %s\n",
			start.Row, start.Column, treesitter.NodeEndByte(node), treesitter.NodeType(node), cursor.CurrentFieldName())
	}
}

func TestWalk(t *testing.T) {
	AsInC(t, "walk", func(t *testing.T, out io.Writer) {
		_, tree := parseDriver(t)
		walk(out, tree)
	})
}

func TestQuery(t *testing.T) {
	const pattern = "(call_expression function: (identifier) @callee)"
	AsInC(t, "query", func(t *testing.T, out io.Writer) {
		source, tree := parseDriver(t)
		query, _, _ := treesitter.TreeSitterC().QueryNew(pattern, uint32(len(pattern)))
		defer query.Delete()
		cursor := treesitter.QueryCursorNew()
		defer cursor.Delete()
		cursor.Exec(query, tree.RootNode())
		var match treesitter.QueryMatch
		for cursor.NextMatch(&match) {
			node := match.Captures().Node
			fmt.Fprintln(out, source[treesitter.NodeStartByte(node):treesitter.NodeEndByte(node)])
		}
	})
}

func inPieces(source []byte) *treesitter.Input {
	input := &treesitter.Input{Encoding: treesitter.InputEncodingUTF8}
	input.SetRead(func(_ unsafe.Pointer, offset uint32, _ treesitter.Point, length *uint32) []byte {
		*length = min(64, uint32(len(source))-offset)
		return source[offset:][:*length]
	})
	return input
}

func TestCancelAndResume(t *testing.T) {
	source := Load(t, "driver.c")
	AsInC(t, "cancel", func(t *testing.T, out io.Writer) {
		parser, input := newParser(t), inPieces(source)
		var options treesitter.ParseOptions
		options.SetProgressCallback(func(state *treesitter.ParseState) bool {
			fmt.Fprintf(out, "at byte %d\n", state.CurrentByteOffset)
			return int(state.CurrentByteOffset) > len(source)/2
		})
		Expect(t, parser.ParseWithOptions(nil, input, &options), nil)
		tree := parser.Parse(nil, input)
		defer tree.Delete()
		printed := treesitter.NodeString(tree.RootNode())
		defer treesitter.Free(printed)
		fmt.Fprintln(out, treesitter.GoString(printed))
	})
}

func TestMemoryOfStrings(t *testing.T) {
	parser := newParser(t)
	StaysFlat(t, func(round int) {
		source := fmt.Sprintf("int count = %100d;", round)
		tree := parser.ParseString(nil, source, uint32(len(source)))
		walk(io.Discard, tree)
		tree.Delete()
	})
}

func TestMemoryOfPieces(t *testing.T) {
	parser := newParser(t)
	StaysFlat(t, func(round int) { parser.Parse(nil, inPieces(fmt.Appendf(nil, "int count = %100d;", round))).Delete() })
}
