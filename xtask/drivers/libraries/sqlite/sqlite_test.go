package sqlite_test

import (
	"strconv"
	"strings"
	"testing"
	"unsafe"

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
	db.CreateFunction("shout", 1, sqlite.UTF8, nil, func(call *sqlite.Context, _ int32, args unsafe.Pointer) {
		text := sqlite.GoString((*(**sqlite.Value)(args)).Text())
		call.ResultText(strings.ToUpper(text)+suffix, -1, nil)
	}, nil, nil)
	return db
}

func ask(t *testing.T, db *sqlite.Sqlite3, sql, text string) string {
	query, _, status := db.PrepareV2(sql, -1)
	Expect(t, status, sqlite.OK)
	defer query.Finalize()
	query.BindText(1, text, -1, nil)
	Expect(t, query.Step(), sqlite.Row)
	return sqlite.GoString(query.ColumnText(0))
}

func TestSQLite(t *testing.T) {
	Together(t, func(t *testing.T, number int) {
		db := open(t, strconv.Itoa(number))
		message, _ := db.Exec("create table people (name, age); select nobody", nil, nil)
		Expect(t, sqlite.GoString(message), "no such column: nobody")
		sqlite.Free(unsafe.Pointer(message))
		insert, _, _ := db.PrepareV2("insert into people values (?, ?)", -1)
		for age := range 300 {
			insert.BindText(1, "person "+strconv.Itoa(age)+strings.Repeat(" ", 500), -1, nil)
			insert.BindInt(2, int32(age))
			Expect(t, insert.Step(), sqlite.Done)
			insert.Reset()
		}
		insert.Finalize()
		Expect(t, ask(t, db, "select shout(trim(name)) from people where age = 0 + ?", "42"), "PERSON 42"+strconv.Itoa(number))
		var row string
		db.Exec("select sum(age) as total from people", func(_ unsafe.Pointer, _ int32, values, names unsafe.Pointer) int32 {
			row = sqlite.GoString(*(**byte)(names)) + " " + sqlite.GoString(*(**byte)(values))
			return 0
		}, nil)
		Expect(t, row, "total 44850")
	})
}

func TestMemoryOfSQLite(t *testing.T) {
	db := open(t, "!")
	StaysFlat(t, func(round int) {
		text := strings.Repeat("a", 100) + strconv.Itoa(round)
		Expect(t, ask(t, db, "select shout(?)", text), strings.ToUpper(text)+"!")
	})
}
