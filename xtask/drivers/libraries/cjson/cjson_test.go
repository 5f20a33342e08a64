package cjson_test

import (
	"strconv"
	"testing"

	"example.com/cjson"
	"example.com/cjsons"
	. "user/support"
)

func TestJSON(t *testing.T) {
	root := cjson.Parse(`{"name":"bob"}`)
	name := root.GetObjectItem("name").GetStringValue()
	root.AddNumberToObject("n", 42)
	Expect(t, name+" "+root.PrintUnformatted(), `bob {"name":"bob","n":42}`)
	Expect(t, cjson.Parse(`{"name":?}`), nil)
	Expect(t, cjson.GetErrorPtr(), "?}")
	Expect(t, cjson.CreateStringArray([]string{"a", "b"}).PrintUnformatted(), `["a","b"]`)
}

func TestJSONInstances(t *testing.T) {
	Together(t, func(t *testing.T, number int) {
		instance, mark := cjsons.NewInstance(), "?"+strconv.Itoa(number)
		defer instance.Close()
		for range 200 {
			root := instance.Parse(`{"name":"bob"}`)
			root.AddNumberToObject("n", float64(number))
			Expect(t, root.PrintUnformatted(), `{"name":"bob","n":`+mark[1:]+`}`)
			Expect(t, instance.Parse("["+mark), nil)
			Expect(t, instance.GetErrorPtr(), mark)
		}
	})
}

func TestMemoryOfJSON(t *testing.T) {
	StaysFlat(t, func(round int) {
		root := cjson.Parse(`{"name":"bob"}`)
		root.AddNumberToObject("n", float64(round))
		root.PrintUnformatted()
	})
}
