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
// func Optional([]int32, int32) int32; Holds("p", len(p), k)
int stored(struct box *b, const unsigned char *p, int k) { b->kept = p; return k ? p[k - 1] : 0; }
// func (*Box) Stored([]byte, int32) int32
int sometimes(const int *p, int mode) { return mode ? p[9] : 0; }
// func Sometimes([]int32, int32) int32

/* Names */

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
my_bool tested(my_bool flag) { return flag ? 1 : 0; }
// func Tested(bool) bool
my_bool passed_on(my_bool flag) { return flag; }
// func PassedOn(int32) int32
