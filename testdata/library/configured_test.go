package user

import (
	"errors"
	"testing"

	"program/kit"
)

func TestOverrides(t *testing.T) {
	number := int32(4)
	kit.Double(&number)
	kit.Require(true)
	kit.Upcase("a string is not changed")
	if title := kit.ListTitle(kit.NewShelf("top")); title != "top" || number != 8 || kit.Sum([]int32{1, 2, 4}, 2) != 3 {
		t.Error(title, number)
	}
}

func TestStatusesBecomeErrors(t *testing.T) {
	var shelf *kit.Shelf = kit.NewShelf("")
	if _, status, err := shelf.Find("a"); status != kit.Empty || err != nil {
		t.Error(status, err)
	}
	shelf.Add("b", 1)
	_, _, err := shelf.Find("a")
	var failure *kit.StatusError
	if !errors.As(err, &failure) || failure.Status != kit.Missing || err.Error() != "kit_list_find: no such name" {
		t.Error(err)
	}
	quotient, exact := kit.Divide(6, 3)
	if _, inexact := kit.Divide(7, 3); quotient != 2 || exact != nil || inexact == nil {
		t.Error(quotient, exact, inexact)
	}
}

func TestInstancesHaveTheirOwnGlobals(t *testing.T) {
	for range 8 {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			instance := kit.NewInstance()
			defer instance.Close()
			for range 1000 {
				instance.Tick()
			}
			if instance.Ticks() != 1010 {
				t.Error(instance.Ticks())
			}
		})
	}
}
