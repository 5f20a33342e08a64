// A stack of void * is used with two types.
struct generic_stack@ { void *items[4]; int count; };
static void push@(struct generic_stack@ *s, void *item) { s->items[s->count++] = item; }
static void *pop@(struct generic_stack@ *s) { return s->items[--s->count]; }
struct generic_stack@ own = {0}, texts = {0}; push@(&own, $P); push@(&own, $Q); push@(&texts, strdup($S)); churn(); $T *q = pop@(&own); $T *p = pop@(&own); char *text = pop@(&texts); show($W(q[$M - 1]) * 10 + $W(p[$N - 1])); show(strlen(text)); free(text);

// A list of void * holds lists of its own kind.
struct generic_cell@ { void *head; struct generic_cell@ *rest; };
static struct generic_cell@ *cons@(void *head, struct generic_cell@ *rest) { struct generic_cell@ *c = malloc(sizeof *c); c->head = head; c->rest = rest; return c; }
struct generic_cell@ *inner = cons@($P, cons@($Q, NULL)), *outer = cons@(inner, NULL); inner = NULL; churn(); inner = outer->head; show($W(*($T *)inner->head) * 10 + $W(*($T *)inner->rest->head));

// A vector keeps the size of its elements.
struct vector@ { void *data; size_t size, count; };
static void *at@(struct vector@ *v, size_t i) { return (char *)v->data + i * v->size; }
static void add@(struct vector@ *v, const void *item) { v->data = realloc(v->data, (v->count + 1) * v->size); memcpy(at@(v, v->count++), item, v->size); }
struct vector@ own = {NULL, sizeof($T)}, longs = {NULL, sizeof(long)}; $T *p = $P; for (long i = 0; i < $N; i++) add@(&own, &p[i]), add@(&longs, &i); churn(); $T *last = at@(&own, own.count - 1); show($W(*last) + *(long *)at@(&longs, longs.count - 1)); free(own.data); free(longs.data);

// One function duplicates blocks of any type.
static void *duplicate@(const void *from, size_t count, size_t size) { return memcpy(malloc(count * size), from, count * size); }
int numbers[2] = {$K, 1}, *more = duplicate@(numbers, 2, sizeof(int)); $T *copy = duplicate@($P, $N, sizeof($T)); churn(); show($W(copy[$N - 1]) + more[0]); free(copy); free(more);

// A callback is cast to take a void *.
static int generic_last@($T *p, int count) { return $W(p[count - 1]); }
static int apply@(int (*f)(void *, int), void *data, int count) { return f(data, count); }
show(apply@((int (*)(void *, int))generic_last@, $P, $N));

// A function sets a pointer of any type through a void **.
static void clear@(void **place) { free(*place); *place = NULL; }
$T *own = malloc(sizeof($T)); char *text = strdup($S); *own = $A; show($W(*own)); clear@((void **)&own); clear@((void **)&text); show(!own + !text);

// Pointers of two types go through a variadic function.
static int sum@(int count, ...) { va_list list; va_start(list, count); int sum = 0; while (count--) { $T *p = va_arg(list, $T *); int n = va_arg(list, int); sum = sum * 10 + $W(p[n - 1]); } struct tm *time = va_arg(list, struct tm *); va_end(list); return sum + time->tm_sec; }
struct tm time = {$K}; show(sum@(2, ($T *)$P, (int)$N, ($T *)$Q, (int)$M, &time));
