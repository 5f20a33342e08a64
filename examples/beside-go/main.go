// Primes prints the primes that a sieve written in C finds.
package main

import "fmt"

//go:generate cxgo-rs generate
//cxgo:define LIMIT=30

// found is called from sieve.c.
func found(prime int32) {
	fmt.Print(prime, " ")
}

func main() {
	fmt.Println("in all:", sieve())
}
