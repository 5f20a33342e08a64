package libc

import (
	"reflect"
	"sync"
)

var sizesInC sync.Map

// SizeInC declares how many bytes C counts for a struct, whatever fields it has in Go.
// Generic code is given bytes, and works out the number of elements from this.
func SizeInC[T any](size uintptr) bool {
	sizesInC.Store(reflect.TypeFor[T](), size)
	return true
}

// CheckRaw guards a struct in raw memory against a new field that the collector would have to see.
// A slice, a map or a function fails the build, since it is not comparable. CheckRawFields finds the rest.
func CheckRaw[T comparable](compound int) bool { return CheckRawFields[T](compound) }

// CheckRawFields stops the program at its start if the struct has more than so many fields that are no numbers.
func CheckRawFields[T any](compound int) bool {
	checkRawFields(reflect.TypeFor[T](), compound)
	return true
}

func checkRawFields(record reflect.Type, compound int) {
	if compoundFields(record) > compound {
		panic(record.Name() + " lives in raw memory, so a new field must be a number or an array of numbers")
	}
}

func compoundFields(record reflect.Type) (count int) {
	for i := range record.NumField() {
		field := record.Field(i)
		element := field.Type
		for element.Kind() == reflect.Array {
			element = element.Elem()
		}
		switch {
		case field.Anonymous && element.Kind() == reflect.Struct:
			count += compoundFields(element)
		case element.Kind() > reflect.Complex128:
			count++
		}
	}
	return count
}
