package jansson_test

import (
	"bytes"
	"fmt"
	"io"
	"testing"
	"unsafe"

	"example.com/jansson"
	. "user/support"
)

// JSON_INDENT(2)
const indentByTwo = 2

// Jansson's own documentation asks this of a program with threads.
func init() { jansson.ObjectSeed(0) }

func printTree(out io.Writer, value *jansson.T) {
	switch value.Type {
	case jansson.JSONObject:
		for member := value.ObjectIter(); member != nil; member = value.ObjectIterNext(member) {
			fmt.Fprintf(out, "%s: ", jansson.ObjectIterKey(member))
			printTree(out, jansson.ObjectIterValue(member))
		}
	case jansson.JSONArray:
		fmt.Fprintf(out, "%d elements\n", value.ArraySize())
		for index := range value.ArraySize() {
			printTree(out, value.ArrayGet(index))
		}
	case jansson.JSONString:
		fmt.Fprintln(out, value.StringValue())
	case jansson.JSONInteger:
		fmt.Fprintln(out, value.IntegerValue())
	case jansson.JSONReal:
		fmt.Fprintf(out, "%.3f\n", value.RealValue())
	default:
		fmt.Fprintf(out, "type %d\n", value.Type)
	}
}

func TestWalk(t *testing.T) {
	text := string(Load(t, "order.json"))
	AsInC(t, "walk", func(t *testing.T, out io.Writer) {
		order := jansson.Loads(text, 0, nil)
		defer order.Decref()
		printTree(out, order)
		fmt.Fprintln(out, order.Dumps(indentByTwo|jansson.SortKeys|jansson.EnsureASCII))
	})
}

func build(t *testing.T, out io.Writer) {
	root, list, shared := jansson.Object(), jansson.Array(), jansson.String("shared")
	defer root.Decref()
	root.ObjectSetNew("list", list)
	root.ObjectSet("also", shared)
	list.ArrayAppend(shared)
	list.ArrayAppendNew(jansson.Pack("{s:i, s:[s,f]}", "count", 3, "pair", "half", 0.5))
	shared.StringSet("changed")
	fmt.Fprintf(out, "%d references, same handle: %t\n", shared.Refcount, list.ArrayGet(0) == root.ObjectGet("also"))
	shared.Decref()
	fmt.Fprintln(out, root.Dumps(jansson.Compact))
	var count int32
	Expect(t, list.ArrayGet(1).Unpack("{s:i}", "count", &count), 0)
	fmt.Fprintf(out, "count %d\n", count)
	list.DumpCallback(func(piece *byte, size uint64) int32 {
		fmt.Fprintf(out, "[%s]\n", unsafe.Slice(piece, size))
		return 0
	}, 0)
}

func TestBuild(t *testing.T) { AsInC(t, "build", build) }

func TestMalformed(t *testing.T) {
	AsInC(t, "malformed", func(t *testing.T, out io.Writer) {
		var failure jansson.Error
		Expect(t, jansson.Loads("[1,\n 2,, 3]", 0, &failure), nil)
		message, _, _ := bytes.Cut(failure.Text[:], []byte{0})
		fmt.Fprintf(out, "%d:%d: %s\n", failure.Line, failure.Column, message)
	})
}

func TestMemoryOfParsing(t *testing.T) {
	text := string(Load(t, "order.json"))
	StaysFlat(t, func(int) {
		order := jansson.Loads(text, 0, new(jansson.Error))
		order.Dumps(0)
		order.Decref()
	})
}

func TestMemoryOfBuilding(t *testing.T) {
	StaysFlat(t, func(int) { build(t, io.Discard) })
}
