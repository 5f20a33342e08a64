/* C23 7.18: bit and byte utilities. */
#ifndef _STDBIT_H
#define _STDBIT_H

#include <stddef.h>
#include <stdint.h>

#define __STDC_VERSION_STDBIT_H__ 202311L
#define __STDC_ENDIAN_LITTLE__ __ORDER_LITTLE_ENDIAN__
#define __STDC_ENDIAN_BIG__ __ORDER_BIG_ENDIAN__
#define __STDC_ENDIAN_NATIVE__ __BYTE_ORDER__

#define __STDBIT_FUNCTIONS(T, suffix, width) \
    static inline unsigned stdc_leading_zeros_##suffix(T x) { return x ? __builtin_clzll(x) - (64 - width) : width; } \
    static inline unsigned stdc_leading_ones_##suffix(T x) { return stdc_leading_zeros_##suffix(~x); } \
    static inline unsigned stdc_trailing_zeros_##suffix(T x) { return x ? __builtin_ctzll(x) : width; } \
    static inline unsigned stdc_trailing_ones_##suffix(T x) { return stdc_trailing_zeros_##suffix(~x); } \
    static inline unsigned stdc_first_leading_one_##suffix(T x) { return x ? stdc_leading_zeros_##suffix(x) + 1 : 0; } \
    static inline unsigned stdc_first_leading_zero_##suffix(T x) { return stdc_first_leading_one_##suffix(~x); } \
    static inline unsigned stdc_first_trailing_one_##suffix(T x) { return __builtin_ffsll(x); } \
    static inline unsigned stdc_first_trailing_zero_##suffix(T x) { return stdc_first_trailing_one_##suffix(~x); } \
    static inline unsigned stdc_count_ones_##suffix(T x) { return __builtin_popcountll(x); } \
    static inline unsigned stdc_count_zeros_##suffix(T x) { return width - __builtin_popcountll(x); } \
    static inline _Bool stdc_has_single_bit_##suffix(T x) { return __builtin_popcountll(x) == 1; } \
    static inline unsigned stdc_bit_width_##suffix(T x) { return width - stdc_leading_zeros_##suffix(x); } \
    static inline T stdc_bit_floor_##suffix(T x) { return x ? (T)1 << (stdc_bit_width_##suffix(x) - 1) : 0; } \
    static inline T stdc_bit_ceil_##suffix(T x) { return x > 1 ? stdc_bit_floor_##suffix(x - 1) << 1 : 1; }

__STDBIT_FUNCTIONS(unsigned char, uc, 8)
__STDBIT_FUNCTIONS(unsigned short, us, 16)
__STDBIT_FUNCTIONS(unsigned int, ui, 32)
__STDBIT_FUNCTIONS(unsigned long, ul, 64)
__STDBIT_FUNCTIONS(unsigned long long, ull, 64)

#define __stdbit_call(name, x) \
    _Generic((x), \
        unsigned char: name##_uc, \
        unsigned short: name##_us, \
        unsigned int: name##_ui, \
        unsigned long: name##_ul, \
        unsigned long long: name##_ull)(x)

#define stdc_leading_zeros(x) __stdbit_call(stdc_leading_zeros, x)
#define stdc_leading_ones(x) __stdbit_call(stdc_leading_ones, x)
#define stdc_trailing_zeros(x) __stdbit_call(stdc_trailing_zeros, x)
#define stdc_trailing_ones(x) __stdbit_call(stdc_trailing_ones, x)
#define stdc_first_leading_one(x) __stdbit_call(stdc_first_leading_one, x)
#define stdc_first_leading_zero(x) __stdbit_call(stdc_first_leading_zero, x)
#define stdc_first_trailing_one(x) __stdbit_call(stdc_first_trailing_one, x)
#define stdc_first_trailing_zero(x) __stdbit_call(stdc_first_trailing_zero, x)
#define stdc_count_ones(x) __stdbit_call(stdc_count_ones, x)
#define stdc_count_zeros(x) __stdbit_call(stdc_count_zeros, x)
#define stdc_has_single_bit(x) __stdbit_call(stdc_has_single_bit, x)
#define stdc_bit_width(x) __stdbit_call(stdc_bit_width, x)
#define stdc_bit_floor(x) __stdbit_call(stdc_bit_floor, x)
#define stdc_bit_ceil(x) __stdbit_call(stdc_bit_ceil, x)

#endif
