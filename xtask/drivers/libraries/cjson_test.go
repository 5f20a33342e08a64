package user

import (
	"strconv"
	"testing"

	"example.com/cjson"
	"example.com/cjsons"
)

func TestJSON(t *testing.T) {
	root := cjson.Parse(`{"name":"bob"}`)
	name := root.GetObjectItem("name").GetStringValue()
	root.AddNumberToObject("n", 42)
	expect(t, name+" "+root.PrintUnformatted(), `bob {"name":"bob","n":42}`)
	expect(t, cjson.Parse(`{"name":?}`), nil)
	expect(t, cjson.GetErrorPtr(), "?}")
	expect(t, cjson.CreateStringArray([]string{"a", "b"}).PrintUnformatted(), `["a","b"]`)
}

func TestJSONInstances(t *testing.T) {
	together(t, func(t *testing.T, number int) {
		instance, mark := cjsons.NewInstance(), "?"+strconv.Itoa(number)
		defer instance.Close()
		for range 200 {
			root := instance.Parse(`{"name":"bob"}`)
			root.AddNumberToObject("n", float64(number))
			expect(t, root.PrintUnformatted(), `{"name":"bob","n":`+mark[1:]+`}`)
			expect(t, instance.Parse("["+mark), nil)
			expect(t, instance.GetErrorPtr(), mark)
		}
	})
}

func TestMemoryOfJSON(t *testing.T) {
	staysFlat(t, func(round int) {
		root := cjson.Parse(`{"name":"bob"}`)
		root.AddNumberToObject("n", float64(round))
		root.PrintUnformatted()
	})
}
