package libc

// Locales. There are two, C and C.UTF-8, and they differ only in LC_CTYPE.

import (
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"
)

const lcCtype, lcAll = 0, 6

var categoryNames = [...]string{
	"LC_CTYPE", "LC_NUMERIC", "LC_TIME", "LC_COLLATE", "LC_MONETARY", "LC_MESSAGES", "LC_ALL",
	"LC_PAPER", "LC_NAME", "LC_ADDRESS", "LC_TELEPHONE", "LC_MEASUREMENT", "LC_IDENTIFICATION",
}

// Locale is what a locale_t points to.
type Locale struct{ utf8 atomic.Bool }

var (
	localeLock   sync.Mutex
	localeNames  [len(categoryNames)]string // empty for C
	globalLocale Locale
)

// IsUTF8 reports whether the calling thread's multibyte encoding is UTF-8, and not ASCII.
func IsUTF8() bool { return Uselocale(nil).utf8.Load() }

// resolveLocale returns the name to record for a category: empty for C.
func resolveLocale(name string, category int) (resolved string, ok bool) {
	if _, rest, composite := strings.Cut(name, categoryNames[category]+"="); composite {
		name, _, _ = strings.Cut(rest, ";")
	}
	fromEnvironment := name == ""
	for _, variable := range [...]string{"LC_ALL", categoryNames[category], "LANG"} {
		if name == "" {
			name = Text(Getenv(variable))
		}
	}
	language, encoding, _ := strings.Cut(name, ".")
	isUTF8 := strings.EqualFold(encoding, "UTF-8") || strings.EqualFold(encoding, "UTF8")
	switch {
	case name == "" || name == "C" || name == "POSIX":
		return "", true
	case isUTF8 && language == "C":
		return strings.Clone(name), true
	case isUTF8 && fromEnvironment:
		// The user's own locale is missing, but its encoding is worth keeping.
		return "C.UTF-8", true
	}
	return "", false
}

// Setlocale sets a category unless name is null, and returns its locale's name or nil.
func Setlocale[S any](category int32, name S) *byte {
	if uint(category) >= uint(len(categoryNames)) {
		SetErrno(EINVAL)
		return nil
	}
	localeLock.Lock()
	defer localeLock.Unlock()
	names := localeNames
	for i := range names {
		if ok := true; !IsNull(name) && i != lcAll && (category == lcAll || i == int(category)) {
			if names[i], ok = resolveLocale(Text(name), i); !ok {
				SetErrno(ENOENT)
				return nil
			}
		}
	}
	localeNames = names
	globalLocale.utf8.Store(names[lcCtype] != "")
	return Intern(localeName(int(category)))
}

func localeName(category int) string {
	if category != lcAll {
		if localeNames[category] == "" {
			return "C"
		}
		return localeNames[category]
	}
	var parts []string
	uniform := true
	for i, name := range categoryNames {
		if i != lcAll {
			parts = append(parts, name+"="+localeName(i))
			uniform = uniform && localeNames[i] == localeNames[lcCtype]
		}
	}
	if uniform {
		return localeName(lcCtype)
	}
	return strings.Join(parts, ";")
}

// Newlocale returns base, or a new C locale, with the categories in mask set to name.
func Newlocale(mask int32, name string, base *Locale) *Locale {
	resolved, ok := resolveLocale(name, lcCtype)
	if !ok {
		SetErrno(ENOENT)
		return nil
	}
	if base == nil {
		base = Duplocale(&Locale{})
	}
	if mask&(1<<lcCtype) != 0 {
		base.utf8.Store(resolved != "")
	}
	return base
}

// Duplocale returns a copy of a locale.
func Duplocale(locale *Locale) *Locale {
	duplicate := (*Locale)(mustAllocate(uint64(unsafe.Sizeof(*locale)), blockAlign))
	duplicate.utf8.Store(locale.utf8.Load())
	return duplicate
}

// Freelocale releases a locale from Newlocale or Duplocale.
func Freelocale(locale *Locale) { Free(unsafe.Pointer(locale)) }

// Uselocale sets the calling thread's locale unless it is nil, and returns the old one.
func Uselocale(locale *Locale) *Locale {
	thread := CurrentIdentity()
	old := thread.locale
	if locale != nil {
		thread.locale = locale
	}
	if old == nil {
		return &globalLocale
	}
	return old
}

// GlobalLocale returns LC_GLOBAL_LOCALE.
func GlobalLocale() *Locale { return &globalLocale }

// Lconv is struct lconv.
type Lconv struct {
	Decimal_point, Thousands_sep, Grouping                                 *byte
	Int_curr_symbol, Currency_symbol, Mon_decimal_point, Mon_thousands_sep *byte
	Mon_grouping, Positive_sign, Negative_sign                             *byte

	Int_frac_digits, Frac_digits                                                 byte
	P_cs_precedes, P_sep_by_space, N_cs_precedes, N_sep_by_space                 byte
	P_sign_posn, N_sign_posn                                                     byte
	Int_p_cs_precedes, Int_p_sep_by_space, Int_n_cs_precedes, Int_n_sep_by_space byte
	Int_p_sign_posn, Int_n_sign_posn                                             byte
}

var conventions = func() Lconv {
	const unset = 127 // CHAR_MAX
	point, none := unsafe.StringData(".\x00"), unsafe.StringData("\x00")
	return Lconv{
		point, none, none, none, none, none, none, none, none, none,
		unset, unset, unset, unset, unset, unset, unset, unset, unset, unset, unset, unset, unset, unset,
	}
}()

// Localeconv returns the conventions for writing numbers.
func Localeconv() *Lconv { return &conventions }

// Rpmatch returns 1 for a yes, 0 for a no, or -1.
func Rpmatch(answer string) int32 { return int32(strings.IndexByte("ny", CharsOf(answer).At(0)|0x20)) }
