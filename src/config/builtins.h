/* cxgo's names for Go's own types and functions. The alignment marks a pointer as one of them. */
#define _cxgo_go_slice_t(T) __typeof__(__typeof__(T) *__attribute__((__aligned__(8))))
#define _cxgo_go_string _cxgo_go_slice_t(const char)
#define _cxgo_go_any _cxgo_go_slice_t(void)
#define _cxgo_go_iface _cxgo_go_any
#define _cxgo_go_slice_any _cxgo_go_slice_t(_cxgo_go_any)
#define _cxgo_go_iface_slice _cxgo_go_slice_any

_cxgo_go_int __cxgo_go_len(const void *) __attribute__((go("len"), go_role("pure")));
_cxgo_go_int __cxgo_go_cap(const void *) __attribute__((go("cap"), go_role("pure")));
_cxgo_go_int __cxgo_go_copy(void *, const void *) __attribute__((go("copy")));
void *__cxgo_go_append(const void *, ...) __attribute__((go("append")));
void *__cxgo_go_slice(const void *, ...) __attribute__((go("slice"), go_role("pure")));
void __cxgo_go_panic(const void *) __attribute__((go("panic"), __noreturn__));

#define __cxgo_go_like(s) _cxgo_go_slice_t(*(s))
#define __cxgo_go_make(T, length, n, ...) ((T)__cxgo_go_slice((T)__builtin_calloc(n, sizeof *(T)0), -1, length))
#define __cxgo_go_make_full(T, length, ...) ((T)__builtin_calloc(length, sizeof *(T)0))
#define __cxgo_go_third(a, b, c, ...) c

#define _cxgo_go_len(s) __cxgo_go_len(s)
#define _cxgo_go_cap(s) __cxgo_go_cap(s)
#define _cxgo_go_copy(to, from) __cxgo_go_copy(to, from)
#define _cxgo_go_panic(value) __cxgo_go_panic(value)
#define _cxgo_go_append(s, ...) ((__cxgo_go_like(s))__cxgo_go_append(s, __VA_ARGS__))
#define _cxgo_go_slice(s, ...) ((__cxgo_go_like(s))__cxgo_go_slice(s, __VA_ARGS__))
#define _cxgo_go_make(T, ...) __cxgo_go_third(__VA_ARGS__, __cxgo_go_make, __cxgo_go_make_full, 0)(T, __VA_ARGS__, 0)
#define _cxgo_go_make_same(s, ...) _cxgo_go_make(__cxgo_go_like(s), __VA_ARGS__)
#line 1
