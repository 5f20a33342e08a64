package libc

// Limit returns s[:n:n], which append cannot grow in place.
func Limit[T any, I Integer](s []T, n I) []T { return s[:n:n] }
