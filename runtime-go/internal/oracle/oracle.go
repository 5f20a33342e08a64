// Package oracle lets tests compare Go functions with C expressions compiled by gcc for x86-64 and
// linked with glibc. It writes one C program for all the functions, whose types follow from the Go
// signatures, and passes every value through a pipe in a slot of fixed size.
package oracle

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unsafe"
)

// Function pairs a Go function of one result with a C expression in the parameters a, b and c.
type Function struct {
	Go any
	C  string
	// Inputs has the arguments of each call. A pointer parameter takes none and counts as a result.
	Inputs [][]any
}

// Outcome is what one call gave on one side.
type Outcome struct {
	Results []any
	Errno   int32
}

// Call holds one call's arguments and both outcomes.
type Call struct {
	Arguments []any
	Got, Want Outcome
}

const slotSize = 32

var cTypes = map[string]string{
	"bool": "_Bool", "int8": "signed char", "uint8": "unsigned char", "int16": "short", "uint16": "unsigned short",
	"int32": "int", "uint32": "unsigned", "int64": "long", "uint64": "unsigned long",
	"Int128": "__int128", "Uint128": "unsigned __int128",
	"float32": "float", "float64": "double", "Float80": "long double",
	"complex64": "float _Complex", "complex128": "double _Complex", "Complex80": "long double _Complex",
}

// Run compiles a C program and returns its output. It skips the test where there is no such gcc.
func Run(t *testing.T, source string, input []byte) []byte {
	t.Helper()
	if machine, _ := exec.Command("gcc", "-dumpmachine").Output(); !strings.HasPrefix(string(machine), "x86_64-linux-gnu") {
		t.Skip("needs gcc for x86_64-linux-gnu")
	}
	program := filepath.Join(t.TempDir(), "oracle")
	compile := exec.Command("gcc", "-w", "-fno-builtin", "-D_GNU_SOURCE", "-xc", "-", "-o", program, "-lm")
	compile.Stdin = strings.NewReader(source)
	if messages, err := compile.CombinedOutput(); err != nil {
		t.Fatalf("gcc: %v\n%s", err, messages)
	}
	run := exec.Command(program)
	run.Stdin, run.Stderr = bytes.NewReader(input), os.Stderr
	output, err := run.Output()
	if err != nil {
		t.Fatal(err)
	}
	return output
}

// Compare makes every call on both sides. errno is where the Go functions report errors.
func Compare(t *testing.T, functions []Function, errno *int32) [][]Call {
	t.Helper()
	source := "#include <complex.h>\n#include <errno.h>\n#include <math.h>\n#include <stdio.h>\n" +
		fmt.Sprintf("#define GET(T, v) T v; { char slot[%d]; fread(slot, sizeof slot, 1, stdin); v = *(T *)slot; }\n", slotSize) +
		fmt.Sprintf("#define PUT(T, v) { char slot[%d] = {0}; *(T *)slot = v; fwrite(slot, sizeof slot, 1, stdout); }\n", slotSize) +
		"int main(void) {\n"
	var input []byte
	for _, function := range functions {
		source += function.loop()
		for _, arguments := range function.Inputs {
			for _, argument := range arguments {
				var slot [slotSize / 8]uint64
				reflect.NewAt(reflect.TypeOf(argument), unsafe.Pointer(&slot)).Elem().Set(reflect.ValueOf(argument))
				input = append(input, (*[slotSize]byte)(unsafe.Pointer(&slot))[:]...)
			}
		}
	}
	output := Run(t, source+"}\n", input)
	next := func(like any) any {
		value := reflect.NewAt(reflect.TypeOf(like), unsafe.Pointer(&output[0])).Elem().Interface()
		output = output[slotSize:]
		return value
	}
	calls := make([][]Call, len(functions))
	for i, function := range functions {
		for _, arguments := range function.Inputs {
			*errno = 0
			call := Call{Arguments: arguments}
			call.Got.Results = function.callGo(arguments)
			call.Got.Errno = *errno
			for _, result := range call.Got.Results {
				call.Want.Results = append(call.Want.Results, next(result))
			}
			call.Want.Errno = next(int32(0)).(int32)
			calls[i] = append(calls[i], call)
		}
	}
	return calls
}

// loop returns the C statement that answers all of f's calls.
func (f Function) loop() string {
	signature := reflect.TypeOf(f.Go)
	var reads, writes string
	for i := range signature.NumIn() {
		if parameter, name := signature.In(i), 'a'+i; parameter.Kind() == reflect.Pointer {
			reads += fmt.Sprintf("%s %c[1] = {0}; ", cTypes[parameter.Elem().Name()], name)
			writes += fmt.Sprintf("PUT(%s, *%c) ", cTypes[parameter.Elem().Name()], name)
		} else {
			reads += fmt.Sprintf("GET(%s, %c) ", cTypes[parameter.Name()], name)
		}
	}
	return fmt.Sprintf("for (int i = 0; i < %d; i++) { %serrno = 0; %s r = %s; int e = errno; PUT(%[3]s, r) %[5]sPUT(int, e) }\n",
		len(f.Inputs), reads, cTypes[signature.Out(0).Name()], f.C, writes)
}

func (f Function) callGo(arguments []any) []any {
	function := reflect.ValueOf(f.Go)
	var values, outputs []reflect.Value
	for i := range function.Type().NumIn() {
		if parameter := function.Type().In(i); parameter.Kind() == reflect.Pointer {
			output := reflect.New(parameter.Elem())
			values, outputs = append(values, output), append(outputs, output.Elem())
		} else {
			values, arguments = append(values, reflect.ValueOf(arguments[0])), arguments[1:]
		}
	}
	var results []any
	for _, result := range append(function.Call(values), outputs...) {
		results = append(results, result.Interface())
	}
	return results
}

// Parameters returns the types of a function's parameters that are no pointers.
func Parameters(function any) (types []reflect.Type) {
	signature := reflect.TypeOf(function)
	for i := range signature.NumIn() {
		if signature.In(i).Kind() != reflect.Pointer {
			types = append(types, signature.In(i))
		}
	}
	return types
}
