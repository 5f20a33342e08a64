package libc

// __builtin_frame_address, which programs use to measure how deep they have recursed.

import (
	"sync/atomic"
	"unsafe"
)

// knownStack remembers the stack that FrameAddress last walked, so that the next walk can stop on
// entering it. It packs the outermost frame's address and, below that, the depth seen in KiB.
var knownStack atomic.Uint64

const (
	stackDepthBits = 19
	// virtualStackTop is where FrameAddress pretends that every stack starts.
	virtualStackTop = 0x7fff_0000_0000
)

// FrameAddress returns a number that falls by the bytes of Go stack in use at the caller, or level
// frames above it. Unlike an address, it survives Go moving the stack. It points to nothing.
//
//go:noinline
func FrameAddress(level uint32) uintptr { return virtualStackTop - stackDepth([2]uintptr{}, level) }

// stackDepth follows the chain of frame pointers. Go passes an array on the stack, and on both amd64
// and arm64 a link of the chain lies 16 bytes below the first such argument.
//
//go:noinline
//go:nocheckptr
//go:norace
func stackDepth(anchor [2]uintptr, level uint32) uintptr {
	known := loadKnownStack()
	root := uintptr(known >> stackDepthBits << 3)
	reach := uintptr(known & (1<<stackDepthBits - 1) << 10)

	// Nothing below calls a function, so the stack stays where it is.
	start := *(*unsafe.Pointer)(unsafe.Add(unsafe.Pointer(&anchor), -16))
	for ; level > 0 && *(*unsafe.Pointer)(start) != nil; level-- {
		start = *(*unsafe.Pointer)(start)
	}
	for frame := start; root-uintptr(frame) > reach; frame = *(*unsafe.Pointer)(frame) {
		if *(*uintptr)(frame) <= uintptr(frame) {
			root, reach, known = uintptr(frame), 0, 0
			break
		}
	}
	depth := root - uintptr(start)
	if known == 0 || depth >= reach+1<<10 {
		knownStack.Store(uint64(root>>3<<stackDepthBits | min(depth>>10, 1<<stackDepthBits-1)))
	}
	return depth
}

// loadKnownStack is a real call so that stackDepth has a frame, and so saves the frame pointer.
//
//go:noinline
func loadKnownStack() uint64 { return knownStack.Load() }
