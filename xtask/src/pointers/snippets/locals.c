// Each level of a recursion has its own big buffer.
static int levels@($T const *p, int n) { $T room[140000 / sizeof($T)]; int far = hidden(sizeof room / sizeof *room - 1); room[0] = room[far] = p[n - 1]; int below = n > 1 ? levels@(p, n > 3 ? 3 : n - 1) : 0; return below * 3 + $W(room[0]) + $W(room[far]); }
show(levels@($P, $N));

// A big buffer that is hardly touched is declared in a loop.
long sum = 0; for (int k = 0; k < 20; k++) { char text[1 << 18]; snprintf(text, sizeof text, "%d", k * $W(*$P)); sum += text[0]; } show(sum);

// A big local with an initialiser is zero at each call.
static int fresh@(int i, $T value) { $T room[140000 / sizeof($T)] = {0}; int before = $W(room[i]); room[i] = value; return before * 10 + $W(room[hidden(i)]); }
show(fresh@(1000 * $K, *$P)); show(fresh@(1000 * $K, $A));

// A big struct holds the only pointer to a block.
struct workspace@ { long scratch[20000]; $T *own; };
static int work@($T value) { struct workspace@ w; w.own = malloc(sizeof value); *w.own = value; w.scratch[hidden(19999)] = 1; churn(); int seen = $W(*w.own) + w.scratch[19999]; free(w.own); return seen; }
show(work@(*$P));

// longjmp leaves a function with a big local, which is then called again.
static jmp_buf bail@;
static int bailing@(int fails, $T value) { $T room[140000 / sizeof($T)]; room[hidden(9)] = value; if (fails) longjmp(bail@, 1); return $W(room[9]); }
static int guarded@($T a, $T b) { if (!setjmp(bail@)) bailing@(1, a); return bailing@(0, b); }
show(guarded@($A, *$P));

// A static pointer to a variable-length array.
static int last_of@(int n, $T *p) { static $T (*row)[n]; row = ($T (*)[n])p; return $W((*row)[n - 1]); }
$T row[5] = {$A, $B, *$P, $A, $B}; show(last_of@($K, row));
