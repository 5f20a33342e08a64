// A key's padding is cleared with it.
struct key@ { char kind; long id; };
static void make_key@(struct key@ *k, long id) { memset(k, 0, sizeof *k); k->kind = 1; k->id = id; }
struct key@ a, b; memset(&a, 0x55, sizeof a); memset(&b, 0x77, sizeof b); make_key@(&a, $W(*$P)); make_key@(&b, a.id); show(memcmp(&a, &b, sizeof a) == 0);

// A copy takes the padding along.
struct gap@ { char kind; int id; short tail; };
static void copy_gap@(struct gap@ *to, const struct gap@ *from) { memcpy(to, from, sizeof *to); }
struct gap@ a, *b = malloc(sizeof *b); memset(&a, $K, sizeof a); a.id = $W(*$P); memset(b, 0x77, sizeof *b); copy_gap@(b, &a); show(memcmp(&a, b, sizeof a) == 0); free(b);

// The padding of a whole array is hashed.
struct slot@ { short kind; long id; };
static long hash@(const void *p, size_t n) { const unsigned char *b = p; unsigned h = 0; while (n--) h = h * 31 + *b++; return h; }
struct slot@ table[$K]; memset(table, 0x55, sizeof table); show(hash@(table, sizeof table)); memset(&table[1], 0, sizeof table[1]); table[1].id = $W(*$P); show(hash@(table, sizeof table));

// Padding that was written as bytes.
struct wire@ { char kind; int id; };
struct wire@ a, b[2]; memcpy(&a, "\1\2\3\4\5\0\0\0", sizeof a); memset(b, 0, sizeof b); memmove(&b[hidden(1)], &a, sizeof a); unsigned char out[sizeof b]; memcpy(out, b, sizeof out); show(out[8] + out[9] * 10 + out[11] * 100);

// Structs that hold pointers close a gap, and open it again.
struct entry@ { $T *at; char mark; };
struct entry@ list[4] = {{$P, 1}, {$Q, 2}, {$P, 3}, {$Q, 4}}; memmove(&list[0], &list[1], 3 * sizeof *list); memmove(list + 2, list + 1, 2 * sizeof *list); for (int k = 0; k < 4; k++) show($W(*list[k].at) + list[k].mark);

// One struct overlaps another. [raw]
struct wide@ { int v[20]; };
int v[26]; for (int k = 0; k < 26; k++) v[k] = k; struct wide@ *to = (struct wide@ *)(v + $K), *from = (struct wide@ *)v; memmove(to, from, sizeof *to); show(v[12]); memmove(from, to, sizeof *to); show(v[12] + v[19] * 100);
