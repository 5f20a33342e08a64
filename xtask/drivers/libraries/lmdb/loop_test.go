//go:build loops

package lmdb_test

import (
	"testing"

	"example.com/lmdb"
	. "user/support"
)

func BenchmarkLookUpsAndScan(b *testing.B) {
	const rounds = 200
	environment, table := openFilled(b)
	CompareLoops(b, rounds, func() (sum int64) {
		name := []byte("key0000")
		for range rounds {
			transaction := begin(b, environment, lmdb.Rdonly)
			var key, value lmdb.Val
			for number := range records {
				name[4], name[5], name[6] = byte('0'+number/100), byte('0'+number/10%10), byte('0'+number%10)
				key.SetMvData(name, 7)
				if transaction.Get(table, &key, &value) == 0 {
					sum += int64(value.MvSize)
				}
			}
			cursor, _ := transaction.CursorOpen(table)
			for cursor.Get(&key, &value, lmdb.Next) == 0 {
				sum += int64(bytesOf(&key)[6])
			}
			cursor.Close()
			transaction.Abort()
		}
		return sum
	}, func() int64 { return environment.TimedLoop(table, rounds) })
}
