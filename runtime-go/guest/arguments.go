package guest

// Variadic arguments.

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"cxgo-rs/runtime-go/libc"
)

// Arguments prepares arguments that only the C library's own functions read, which take Go's
// strings and slices as they are.
func Arguments(arguments []any) []any {
	return converted(arguments, func(value reflect.Value) any {
		switch {
		case value.Kind() == reflect.String && isNullText(value.String()):
			return uintptr(0)
		case value.Kind() == reflect.Slice && value.Type().Elem().Kind() == reflect.Uint8:
			return libc.Buffer(value.Bytes())
		}
		return nil
	})
}

// KeepArguments prepares arguments that the library reads as words, and may keep.
func KeepArguments(arguments []any) []any {
	return converted(arguments, func(value reflect.Value) any {
		lent := loan{term: KeptWritten, room: unsized}
		switch value.Kind() {
		case reflect.String:
			return libc.WordOf(Keep(Kept, Terminated(value.String())))
		case reflect.Slice:
			size := value.Type().Elem().Size()
			lent.size, lent.room = uintptr(value.Len())*size, uintptr(value.Cap())*size
		case reflect.Pointer:
			lent.size = value.Type().Elem().Size()
		}
		lent.start = value.UnsafePointer()
		loans.keep(lent)
		return uintptr(lent.start)
	})
}

// converted passes each argument that has an address to convert, whose nil leaves it as it is.
func converted(arguments []any, convert func(reflect.Value) any) []any {
	prepared := arguments
	for i, argument := range arguments {
		var replacement any
		switch value := reflect.ValueOf(argument); value.Kind() {
		case reflect.Bool:
			replacement = libc.BoolToInt(value.Bool())
		case reflect.String, reflect.Slice, reflect.Pointer, reflect.UnsafePointer:
			replacement = convert(value)
		case reflect.Map, reflect.Chan, reflect.Func:
			panic(fmt.Sprintf("a %T cannot be a variadic argument of the C library", argument))
		}
		if replacement != nil {
			if unsafe.SliceData(prepared) == unsafe.SliceData(arguments) {
				prepared = slices.Clone(arguments)
			}
			prepared[i] = replacement
		}
	}
	return prepared
}
