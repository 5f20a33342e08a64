// A copy from a row takes the following rows too.
$T grid[4][2] = {{$A, $B}, {*$P, $A}, {$B, *$Q}, {$A, *$P}}; $T out[6]; memcpy(out, grid[hidden(1)], 3 * sizeof grid[0]); for (int k = 0; k < 6; k++) show($W(out[k]));

// Several rows move at once, in either direction.
static char names@[5][4] = {"ann", "bob", "cy", "di", "ed"};
static void erase@(int i) { memmove(names@[i], names@[i + 1], (4 - i) * sizeof names@[0]); }
static void insert@(int i) { memmove(names@[i + 1], names@[i], (4 - i) * sizeof names@[0]); }
erase@($K - 2); insert@($W(*$P) % 3); for (int k = 0; k < 5; k++) printf(" %s", names@[k]);

// A helper fills its row and the next.
static void fill_row@($T *out, $T value) { for (int i = 0; i < 3; i++) out[i] = value; }
static void fill_pair@($T *out, $T a, $T b) { fill_row@(out, a); fill_row@(out + 3, b); }
$T grid[4][3]; for (int r = 0; r < 4; r += 2) fill_pair@(grid[r], *$P, $A); for (int r = 0; r < 4; r++) show($W(grid[r][r % 3]));

// A helper reads the row above.
static int above@($T const *row, int width) { return $W(row[-width]) + $W(row[-1]); }
$T grid[3][2] = {{$A, *$P}, {$B, $A}, {*$Q, $B}}; for (int r = 1; r < 3; r++) show(above@(grid[r], 2));

// Clearing and comparing run on from a row.
short grid[4][3] = {{1, 2, 3}, {4, 5, 6}, {1, 2, 3}, {4, 5, $K + 3}}; show(memcmp(grid[0], grid[2], 2 * sizeof grid[0]) == 0); memset(grid[hidden(1)], 0, $K * sizeof(short)); show(grid[1][2] + grid[2][0] * 10 + grid[2][1] * 100);

// The rows are on the heap.
$T (*grid)[2] = calloc(3, sizeof *grid); $T *at = grid[hidden(0)]; for (int k = 0; k < 5; k++) *at++ = k & 1 ? *$P : $A; at = grid[2]; show($W(at[-3]) + $W(grid[1][1]) + $W(grid[2][0])); free(grid);

// A copy runs on from an array member. [raw]
struct halves@ { $T low[2]; $T high[2]; };
struct halves@ from = {{$A, *$P}, {$B, *$Q}}, to; memcpy(to.low, from.low, sizeof to); show($W(to.high[1])); memset(from.low + 1, 0, 2 * sizeof($T)); show($W(from.high[0]));

// A header is copied from its first member, an array. [raw]
struct header@ { char magic[4]; int packed, sorted; int size; };
struct header@ h = {"abc", $W(*$P) > 1, hidden(1) > 0, 7}; unsigned char out[16]; if (h.packed || h.sorted) memcpy(out, h.magic, 16); show(out[4] + out[8] * 10 + out[12] * 100);
