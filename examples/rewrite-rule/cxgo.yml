out: go
package: main
rewrite:
  - declare: unsigned rotate(unsigned x, int by) __go("rotateLeft");
    with: unsigned $1, int $2
    match: ($1 << $2) | ($1 >> (32 - $2))
    new: rotate($1, $2)
files:
  - name: hash.c
  - name: rotate.go
    content: |
      package main

      import "math/bits"

      func rotateLeft(x uint32, by int32) uint32 { return bits.RotateLeft32(x, int(by)) }
