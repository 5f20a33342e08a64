package user

import (
	"testing"

	"example.com/bzip2"
	"example.com/cjson"
	"example.com/sqlite"
	"example.com/zlib"
)

func TestLibrariesShareData(t *testing.T) {
	const document = `{"list":[1,2,3]}`
	// This is memory of one runtime's, which the others use in place.
	buffer := bzip2.NewBuffer(100)
	defer bzip2.FreeBuffer(buffer)
	expect(t, cjson.Parse(document).PrintPreallocated(buffer, false), true)
	packed := make([]byte, 100)
	size, _ := zlib.Compress(packed, buffer[:len(document)])
	expect(t, inflatedByGo(t, packed[:size]), document)

	db := open(t, "")
	db.CreateFunction("size", 1, sqlite.UTF8, func(call *sqlite.Context, args []*sqlite.Value) {
		call.ResultInt(cjson.Parse(args[0].Text()).GetObjectItem("list").GetArraySize())
	}, nil, nil)
	expect(t, ask(t, db, "select size(?)", document), "3")
}
