package potrace_test

import (
	"testing"

	"example.com/potrace"
	. "user/support"
)

func TestPotrace(t *testing.T) {
	Together(t, func(t *testing.T, number int) {
		side := int32(20 + number)
		square := potrace.Bitmap{W: side, H: side, Dy: 1, Map: make([]uint64, side)}
		for row := range square.Map {
			square.Map[row] = ^uint64(0)
		}
		param, done := potrace.ParamDefault(), 0.0
		param.Progress.SetCallback(func(share float64) { done = share })
		path := param.Trace(&square).Plist
		Expect(t, path.Area, side*side)
		Expect(t, path.Next, nil)
		Expect(t, done, 1)
		Expect(t, path.Curve.N, 4)
		Expect(t, path.Curve.Tag()[3], potrace.Corner)
		Expect(t, len(path.Curve.C), 4)
	})
}
