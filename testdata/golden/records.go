package main

import (
	"fmt"
	"math"
	"unsafe"

	"program/cxrt/libc"
	"program/cxrt/stdio"
)

type point struct {
	X int32
	Y int32
}

type flags struct {
	bits byte
	_    [3]byte
}

func (r *flags) Visible() uint32 {
	return uint32(r.bits) & 0x1
}

func (r *flags) SetVisible(value uint32) {
	r.bits = r.bits&^0x1 | byte(value)&0x1
}

func (r flags) WithVisible(value uint32) flags {
	r.SetVisible(value)
	return r
}

func (r *flags) Layer() int32 {
	return int32(uint32(r.bits)>>1) << 28 >> 28
}

func (r *flags) SetLayer(value int32) {
	r.bits = r.bits&^0x1e | byte(uint32(value)<<1)&0x1e
}

func (r flags) WithLayer(value int32) flags {
	r.SetLayer(value)
	return r
}

type number struct {
	storage uint32
}

func (r *number) Value() *float32 {
	return (*float32)(unsafe.Pointer(r))
}

func (r number) WithValue(value float32) number {
	r.storage = math.Float32bits(value)
	return r
}

func (r *number) Bits() *uint32 {
	return &r.storage
}

func (r number) AsBits() uint32 {
	return r.storage
}

var corners = [3]point{
	{},
	{Y: 3},
	{4, 3},
}

func shifted(p point, by int32) point {
	p.X += by
	return p
}

func run() int32 {
	flags := flags{}.WithVisible(1).WithLayer(-3)
	one := number{}.WithValue(1.0)
	last := shifted(corners[2], flags.Layer())
	flags.SetLayer(flags.Layer() + 1)
	fmt.Fprintf(stdio.Stdout, "%d %d %d %x\n", last.X, corners[1].Y, flags.Layer(), one.AsBits())
	return 0
}

func main() {
	libc.Start()
	libc.Exit(run())
}
