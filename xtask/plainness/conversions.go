package main

import (
	"go/ast"
	"go/types"
)

// conversions counts the conversions to an integer type in the functions' bodies, from a constant or another integer.
// A word of the runtime is no integer.
func conversions(files []*ast.File, info *types.Info) (count int) {
	isInteger := func(expression ast.Expr) bool {
		basic, ok := info.TypeOf(expression).Underlying().(*types.Basic)
		return ok && basic.Info()&types.IsInteger != 0 && basic.Kind() != types.Uintptr
	}
	for _, file := range files {
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok && function.Body != nil {
				for node := range ast.Preorder(function.Body) {
					call, ok := node.(*ast.CallExpr)
					if ok && info.Types[call.Fun].IsType() && isInteger(call) && isInteger(call.Args[0]) {
						count++
					}
				}
			}
		}
	}
	return count
}
