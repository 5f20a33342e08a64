// Volatile locals keep their values across longjmp.
static jmp_buf again@;
static void leave@(void) { longjmp(again@, 1); }
static int resumed@($T *p, int n) { $T *volatile at = p; volatile int left = n, sum = 0; setjmp(again@); if (left-- > 0) { sum += $W(*at); at++; leave@(); } return sum; }
show(resumed@($P, $N));

// A volatile pointer switches between tables of two lengths.
static $T *volatile current@;
$T one[1] = {$A}; current@ = one; show($W(*current@)); current@ = $P; show($W(current@[$N - 1])); current@ = NULL;

// Elements are read and written through a pointer to volatile.
$T copy[2] = {$A, $B}; $T volatile *at = copy; *at++ = *$P; $T seen = at[-1]; show($W(seen)); seen = *at; show($W(seen));

// Volatile members of several widths, and the values of assignments to them.
struct device@ { volatile char ready; volatile short level; volatile long count; volatile double rate; $T *volatile next; volatile _Bool on; };
struct device@ d = {0}; d.next = $P; d.ready = 1; show(d.level += $K); show(d.count++); d.count <<= 33; d.rate = d.count / 2; d.on = d.level; $T *taken = d.next++; show($W(*taken) + d.ready + d.on + (long)d.rate + (d.next - taken));

// A volatile flag only holds truth values, and is passed by address.
static void flip@(volatile int *flag) { *flag = !*flag; }
volatile int flags[2] = {0}; flip@(&flags[1]); __asm__ volatile("" ::: "memory"); while (flags[1]) { flip@(flags + 1); show($W(*$P)); }

// A signal handler steps a volatile pointer.
static $T *volatile seen@;
static volatile sig_atomic_t signals@;
static void on_signal@(int number) { signals@++; seen@++; }
seen@ = $P; signal(SIGUSR1, on_signal@); raise(SIGUSR1); show(signals@ + $W(seen@[-1]));
