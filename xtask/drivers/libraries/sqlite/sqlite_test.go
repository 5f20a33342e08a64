package sqlite_test

import (
	"strconv"
	"strings"
	"testing"

	"example.com/sqlite"
	. "user/support"
)

// In C too, a first use from several threads at once is a data race.
func init() { sqlite.Initialize() }

// open returns a database with the SQL function shout, which adds suffix.
func open(t *testing.T, suffix string) *sqlite.Sqlite3 {
	db, status := sqlite.Open(":memory:")
	Expect(t, status, sqlite.OK)
	t.Cleanup(func() { Expect(t, db.Close(), sqlite.OK) })
	db.CreateFunction("shout", 1, sqlite.UTF8, func(call *sqlite.Context, args []*sqlite.Value) {
		call.ResultText(strings.ToUpper(args[0].Text()) + suffix)
	}, nil, nil)
	return db
}

func ask(t *testing.T, db *sqlite.Sqlite3, sql, text string) string {
	query, _, status := db.PrepareV2(sql, -1)
	Expect(t, status, sqlite.OK)
	defer query.Finalize()
	query.BindText(1, text)
	Expect(t, query.Step(), sqlite.Row)
	return query.ColumnText(0)
}

func TestSQLite(t *testing.T) {
	Together(t, func(t *testing.T, number int) {
		db := open(t, strconv.Itoa(number))
		message, _ := db.Exec("create table people (name, age); select nobody", nil)
		Expect(t, message, "no such column: nobody")
		insert, _, _ := db.PrepareV2("insert into people values (?, ?)", -1)
		for age := range 300 {
			insert.BindText(1, "person "+strconv.Itoa(age)+strings.Repeat(" ", 500))
			insert.BindInt(2, int32(age))
			Expect(t, insert.Step(), sqlite.Done)
			insert.Reset()
		}
		insert.Finalize()
		Expect(t, ask(t, db, "select shout(trim(name)) from people where age = 0 + ?", "42"), "PERSON 42"+strconv.Itoa(number))
		db.Exec("select sum(age) as total from people", func(values, names []string) int32 {
			message = names[0] + " " + values[0]
			return 0
		})
		Expect(t, message, "total 44850")
	})
}

func TestMemoryOfSQLite(t *testing.T) {
	db := open(t, "!")
	StaysFlat(t, func(round int) {
		text := strings.Repeat("a", 100) + strconv.Itoa(round)
		Expect(t, ask(t, db, "select shout(?)", text), strings.ToUpper(text)+"!")
	})
}
