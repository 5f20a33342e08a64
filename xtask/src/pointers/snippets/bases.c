// A copy is made before the original gets this round's value.
$T *lists[3] = {$P, $Q, $P}; long lengths[3] = {$N, $M, 1}; $T *list; for (int k = 0; k < 3; k++) { $T *at; if (k > 0) at = list; list = lists[k]; if (k == 0) continue; for (long n = lengths[k - 1]; n > 0; n--) at++; at--; show($W(*at) * 10 + $W(list[0])); }

// The member is assigned through a call's result.
struct reader@ { $T *buffer; };
static struct reader@ *self@(struct reader@ *r) { return r; }
static int last@(struct reader@ *r, int n, $T *other) { $T *at = r->buffer; self@(r)->buffer = other; while (n--) at++; at--; return $W(*at); }
struct reader@ r = {$P}; show(last@(&r, $N, $Q)); show($W(*r.buffer));

// A callee changes the global that the copy came from.
static $T *source@;
static void refill@($T *p) { source@ = p; }
static int drain@(int n, $T *next) { $T *at = source@; at += n; refill@(next); return $W(at[-1]) * 10 + $W(*source@); }
refill@($P); show(drain@($N, $Q));

// The whole struct is assigned, or the pointer to it.
struct window@ { $T *start; long size; };
struct window@ a = {$P, $N}, b = {$Q, $M}, *w = &a; $T *at = w->start; at += w->size; if ($K & 1) w = &b; else a = b; at--; show($W(*at) * 10 + $W(*w->start));

// The index that chose the base changes.
$T *lists[2] = {$P, $Q}; int chosen = hidden(0); $T *at = lists[chosen]; chosen++; at += $N; --at; show($W(*at) * 10 + $W(*lists[chosen]));

// The base itself steps on, and a jump comes back to the copy.
static int hop@($T *base, int n) { $T *at = base + 1; int sum = 0; again: base++; sum = sum * 3 % 9973 + $W(at[-1]) + (int)(base - at); if (--n > 0) goto again; return sum; }
show(hop@($P, $N));
