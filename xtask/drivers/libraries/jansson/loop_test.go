//go:build loops

package jansson_test

import (
	"testing"

	"example.com/jansson"
	. "user/support"
)

func BenchmarkOrders(b *testing.B) {
	const rounds = 4000
	text := string(Load(b, "order.json"))
	CompareLoops(b, rounds, func() (sum int64) {
		for range rounds {
			order, reply := jansson.Loads(text, 0, nil), jansson.Object()
			lines := order.ObjectGet("lines")
			for index := range lines.ArraySize() {
				line := lines.ArrayGet(index)
				count := line.ObjectGet("count").IntegerValue()
				reply.ObjectSetNew(line.ObjectGet("item").StringValue(), jansson.Integer(count))
			}
			sum += int64(len(reply.Dumps(jansson.Compact)))
			reply.Decref()
			order.Decref()
		}
		return sum
	}, func() int64 { return jansson.TimedLoop(text, rounds) })
}
