//go:build race

package offheap

const detectsRaces = true
