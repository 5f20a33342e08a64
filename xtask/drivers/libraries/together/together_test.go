package together_test

import (
	"testing"
	"unsafe"

	"example.com/bzip2"
	"example.com/cjson"
	"example.com/sqlite"
	"example.com/zlib"
	. "user/support"
)

func TestLibrariesShareData(t *testing.T) {
	const document = `{"list":[1,2,3]}`
	// This is memory of one runtime's, which the others use in place.
	buffer := bzip2.NewBuffer(100)
	defer bzip2.FreeBuffer(buffer)
	Expect(t, cjson.Parse(document).PrintPreallocated(buffer, 100, 0), true)
	packed := make([]byte, 100)
	size, _ := zlib.Compress(packed, 100, buffer, uint64(len(document)))
	unpacked := make([]byte, len(document))
	zlib.Uncompress(unpacked, uint64(len(unpacked)), packed, size)
	Expect(t, string(unpacked), document)

	db, _ := sqlite.Open(":memory:")
	defer db.Close()
	db.CreateFunction("size", 1, sqlite.UTF8, nil, func(call *sqlite.Context, _ int32, args unsafe.Pointer) {
		text := sqlite.GoString((*(**sqlite.Value)(args)).Text())
		call.ResultInt(cjson.Parse(text).GetObjectItem("list").GetArraySize())
	}, nil, nil)
	query, _, _ := db.PrepareV2("select size(?)", -1)
	defer query.Finalize()
	query.BindText(1, document, -1, nil)
	Expect(t, query.Step(), sqlite.Row)
	Expect(t, query.ColumnInt(0), 3)
}
