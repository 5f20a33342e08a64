// The product of calloc's arguments does not fit.
static $T *grid@(size_t rows, size_t width) { return calloc(rows, width * sizeof($T)); }
$T *cells = grid@(absurd, (size_t)1 << (12 + $K)); show(!cells); if (cells) cells[1] = $A; free(cells); cells = grid@(2, $K); cells[3] = *$P; show($W(cells[3])); free(cells);

// A wrapper recovers with longjmp.
static jmp_buf out@;
static void *or_jump@(size_t size) { void *p = malloc(size); if (!p) longjmp(out@, 1); return p; }
static int attempt@(size_t n, $T value) { if (setjmp(out@)) return -1; $T *p = or_jump@(n * sizeof *p); p[hidden(1)] = value; int seen = $W(p[hidden(1)]); free(p); return seen; }
show(attempt@(absurd, $A)); show(attempt@($K, *$P));

// A wrapper reports the failure and passes it on.
static void *or_report@(size_t size) { void *p = malloc(size); if (p == NULL) show(errno == ENOMEM); return p; }
$T *block = or_report@(absurd * sizeof *block); if (!block) block = or_report@($K * sizeof *block); block[1] = *$P; show($W(block[1])); free(block);

// Empty blocks are not null, and differ.
$T *tokens[3]; for (int k = 0; k < 3; k++) tokens[k] = k == 2 ? calloc(hidden(0), sizeof($T)) : malloc(hidden(0) * sizeof($T)); show(!tokens[0] + !tokens[2]); show((tokens[0] == tokens[1]) + (tokens[1] == tokens[2])); for (int k = 0; k < 3; k++) free(tokens[k]);

// A queue frees each node as it leaves, and a stale link to it remains.
struct node@ { struct node@ *previous, *next; $T value; };
struct node@ *head = calloc(1, sizeof *head), *tail = head; for (int k = 0; k < 100 * $K; k++) { struct node@ *node = malloc(sizeof *node); *node = (struct node@){tail, NULL, $P[k % $N]}; tail = tail->next = node; if (k % 3) { struct node@ *old = head; head = head->next; free(old); } } long sum = 0; for (struct node@ *next; head; head = next) { next = head->next; sum += $W(head->value); free(head); } show(sum);

// Nodes are unlinked through the address of their link.
struct link@ { struct link@ *next; $T *at; };
struct link@ *list = NULL; for (int k = 0; k < $N; k++) { struct link@ *link = must_allocate(sizeof *link); link->next = list; link->at = $P + k; list = link; } for (struct link@ **slot = &list; *slot;) { struct link@ *link = *slot; if ($W(*link->at) & 1) { *slot = link->next; release(link); } else slot = &link->next; } churn(); for (; list; list = list->next) show($W(*list->at));

// A stack grows by doubling, keeps its top, and is cut to size.
struct stack@ { $T *base; $T *top; $T *end; };
static void stack_push@(struct stack@ *s, $T value) { if (s->top == s->end) { size_t used = s->top - s->base, room = used ? 2 * used : 1; s->base = realloc(s->base, room * sizeof *s->base); s->top = s->base + used; s->end = s->base + room; } *s->top++ = value; }
struct stack@ stack = {0}; for (int k = 0; k < 3 * $K; k++) stack_push@(&stack, $P[k % $N]); show($W(stack.top[-1])); stack.base = realloc(stack.base, 2 * sizeof *stack.base); stack.top = stack.end = stack.base + 2; stack_push@(&stack, $A); show($W(stack.base[1]) * 10 + $W(stack.top[-1])); free(stack.base);
