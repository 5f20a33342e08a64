package stdio

// ecvt, fcvt and gcvt, which old programs use in place of printf.

import (
	"math"
	"strconv"
	"strings"

	"cxgo-rs/runtime-go/libc"
)

// maxDigits is where glibc cuts a request off.
const maxDigits = 17

var ecvtResult, fcvtResult [309 + maxDigits + 1]byte

// Ecvt returns count significant digits, and stores where the point belongs and the sign.
func Ecvt(value float64, count int32, point, negative *int32) *byte {
	text := strconv.FormatFloat(math.Abs(value), 'e', int(min(max(count, 1), maxDigits))-1, 64)
	digits, exponent, _ := strings.Cut(strings.Replace(text, ".", "", 1), "e")
	*point = libc.Atoi(exponent) + 1
	return storeDigits(&ecvtResult[0], digits[:min(len(digits), int(max(count, 0)))], value, point, negative)
}

// Fcvt is Ecvt for count digits after the point.
func Fcvt(value float64, count int32, point, negative *int32) *byte {
	text := strconv.FormatFloat(math.Abs(value), 'f', int(min(max(count, 0), maxDigits)), 64)
	whole, fraction, _ := strings.Cut(text, ".")
	digits := whole + fraction
	if value != 0 && fraction != "" {
		digits = strings.TrimLeft(digits, "0")
	}
	*point = int32(len(digits) - len(fraction))
	return storeDigits(&fcvtResult[0], digits, value, point, negative)
}

func storeDigits(result *byte, digits string, value float64, point, negative *int32) *byte {
	if math.IsInf(value, 0) || math.IsNaN(value) {
		Sprintf(result, "%f", value)
		*point, *negative = 0, 0
		return result
	}
	*negative = flag(math.Signbit(value))
	return libc.Strcpy(result, digits)
}

// Gcvt writes count significant digits as %g does.
func Gcvt[D any](value float64, count int32, destination D) D {
	Sprintf(destination, "%.*g", min(count, maxDigits), value)
	return destination
}
