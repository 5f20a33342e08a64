static int total;

static int twice(int n) { return n * 2; }
static int four_times(int n) { return twice(twice(n)); }
static int scaled(int n) { return n * SCALE; }
static int add(int n) { return total += n; }
static int ticket(void) {
    static int last;
    return ++last;
}
static int negated(int n) { return -n; }

typedef int (*Function)(int);
void print_other(void);
Function first_negated(void);
