package user

import (
	"testing"

	"example.com/potrace"
)

func TestPotrace(t *testing.T) {
	together(t, func(t *testing.T, number int) {
		side := int32(20 + number)
		square := potrace.Bitmap{W: side, H: side, Dy: 1, Map: make([]uint64, side)}
		for row := range square.Map {
			square.Map[row] = ^uint64(0)
		}
		param, done := potrace.ParamDefault(), 0.0
		param.Progress.SetCallback(func(share float64) { done = share })
		path := param.Trace(&square).Plist
		expect(t, path.Area, side*side)
		expect(t, path.Next, nil)
		expect(t, done, 1)
		expect(t, path.Curve.N, 4)
		expect(t, path.Curve.Tag[3], potrace.Corner)
		expect(t, len(path.Curve.C), 4)
	})
}
