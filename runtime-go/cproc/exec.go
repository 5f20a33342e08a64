package cproc

// The exec family, which returns only on failure.

import (
	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
)

func execute(path string, arguments, environment []string) int32 {
	return fd.Status(newChild(path, arguments, environment).replaceSelf())
}

// searchAndExecute gives a file that is no program to the shell.
func searchAndExecute(name string, arguments, environment []string) int32 {
	path, err := findProgram(name)
	if err != nil {
		return fd.Status(err)
	}
	if execute(path, arguments, environment); *libc.Errno() != libc.ENOEXEC {
		return -1
	}
	interpreter := shell("").path
	return execute(interpreter, append([]string{interpreter, path}, arguments[min(1, len(arguments)):]...), environment)
}

// listed reads arguments up to a null pointer, and returns what follows it.
func listed(first libc.Chars, others []any) (arguments []string, after any) {
	list := libc.VaStart(others)
	for next := first; !next.IsNull(); next = libc.ArgumentChars(list.Next()) {
		arguments = append(arguments, libc.GoString(next.Text()))
	}
	return arguments, list.Next()
}

// Execve replaces the process with a program.
func Execve(path string, arguments, environment **byte) int32 {
	return execute(path, stringsOf(arguments), stringsOf(environment))
}

// Execv is Execve with the same environment.
func Execv(path string, arguments **byte) int32 {
	return execute(path, stringsOf(arguments), libc.EnvironStrings())
}

// Execvp is Execv with a search of PATH.
func Execvp(name string, arguments **byte) int32 {
	return searchAndExecute(name, stringsOf(arguments), libc.EnvironStrings())
}

// Execvpe is Execve with a search of PATH.
func Execvpe(name string, arguments, environment **byte) int32 {
	return searchAndExecute(name, stringsOf(arguments), stringsOf(environment))
}

// Execl is Execv with the arguments listed.
func Execl[S any](path string, first S, others ...any) int32 {
	arguments, _ := listed(libc.CharsOf(first), others)
	return execute(path, arguments, libc.EnvironStrings())
}

// Execle is Execve with the arguments listed, and then the environment.
func Execle[S any](path string, first S, others ...any) int32 {
	arguments, environment := listed(libc.CharsOf(first), others)
	return execute(path, arguments, stringsOf(libc.ArgumentAs[**byte](environment)))
}

// Execlp is Execvp with the arguments listed.
func Execlp[S any](name string, first S, others ...any) int32 {
	arguments, _ := listed(libc.CharsOf(first), others)
	return searchAndExecute(name, arguments, libc.EnvironStrings())
}
