package libc

// Conversion between multibyte and wide characters: ASCII in the C locale, and
// in C.UTF-8 the original UTF-8 of up to six bytes, without surrogates.

import (
	"math"
	"math/bits"
	"unicode/utf16"
	"unsafe"
)

// Results of the conversion functions that are not lengths.
const (
	InvalidSequence    = math.MaxUint64
	IncompleteSequence = math.MaxUint64 - 1
	storedUnit         = math.MaxUint64 - 2
)

// WEOF is the end of a wide stream.
const WEOF = math.MaxUint32

// MbState is mbstate_t.
type MbState struct {
	value           int32 // the bits so far, or a surrogate that waits for its turn
	missing, length uint8 // bytes still to come, of how many
	_               uint16
}

// hiddenStates serve calls with a null state, one for each function as C requires.
var hiddenStates struct{ mbrtowc, mbrlen, mbsrtowcs, mbrtoc16, c16rtomb MbState }

func (s *MbState) or(hidden *MbState) *MbState {
	if s == nil {
		return hidden
	}
	return s
}

func invalidSequence() uint64 {
	SetErrno(EILSEQ)
	return InvalidSequence
}

// encodedLength is for characters beyond ASCII.
func encodedLength(c int32) int { return (bits.Len32(uint32(c)) + 3) / 5 }

// AppendMultibyte appends the encoding of c, or sets errno if it has none.
func AppendMultibyte(text []byte, c int32) (extended []byte, ok bool) {
	if uint32(c) < 0x80 {
		return append(text, byte(c)), true
	}
	if c < 0 || utf16.IsSurrogate(c) || !IsUTF8() {
		SetErrno(EILSEQ)
		return text, false
	}
	length := encodedLength(c)
	text = append(text, ^byte(0xff>>length)|byte(c>>(6*(length-1))))
	for i := length - 2; i >= 0; i-- {
		text = append(text, 0x80|byte(c>>(6*i))&0x3f)
	}
	return text, true
}

// Feed takes one byte. The status is 0 if that completes c, and otherwise
// IncompleteSequence or InvalidSequence.
func (s *MbState) Feed(b byte) (c int32, status uint64) {
	switch ones := uint8(bits.LeadingZeros8(^b)); {
	case s.missing == 0 && ones == 0:
		return int32(b), 0
	case s.missing == 0 && b >= 0xc2 && ones <= 6 && IsUTF8():
		*s = MbState{value: int32(b & (0x7f >> ones)), missing: ones - 1, length: ones}
		return 0, IncompleteSequence
	case s.missing > 0 && ones == 1:
		s.value = s.value<<6 | int32(b&0x3f)
		if s.missing--; s.missing > 0 {
			return 0, IncompleteSequence
		}
		if c = s.value; encodedLength(c) == int(s.length) && !utf16.IsSurrogate(c) {
			*s = MbState{}
			return c, 0
		}
	}
	*s = MbState{}
	return 0, invalidSequence()
}

func (s *MbState) decode(result *int32, text Chars, size uint64) uint64 {
	if text.IsNull() {
		result, text, size = nil, Chars{}, 1
	}
	for i := uint64(0); i < size; i++ {
		switch c, status := s.Feed(text.At(int(i))); {
		case status == InvalidSequence:
			return status
		case status == 0:
			if result != nil {
				*result = c
			}
			if c == 0 {
				return 0
			}
			return i + 1
		}
	}
	return IncompleteSequence
}

// MbCurMax is MB_CUR_MAX.
func MbCurMax() uint64 {
	if IsUTF8() {
		return 6
	}
	return 1
}

// Mbsinit returns 1 unless state is within a character.
func Mbsinit(state *MbState) int32 {
	if state == nil || *state == (MbState{}) {
		return 1
	}
	return 0
}

// Mbrtowc decodes one character from at most size bytes.
func Mbrtowc[S any](result *int32, s S, size uint64, state *MbState) uint64 {
	return state.or(&hiddenStates.mbrtowc).decode(result, CharsOf(s), size)
}

// Mbrlen returns the length of the next character.
func Mbrlen[S any](s S, size uint64, state *MbState) uint64 {
	return state.or(&hiddenStates.mbrlen).decode(nil, CharsOf(s), size)
}

// Mbtowc decodes one whole character, or returns -1.
func Mbtowc[S any](result *int32, s S, size uint64) int32 {
	return max(int32(new(MbState).decode(result, CharsOf(s), size)), -1)
}

// Mblen returns the length of one whole character, or -1.
func Mblen[S any](s S, size uint64) int32 { return Mbtowc(nil, s, size) }

// Wcrtomb encodes one character. Neither encoding needs a state for that.
func Wcrtomb[D any](destination D, c int32, _ *MbState) uint64 {
	if IsNull(destination) {
		return 1
	}
	var buffer [6]byte
	encoded, ok := AppendMultibyte(buffer[:0], c)
	if !ok {
		return InvalidSequence
	}
	return uint64(copy(Memory(destination, uint64(len(encoded))), encoded))
}

// Wctomb encodes one character, or returns -1.
func Wctomb[D any](destination D, c int32) int32 {
	if IsNull(destination) {
		return 0
	}
	return int32(Wcrtomb(destination, c, nil))
}

// Btowc widens a one-byte character, or returns WEOF.
func Btowc(c int32) uint32 { return uint32(Wctob(uint32(c))) }

// Wctob narrows a one-byte character, or returns EOF.
func Wctob(c uint32) int32 {
	if c < 0x80 {
		return int32(c)
	}
	return -1
}

// decodeString returns the characters that it made, and the bytes that it used or -1 after the NUL.
func (s *MbState) decodeString(destination *int32, room uint64, text Chars, size uint64) (count uint64, used int) {
	if destination == nil {
		trial := *s
		s, room = &trial, math.MaxUint64
	}
	for ; count < room && uint64(used) < size; count++ {
		var slot *int32
		if destination != nil {
			slot = wideAt(destination, count)
		}
		switch length := s.decode(slot, text.Skip(used), size-uint64(used)); length {
		case InvalidSequence:
			return length, used
		case IncompleteSequence:
			return count, int(size)
		case 0:
			return count, -1
		default:
			used += int(length)
		}
	}
	return count, used
}

// Mbstowcs decodes a string into at most room characters, or counts them if destination is nil.
func Mbstowcs[S any](destination *int32, s S, room uint64) uint64 {
	count, _ := new(MbState).decodeString(destination, room, CharsOf(s), unbounded)
	return count
}

// Mbsrtowcs is Mbstowcs that advances *source.
func Mbsrtowcs(destination *int32, source **byte, room uint64, state *MbState) uint64 {
	return Mbsnrtowcs(destination, source, unbounded, room, state)
}

// Mbsnrtowcs is Mbsrtowcs that reads at most size bytes.
func Mbsnrtowcs(destination *int32, source **byte, size, room uint64, state *MbState) uint64 {
	count, used := state.or(&hiddenStates.mbsrtowcs).decodeString(destination, room, CharsOf(*source), size)
	if destination != nil {
		*source = Tail(*source, used)
	}
	return count
}

// encodeString returns the bytes that it made, and the characters that it used or -1 after the NUL.
func encodeString(destination unsafe.Pointer, room uint64, source *int32, count uint64) (size uint64, used int) {
	for ; uint64(used) < count && (destination == nil || size < room); used++ {
		var buffer [6]byte
		c := *wideAt(source, uint64(used))
		encoded, ok := AppendMultibyte(buffer[:0], c)
		if !ok {
			return InvalidSequence, used
		}
		if destination != nil {
			if uint64(len(encoded)) > room-size {
				break
			}
			copy(bytesAt(unsafe.Add(destination, size), len(encoded)), encoded)
		}
		if c == 0 {
			return size, -1
		}
		size += uint64(len(encoded))
	}
	return size, used
}

// Wcstombs encodes a string into at most room bytes, or counts them if destination is null.
func Wcstombs[D any](destination D, source *int32, room uint64) uint64 {
	size, _ := encodeString(Address(destination), room, source, unbounded)
	return size
}

// Wcsrtombs is Wcstombs that advances *source.
func Wcsrtombs[D any](destination D, source **int32, room uint64, state *MbState) uint64 {
	return Wcsnrtombs(destination, source, unbounded, room, state)
}

// Wcsnrtombs is Wcsrtombs that reads at most count characters.
func Wcsnrtombs[D any](destination D, source **int32, count, room uint64, _ *MbState) uint64 {
	size, used := encodeString(Address(destination), room, *source, count)
	if !IsNull(destination) {
		*source = wideTail(*source, used)
	}
	return size
}

// Mbrtoc32 is Mbrtowc for char32_t.
func Mbrtoc32[S any](result *uint32, s S, size uint64, state *MbState) uint64 {
	return Mbrtowc((*int32)(unsafe.Pointer(result)), s, size, state)
}

// C32rtomb is Wcrtomb for char32_t.
func C32rtomb[D any](destination D, c uint32, state *MbState) uint64 {
	return Wcrtomb(destination, int32(c), state)
}

// Mbrtoc16 decodes to UTF-16. The second half of a pair comes from the next call.
func Mbrtoc16[S any](result *uint16, s S, size uint64, state *MbState) uint64 {
	state = state.or(&hiddenStates.mbrtoc16)
	c, length := state.value, uint64(storedUnit)
	if state.missing == 0 && c != 0 {
		state.value = 0
	} else if length = state.decode(&c, CharsOf(s), size); length >= IncompleteSequence {
		return length
	} else if c > 0xffff {
		c, state.value = utf16.EncodeRune(c)
	}
	if result != nil && !IsNull(s) {
		*result = uint16(c)
	}
	return length
}

// C16rtomb encodes UTF-16. The first half of a pair waits in state.
func C16rtomb[D any](destination D, unit uint16, state *MbState) uint64 {
	state = state.or(&hiddenStates.c16rtomb)
	c, first := int32(unit), state.value
	state.value = 0
	switch {
	case IsNull(destination):
		return 1
	case first != 0 && unit&0xfc00 != 0xdc00:
		return invalidSequence()
	case first != 0:
		c = utf16.DecodeRune(first, c)
	case unit&0xfc00 == 0xd800:
		state.value = c
		return 0
	}
	return Wcrtomb(destination, c, state)
}
