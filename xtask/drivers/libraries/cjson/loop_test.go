//go:build loops

package cjson_test

import (
	"testing"

	"example.com/cjson"
	. "user/support"
)

func BenchmarkRecords(b *testing.B) {
	const text, rounds = `{"name":"bob","age":42,"tags":["new","local"]}`, 20_000
	CompareLoops(b, rounds, func() (sum int64) {
		for range rounds {
			root := cjson.Parse(text)
			sum += int64(len(root.GetObjectItem("name").GetStringValue()))
			root.AddStringToObject("state", "seen")
			sum += int64(len(root.PrintUnformatted()))
			root.Delete()
		}
		return sum
	}, func() int64 { return cjson.TimedLoop(text, rounds) })
}
