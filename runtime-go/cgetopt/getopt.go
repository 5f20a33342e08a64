// Package cgetopt parses command lines as GNU's getopt does. Operands that it
// passes over form one run, which moves behind the options that follow it.
package cgetopt

import (
	"slices"
	"strings"
	"unsafe"

	"cxgo-rs/runtime-go/libc"
	"cxgo-rs/runtime-go/stdio"
)

// Option is struct option.
type Option struct {
	Name    *byte
	Has_arg int32
	Flag    *int32
	Val     int32
}

const noArgument, requiredArgument = 0, 1

// C's variables.
var (
	Optarg *byte
	Optind int32 = 1
	Opterr int32 = 1
	Optopt int32 = '?'
)

var (
	cluster            *byte // the letters that are left of an argument such as -abc
	runStart, runLimit int32 // the operands passed over
)

// parser holds one call's parameters.
type parser struct {
	arguments []*byte
	letters   string
	options   []Option // nil for Getopt
	index     *int32

	order           byte // '+' stops at an operand, and '-' returns it
	quiet, longOnly bool
}

// Getopt returns the next option's letter, or -1.
func Getopt(count int32, arguments **byte, letters string) int32 {
	return newParser(count, arguments, letters, nil, nil).next()
}

// Posix is Getopt that stops at the first operand.
func Posix(count int32, arguments **byte, letters string) int32 {
	p := newParser(count, arguments, letters, nil, nil)
	p.order = max(p.order, '+')
	return p.next()
}

// Long is Getopt with options that start with two dashes.
func Long(count int32, arguments **byte, letters string, options *Option, index *int32) int32 {
	return newParser(count, arguments, letters, options, index).next()
}

// LongOnly is Long that also takes names after one dash.
func LongOnly(count int32, arguments **byte, letters string, options *Option, index *int32) int32 {
	p := newParser(count, arguments, letters, options, index)
	p.longOnly = true
	return p.next()
}

func newParser(count int32, arguments **byte, letters string, options *Option, index *int32) *parser {
	p := &parser{arguments: unsafe.Slice(arguments, max(count, 0)), index: index}
	if strings.HasPrefix(letters, "+") || strings.HasPrefix(letters, "-") {
		p.order, letters = letters[0], letters[1:]
	} else if libc.Getenv("POSIXLY_CORRECT") != nil {
		p.order = '+'
	}
	p.letters, p.quiet = letters, strings.HasPrefix(letters, ":")
	if options != nil {
		length := 0
		for libc.Tail(options, length*int(unsafe.Sizeof(*options))).Name != nil {
			length++
		}
		p.options = unsafe.Slice(options, length)
	}
	return p
}

func (p *parser) atEnd() bool { return int(Optind) >= len(p.arguments) }

func (p *parser) current() string { return libc.Text(p.arguments[Optind]) }

func isOption(argument string) bool { return len(argument) > 1 && argument[0] == '-' }

// moveRun puts the run of operands just before Optind.
func (p *parser) moveRun() {
	span, length := p.arguments[runStart:Optind], runLimit-runStart
	if length > 0 {
		slices.Reverse(span[:length])
		slices.Reverse(span[length:])
		slices.Reverse(span)
	}
	runStart, runLimit = Optind-length, Optind
}

func (p *parser) next() int32 {
	if Optarg = nil; Optind == 0 {
		Optind, cluster = 1, nil
	}
	if libc.Text(cluster) != "" {
		return p.letter()
	}
	if int(Optind) > len(p.arguments) {
		return -1
	}
	// The program may have moved Optind back.
	runStart, runLimit = min(runStart, Optind), min(runLimit, Optind)
	p.moveRun()
	for p.order == 0 && !p.atEnd() && !isOption(p.current()) {
		Optind++
		runLimit++
	}
	dashes := !p.atEnd() && p.current() == "--"
	if dashes {
		Optind++
		p.moveRun()
	}
	if dashes || p.atEnd() {
		Optind = runStart
		return -1
	}
	argument := p.current()
	switch {
	case !isOption(argument) && p.order == '+':
		return -1
	case !isOption(argument):
		p.take()
		return 1
	case p.options != nil && argument[1] == '-':
		return p.long("--")
	case p.options != nil && p.longOnly && (len(argument) > 2 || !strings.Contains(p.letters, argument[1:])):
		return p.long("-")
	}
	return p.firstLetter()
}

// take makes the next argument Optarg, if there is one.
func (p *parser) take() bool {
	if p.atEnd() {
		return false
	}
	Optarg = p.arguments[Optind]
	Optind++
	return true
}

func (p *parser) fail(option int32, message string) int32 {
	if Optopt = option; Opterr != 0 && !p.quiet {
		stdio.Fprintf(stdio.Stderr, "%s: %s\n", p.arguments[0], message)
	}
	return '?'
}

func (p *parser) failForArgument(option int32, message string) int32 {
	if p.fail(option, message); p.quiet {
		return ':'
	}
	return '?'
}

func (p *parser) firstLetter() int32 {
	cluster = libc.Tail(p.arguments[Optind], 1)
	return p.letter()
}

func (p *parser) letter() int32 {
	spelling, letter, rest := libc.Text(cluster)[:1], int32(int8(*cluster)), libc.Tail(cluster, 1)
	if cluster = rest; *rest == 0 {
		cluster = nil
		Optind++
	}
	_, marks, found := strings.Cut(p.letters, spelling)
	switch {
	case !found || letter == ':' || letter == ';':
		return p.fail(letter, "invalid option -- '"+spelling+"'")
	case !strings.HasPrefix(marks, ":"):
	case cluster != nil:
		Optarg, cluster = cluster, nil
		Optind++
	case !strings.HasPrefix(marks, "::") && !p.take():
		return p.failForArgument(letter, "option requires an argument -- '"+spelling+"'")
	}
	return letter
}

// candidates returns the options that a name stands for: an exact match, or
// those that it starts. Synonyms of the first do not make it ambiguous.
func (p *parser) candidates(name string) (found []int) {
	for i, option := range p.options {
		switch full := libc.Text(option.Name); {
		case full == name:
			return []int{i}
		case !strings.HasPrefix(full, name):
		case found == nil || p.longOnly:
			found = append(found, i)
		default:
			if option.Name = p.options[found[0]].Name; option != p.options[found[0]] {
				found = append(found, i)
			}
		}
	}
	return found
}

func (p *parser) long(prefix string) int32 {
	argument := p.current()
	name, _, hasValue := strings.Cut(argument[len(prefix):], "=")
	found := p.candidates(name)
	if found == nil && prefix == "-" && strings.Contains(p.letters, argument[1:2]) {
		return p.firstLetter()
	}
	Optind++
	if found == nil {
		return p.fail(0, "unrecognized option '"+argument+"'")
	}
	quoted := func(i int) string { return "'" + prefix + libc.Text(p.options[i].Name) + "'" }
	if len(found) > 1 {
		message := "option '" + argument + "' is ambiguous; possibilities:"
		for _, i := range found {
			message += " " + quoted(i)
		}
		return p.fail(0, message)
	}
	option := p.options[found[0]]
	switch {
	case hasValue && option.Has_arg == noArgument:
		return p.fail(option.Val, "option "+quoted(found[0])+" doesn't allow an argument")
	case hasValue:
		Optarg = libc.Tail(p.arguments[Optind-1], len(prefix)+len(name)+1)
	case option.Has_arg == requiredArgument && !p.take():
		return p.failForArgument(option.Val, "option "+quoted(found[0])+" requires an argument")
	}
	if p.index != nil {
		*p.index = int32(found[0])
	}
	if option.Flag != nil {
		*option.Flag = option.Val
		return 0
	}
	return option.Val
}
