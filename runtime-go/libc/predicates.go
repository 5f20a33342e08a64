package libc

// The classes of ctype.h as Go predicates, for any integer type.

// IsAlnum is isalnum.
func IsAlnum[C Integer](c C) bool { return Isalnum(int32(c)) != 0 }

// IsAlpha is isalpha.
func IsAlpha[C Integer](c C) bool { return Isalpha(int32(c)) != 0 }

// IsBlank is isblank.
func IsBlank[C Integer](c C) bool { return Isblank(int32(c)) != 0 }

// IsCntrl is iscntrl.
func IsCntrl[C Integer](c C) bool { return Iscntrl(int32(c)) != 0 }

// IsDigit is isdigit.
func IsDigit[C Integer](c C) bool { return Isdigit(int32(c)) != 0 }

// IsGraph is isgraph.
func IsGraph[C Integer](c C) bool { return Isgraph(int32(c)) != 0 }

// IsLower is islower.
func IsLower[C Integer](c C) bool { return Islower(int32(c)) != 0 }

// IsPrint is isprint.
func IsPrint[C Integer](c C) bool { return Isprint(int32(c)) != 0 }

// IsPunct is ispunct.
func IsPunct[C Integer](c C) bool { return Ispunct(int32(c)) != 0 }

// IsSpace is isspace.
func IsSpace[C Integer](c C) bool { return Isspace(int32(c)) != 0 }

// IsUpper is isupper.
func IsUpper[C Integer](c C) bool { return Isupper(int32(c)) != 0 }

// IsXdigit is isxdigit.
func IsXdigit[C Integer](c C) bool { return Isxdigit(int32(c)) != 0 }
