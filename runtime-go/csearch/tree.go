package csearch

// An AVL tree in C's memory. C reads a node's first word as its key.

import (
	"unsafe"

	"cxgo-rs/runtime-go/libc"
)

type node struct {
	key      uintptr
	children [2]*node
	levels   int
}

type comparison = func(a, b uintptr) int32

func (n *node) height() int {
	if n == nil {
		return 0
	}
	return n.levels
}

func (n *node) measure() { n.levels = 1 + max(n.children[0].height(), n.children[1].height()) }

// lift makes a child the root of its parent's subtree.
func lift(link **node, side int) {
	parent := *link
	child := parent.children[side]
	parent.children[side], child.children[1-side], *link = child.children[1-side], parent, child
	parent.measure()
	child.measure()
}

func rebalance(link **node) {
	n := *link
	n.measure()
	for side, child := range n.children {
		if child.height() > n.children[1-side].height()+1 {
			if child.children[1-side].height() > child.children[side].height() {
				lift(&n.children[side], 1-side)
			}
			lift(link, side)
			return
		}
	}
}

// toward returns the link to follow for key, or nil if n has it.
func (n *node) toward(key uintptr, compare comparison) **node {
	switch order := compare(key, n.key); {
	case order < 0:
		return &n.children[0]
	case order > 0:
		return &n.children[1]
	}
	return nil
}

func linkOf(root *unsafe.Pointer) **node { return (**node)(unsafe.Pointer(root)) }

// Tfind returns the node that has key, or nil.
func Tfind(key uintptr, root *unsafe.Pointer, compare comparison) unsafe.Pointer {
	var n *node
	for link := linkOf(root); link != nil; link = n.toward(key, compare) {
		if n = *link; n == nil {
			break
		}
	}
	return unsafe.Pointer(n)
}

// Tsearch is Tfind that adds a missing key.
func Tsearch(key uintptr, root *unsafe.Pointer, compare comparison) unsafe.Pointer {
	if root == nil {
		return nil
	}
	return unsafe.Pointer(insert(key, linkOf(root), compare))
}

func insert(key uintptr, link **node, compare comparison) *node {
	if *link == nil {
		*link = (*node)(libc.Malloc(uint64(unsafe.Sizeof(node{}))))
		**link = node{key: key, levels: 1}
		return *link
	}
	found := *link
	if next := found.toward(key, compare); next != nil {
		found = insert(key, next, compare)
		rebalance(link)
	}
	return found
}

// rootParent is what Tdelete returns for the root, since POSIX asks for any pointer but null.
var rootParent node

// Tdelete removes key and returns its node's parent, or nil if it is missing.
func Tdelete(key uintptr, root *unsafe.Pointer, compare comparison) unsafe.Pointer {
	if root == nil {
		return nil
	}
	return unsafe.Pointer(remove(key, linkOf(root), &rootParent, compare))
}

func remove(key uintptr, link **node, parent *node, compare comparison) *node {
	n := *link
	if n == nil {
		return nil
	}
	if next := n.toward(key, compare); next != nil {
		parent = remove(key, next, n, compare)
		rebalance(link)
		return parent
	}
	if *link = n.children[0]; n.children[1] != nil {
		successor := detachFirst(&n.children[1])
		successor.children, *link = n.children, successor
		rebalance(link)
	}
	libc.Free(unsafe.Pointer(n))
	return parent
}

func detachFirst(link **node) *node {
	first := *link
	if first.children[0] == nil {
		*link = first.children[1]
		return first
	}
	first = detachFirst(&first.children[0])
	rebalance(link)
	return first
}

// Twalk visits a leaf once, and any other node before, between and after its children.
func Twalk(root unsafe.Pointer, visit func(unsafe.Pointer, uint32, int32)) {
	if visit != nil {
		(*node)(root).walk(visit, 0)
	}
}

func (n *node) walk(visit func(unsafe.Pointer, uint32, int32), depth int32) {
	const after, leaf = 2, 3
	switch n.height() {
	case 0:
	case 1:
		visit(unsafe.Pointer(n), leaf, depth)
	default:
		for side, child := range n.children {
			visit(unsafe.Pointer(n), uint32(side), depth)
			child.walk(visit, depth+1)
		}
		visit(unsafe.Pointer(n), after, depth)
	}
}

// Tdestroy releases every key and node.
func Tdestroy(root unsafe.Pointer, release func(uintptr)) {
	if n := (*node)(root); n != nil {
		for _, child := range n.children {
			Tdestroy(unsafe.Pointer(child), release)
		}
		release(n.key)
		libc.Free(root)
	}
}
