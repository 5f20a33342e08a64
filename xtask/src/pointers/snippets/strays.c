// A pointer into an optional buffer is stepped though that is null.
static int encode@($T *out, $T const *from, int n) { $T *p = out; for (int i = 0; i < n; i++) { if (out) *p = from[i]; p++; } return p - out; }
int n = encode@(NULL, $P, $N); $T *room = malloc(n * sizeof *room); encode@(room, $P, n); show($W(room[n - 1])); free(room);

// The end of an empty range that starts at null.
static int total@($T const *p, size_t n) { int sum = 0; for ($T const *end = p + n; p != end; p++) sum += $W(*p); return sum; }
show(total@(NULL, hidden(0)) + total@($P, $N));

// A layout is first measured from null.
static long carve@($T *room, $T **second, int n) { *second = room + n; $T *end = *second + n; return end - room; }
$T *second; long n = carve@(NULL, &second, $K); $T *room = calloc(n, sizeof *room); carve@(room, &second, $K); *second = *$P; show(n + $W(room[$K])); free(room);

// A vector that counts from 1.
static int sum_from_one@($T const *v, int n) { int sum = 0; for (int i = 1; i <= n; i++) sum += $W(v[i]); return sum; }
static int sum_from_zero@($T const *v, int n) { return sum_from_one@(v - 1, n); }
show(sum_from_zero@($P, $N));

// A loop ends before the start.
$T *start = $P; for ($T *at = start + $N - 1; at >= start; at--) show($W(*at));

// A stride ends past the end.
$T *at = $P; $T *end = at + $N; for (; at < end; at += $K) show($W(*at)); show(at - end);

// A stride in a size_t is negative.
static int strided@($T const *p, size_t stride, size_t rows) { int sum = 0; for (size_t y = 0; y < rows; y++) sum = sum * 3 % 9973 + $W(p[y * stride]); return sum; }
show(strided@($P + $N - 1, -1, $N));

// A limit far past the end only bounds a loop that stops earlier.
static int limited@($T const *p, int n, long most) { $T const *limit = p + most; int sum = 0; while (p < limit && n--) { sum += $W(*p); p++; } return sum; }
show(limited@($P, $N, $F));

// What follows a prefix is computed before the prefix is seen.
static void option@(const char *s) { const char *rest = s + 7; if (strncmp(s, "--name=", 7) == 0) printf(" %s", rest); else show(0); }
option@("--name=bob"); option@($S);

// Appending counts on when the buffer is full.
char text[8]; size_t used = 0; for (int k = 0; k < $K; k++) used += snprintf(text + used, used < sizeof text ? sizeof text - used : 0, "n%d,", $W(*$P)); printf(" %zu %s", used, text);

// Members' addresses are taken before the test for null.
struct owner@ { int id; $T items[2]; struct { int count; } inner; };
static int peek@(struct owner@ *o) { int *count = &o->inner.count; $T *items = o->items; $T *last = &o->items[1]; if (!o) return -1; return *count + $W(*items) + $W(*last); }
static int (*volatile peeker@)(struct owner@ *) = peek@;
struct owner@ o = {1, {$A, *$P}, {5}}; show(peeker@(&o)); show(peeker@(NULL));

// A member's address is taken in an element that is not there.
struct cell@ { int id; $T value; };
static int lookup@(struct cell@ *cells, int n, int i) { struct cell@ *cell = &cells[i]; $T *value = &cell->value; return i < 0 || i >= n ? -1 : $W(*value); }
struct cell@ cells[2] = {{1, $A}, {2, *$P}}; for (int k = -$K; k < 4; k++) show(lookup@(cells, 2, k));

// A zero is added to literals.
static void first_of@(const char **rows, int n) { for (int i = 0; i < n; i++) printf(" %.2s", rows[i] + 0); }
const char *rows[] = {"alpha", "beta"}; first_of@(rows, 2);
