//go:build loops

package treesitter_test

import (
	"testing"

	"example.com/treesitter"
	. "user/support"
)

func BenchmarkWalk(b *testing.B) {
	const rounds = 200
	_, tree := parseDriver(b)
	CompareLoops(b, rounds, func() (sum int64) {
		for range rounds {
			cursor := treesitter.TreeCursorNew(tree.RootNode())
			for hasMore := true; hasMore; hasMore = advance(&cursor) {
				if node := cursor.CurrentNode(); treesitter.NodeType(node) == "identifier" {
					sum += int64(treesitter.NodeEndByte(node) - treesitter.NodeStartByte(node))
				}
			}
			cursor.Delete()
		}
		return sum
	}, func() int64 { return tree.TimedLoop(rounds) })
}
