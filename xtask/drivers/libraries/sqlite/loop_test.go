//go:build loops

package sqlite_test

import (
	"testing"

	"example.com/sqlite"
	. "user/support"
)

func BenchmarkLookUps(b *testing.B) {
	const rounds = 20_000
	db, _ := sqlite.Open(":memory:")
	defer db.Close()
	db.Exec(`create table people (id integer primary key, name, age);
		with ids (id) as (select 0 union all select id + 1 from ids where id < 999)
		insert into people select id, 'person ' || id, id % 90 from ids`, nil, nil)
	query, _, status := db.PrepareV2("select name, age from people where id = ? and name != ?", -1)
	Expect(b, status, sqlite.OK)
	defer query.Finalize()
	CompareLoops(b, rounds, func() (sum int64) {
		for round := range int32(rounds) {
			query.BindInt(1, round%1000)
			query.BindText(2, "nobody", 6, nil)
			query.Step()
			sum += int64(len(sqlite.GoString(query.ColumnText(0)))) + int64(query.ColumnInt(1))
			query.Reset()
		}
		return sum
	}, func() int64 { return query.TimedLoop(rounds) })
}
