/* Each function is followed by the Go that it must get, and the checks that must precede the call. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

struct box { const unsigned char *kept; };
typedef int my_bool;

/* Lengths that are proved */

int indexed(const int *p, int n) { int s = 0; for (int i = 0; i < n; i++) s += p[i]; return s; }
// func Indexed([]int32) int32
int counted_down(const int *p, size_t n) { int s = 0; while (n--) s += *p++; return s; }
// func CountedDown([]int32) int32
int to_end(const int *p, int n) { int s = 0; for (const int *e = p + n; p != e; p++) s += *p; return s; }
// func ToEnd([]int32) int32
int backwards(const int *p, int n) { int s = 0; for (int i = n - 1; i >= 0; i--) s += p[i]; return s; }
// func Backwards([]int32) int32
int in_blocks(const uint8_t *p, size_t n) {
    int s = 0;
    for (; n >= 4; n -= 4, p += 4) s += p[0] + p[3];
    while (n--) s += *p++;
    return s;
}
// func InBlocks([]byte) int32
void in_pieces(uint8_t *p, size_t n) {
    while (n > 0) { size_t m = n < 64 ? n : 64; memset(p, 1, m); p += m; n -= m; }
}
// func InPieces([]byte)
int through_helper(const int *p, int n) { return indexed(p, n); }
// func ThroughHelper([]int32) int32
int guarded(const int *p, int n) { if (!p) return -1; return indexed(p, n); }
// func Guarded([]int32) int32
int found_early(const int *p, int n, int x) { for (int i = 0; i < n; i++) if (p[i] == x) return i; return -1; }
// func FoundEarly([]int32, int32) int32
int two_lists(const int *a, const int *b, int n) { int s = 0; for (int i = 0; i < n; i++) s += a[i] * b[i]; return s; }
// func TwoLists([]int32, []int32) int32; Holds("a", len(a), len(b))

/* Lengths that are not */

int one_more(const int *p, int k) { int s = 0; for (int i = 0; i <= k; i++) s += p[i]; return s; }
// func OneMore([]int32, int32) int32; Needs("p", len(p), float64(k)+1)
int with_head(const int *p, int k) { return p[0] + indexed(p, k); }
// func WithHead([]int32, int32) int32; Needs("p", len(p), 1); Needs("p", len(p), float64(k))
int strided(const int *p, int k) { int s = 0; for (int i = 0; i < k; i++) s += p[2 * i]; return s; }
// func Strided([]int32, int32) int32; Needs("p", len(p), 2*float64(k)-1)
int uneven(const int *p, size_t k) { int s = 0; for (; k != 0; k -= 2, p += 2) s += p[1]; return s; }
// func Uneven([]int32, uint64) int32
int raised(const int *p, int k, int x) { if (x) k++; return indexed(p, k); }
// func Raised([]int32, int32, int32) int32
int jumped(const int *p, int k) { int i = 0, s = 0; again: s += p[i]; if (++i <= k) goto again; return s; }
// func Jumped([]int32, int32) int32
int recursive(const int *p, int k) { return k ? p[k] + recursive(p, k - 1) : 0; }
// func Recursive([]int32, int32) int32
int optional(int *p, int k) { if (p) memset(p, 0, k * sizeof *p); return k; }
// func Optional([]int32, int32) int32; HasRoom("p", len(p), k)
int stored(struct box *b, const unsigned char *p, int k) { b->kept = p; return k ? p[k - 1] : 0; }
// func (*Box) Stored([]byte, int32) int32
int sometimes(const int *p, int mode) { return mode ? p[9] : 0; }
// func Sometimes([]int32, int32) int32

int picked(const int *t, int month) { if (month < 1 || month > 12) return -1; return t[month - 1]; }
// func Picked([]int32, int32) int32; Needs("t", len(t), float64(month))
int few(const int *t, int k) { int s = 0; for (int i = 0; i < k && i < 4; i++) s += t[i]; return s; }
// func Few([]int32, int32) int32
int with_sentinel(const int *p, int k) { if (k < 0) return rand(); return indexed(p, k); }
// func WithSentinel([]int32, int32) int32; Holds("p", len(p), k)
int negated(const int *p, int k) { int i = 0; while (!(i != k && p[i])) i++; return i; }
// func Negated([]int32, int32) int32
int flagged(const int *p, _Bool flag) { if (flag) return p[3]; return 0; }
// func Flagged([]int32, bool) int32
int only_asked(int *out, const int *in) { if (!out) return 4; out[1] = in[3]; return 0; }
// func OnlyAsked([]int32, []int32) int32; Needs("out", len(out), 2)
int binary(const char *s, size_t k) { int z = 0; for (size_t i = 0; i < k; i++) z += s[i] == 0; return z; }
// func Binary(string) int32

/* Ranges and results */

void exclusive(int *first, int *end) { while (first < end) *first++ = 0; }
// func Exclusive([]int32)
void inclusive(int *first, int *end) { while (first < end) *first++ = *end--; }
// func Inclusive([]int32, int)
char *filled(char *p, size_t k) { memset(p, 'x', k); return p; }
// func Filled([]byte, uint64) []byte; Needs("p", len(p), float64(k))
char *blank(size_t k) { return malloc(k); }
// func Blank(uint64) *byte
struct point { int x; };
struct point *largest(struct point *v, int k) { int b = 0; for (int i = 1; i < k; i++) if (v[i].x > v[b].x) b = i; return &v[b]; }
// func Largest([]Point, int32) []Point; Needs("v", len(v), float64(k))
const char *line_start(const char *p) { while (p[-1]) p--; return p; }
// func LineStart(*byte) string
char *global_text;

/* Names */

void in_bytes(int *p, size_t size) { memset(p, 0, size); }
// func InBytes([]int32, uint64); HasRoom("p", guest.ByteLength(p), size); Needs("p", guest.ByteLength(p), float64(size))
int by_address(uint8_t *out, size_t *outlen) { if (*outlen < 4) return -1; memset(out, 1, *outlen = 4); return 0; }
// func ByAddress([]byte, uint64) (uint64, int32); HasRoom("out", len(out), outlen)

int named(struct box *b, const unsigned char *src, int srcSize) { b->kept = src; return srcSize; }
// func (*Box) Named([]byte, int32) int32; Holds("src", len(src), srcSize)
int contradicted(const uint8_t *key, int size) { return key[3] + size; }
// func Contradicted([]byte, int32) int32; Needs("key", len(key), 4)
size_t of_a_name(const char *name, size_t size) { return strlen(name) + size; }
// func OfAName(string, uint64) uint64
int limited(const char *a, const char *b, size_t n) { return strncmp(a, b, n); }
// func Limited(string, string, uint64) int32

/* Directions and values */

void given(int *out) { *out = 1; }
// func Given() int32
void jumped_over(int *p, int x) { if (x) { *p = 1; back: ++*p; } else goto back; }
// func JumpedOver(int32, int32) int32
static void add_one(int *sum, const int *term) { *sum = *term + 1; }
void aliased(int *p) { add_one(p, p); }
// func Aliased(int32) int32
void entered(int *p, int k) { goto in; do { k--; in:; } while (k > 0); *p += 1; }
// func Entered(int32, int32) int32
void at_times(int v, int *best) { if (v > 10) *best = v; }
// func AtTimes(int32, int32) int32
int peeked(int *out) { if (!out) return rand(); *out = 1; return 0; }
// func Peeked(*int32) int32
int compared(void *key, void **v, int (*cmp)(void *, void *)) { return cmp(key, v[1]) - cmp(v[1], key); }
// func Compared(any, []any, func(any, any) int32) int32; Needs("v", len(v)+1, 2)
my_bool tested(my_bool flag) { return flag ? 1 : 0; }
// func Tested(bool) bool
my_bool passed_on(my_bool flag) { return flag; }
// func PassedOn(int32) int32
const char *step_back(const char *start, const unsigned char *s, int n) { while (n-- > 0) s--; return *s ? start : 0; }
// func StepBack(string, []byte, int32) string
