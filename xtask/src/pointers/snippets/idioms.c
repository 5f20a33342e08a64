// An address is hashed, before and after the stack moves.
static unsigned idiom_hash@(const void *p) { return (unsigned)((uintptr_t)p >> 4) * 2654435761u; }
$T *p = $P; unsigned before = idiom_hash@(p); grow_stack(300); churn(); show(idiom_hash@(p) == before); show($W(*p));

// Blocks that nothing points to keep their numbers apart.
uintptr_t keys[40]; int repeats = 0; for (int i = 0; i < 40; i++) { keys[i] = (uintptr_t)malloc($K * sizeof($T)); if (i % 10 == 0) churn(); for (int j = 0; j < i; j++) repeats += keys[i] == keys[j]; } show(repeats);

// A pointer makes detours through other types.
$T *p = ($T *)(uintptr_t)(char *)$P; $T *own = malloc(sizeof *own); *own = p[$N - 1]; show($W(*own)); free((char *)own);

// A block is rounded up to an alignment.
char *block = calloc(96, 1), *start = (char *)(((uintptr_t)(block + $K) + 31) & ~(uintptr_t)31); start[31] = $K; churn(); show((uintptr_t)start % 32 == 0); show(start[31]); free(block);

// A free list links nodes through their first word.
struct idiom_node@ { struct idiom_node@ *next; $T *at; };
static void *spare@;
static struct idiom_node@ *take@(void) { struct idiom_node@ *n = spare@; if (!n) return calloc(1, sizeof *n); spare@ = *(void **)n; return n; }
static void idiom_give@(struct idiom_node@ *n) { *(void **)n = spare@; spare@ = n; }
struct idiom_node@ *a = take@(), *b = take@(); a->at = $P; b->at = $Q; idiom_give@(a); idiom_give@(b); a = b = NULL; churn(); a = take@(); b = take@(); show($W(*a->at) * 10 + $W(*b->at));

// A tag says which member of a union is set.
struct value@ { int tag; union { long number; $T *at; } as; };
static long idiom_weigh@(struct value@ *v) { switch (v->tag) { case 0: return v->as.number; default: return $W(*v->as.at); } }
struct value@ number = {0, {.number = $K}}, *pointer = malloc(sizeof *pointer); pointer->tag = 1; pointer->as.at = $P; churn(); show(idiom_weigh@(&number) * 10 + idiom_weigh@(pointer)); free(pointer);

// The tag changes, and the bytes stay. [raw]
struct punned@ { int tag; union { long number; unsigned long bits; $T *at; } as; };
struct punned@ value = {0, {.number = $K}}, other = {2, {.at = $P}}; if (value.tag == 0) value.tag = 1; show(value.tag == 1 ? value.as.bits : 0); show(other.tag == 2 ? $W(*other.as.at) : 0);

// A struct ends in a flexible array.
struct row@ { int count; $T items[]; };
struct row@ *row = malloc(sizeof *row + $N * sizeof($T)); $T *p = $P; for (row->count = 0; row->count < $N; row->count++) row->items[row->count] = p[row->count]; churn(); show($W(row->items[row->count - 1])); free(row);

// Pointers lie behind their header.
struct idiom_table@ { $T **slots; long count; };
struct idiom_table@ *table = malloc(sizeof *table + 2 * sizeof($T *)); table->slots = ($T **)(table + 1); table->slots[0] = $P; table->slots[1] = $Q; churn(); show($W(*table->slots[0]) * 10 + $W(*table->slots[1])); free(table);

// A struct is found from its member.
struct hook@ { struct hook@ *next; };
struct hooked@ { $T *at; struct hook@ hook; };
struct hooked@ *whole = malloc(sizeof *whole); whole->at = $P; struct hook@ *hook = &whole->hook; whole = NULL; churn(); whole = ({ struct hook@ *member = hook; (struct hooked@ *)((char *)member - offsetof(struct hooked@, hook)); }); show($W(*whole->at)); free(whole);

// One function steps back in, and frees, both raw memory and Go's.
static int before@($T *end) { return $W(end[-1]); }
static void drop@($T *p) { show($W(*p)); free(p); }
$T *raw = aligned_alloc(64, 64); $T *own = malloc(sizeof *own); *raw = $A; *own = $B; show(before@(raw + 1) * 10 + before@(own + 1)); show(before@($P + $N)); drop@(raw); drop@(own);

// A small number stands in for a pointer. [raw]
static int is_real@($T *p) { return p > ($T *)1; }
show(is_real@($P) * 10 + is_real@(($T *)1));

// A callback returns more, and takes less, than its type says.
static int store@($T *to, int index) { to[index] = to[0]; return index; }
static void visit@(void (*call)(void *, long, int), void *argument) { churn(); call(argument, 1, 0); }
$T pair[2] = {*$P}; visit@((void (*)(void *, long, int))store@, pair); show($W(pair[1]));

// A callback is cast away and back, and keeps its result.
static $T first@($T *items) { return items[0]; }
void (*kept)(void) = (void (*)(void))first@; $T one = *$P; churn(); show($W((($T (*)($T *))kept)(&one)));

// A thread is given a block.
struct job@ { $T *items; int last; };
static void *run_job@(void *argument) { struct job@ *job = argument; churn(); job->items[job->last] = job->items[0]; return NULL; }
struct job@ job = {calloc($K, sizeof($T)), $K - 1}; pthread_t id; job.items[0] = *$P; pthread_create(&id, NULL, run_job@, &job); pthread_join(id, NULL); show($W(job.items[job.last])); free(job.items);

// Tokens are measured from the start of their line.
char *line = strdup("  ab,c ,,def"); for (char *token = strtok(line, " ,"); token; token = strtok(NULL, " ,")) { churn(); show((token - line) * token[-1] + *token); } free(line);

// A `char *` stands for any pointer.
static int taken@;
static char *obtain@(size_t size) { char *block = calloc(1, size); if (block) taken@++; return block; }
$T *items = ($T *)obtain@($K * sizeof($T)), **holder = ($T **)obtain@(sizeof($T *)); items[1] = *$P; *holder = items; items = NULL; churn(); show($W((*holder)[1]) + taken@);

// One function duplicates blocks of several types.
static void *clone@(const void *original, size_t size) { return memcpy(malloc(size), original, size); }
$T *copy = clone@($P, $N * sizeof($T)); char *text = clone@($S, strlen($S) + 1); churn(); show($W(copy[$N - 1]) + *text); free(copy); free(text);

// A `void *` is read as several types of numbers.
static long number@(const void *at, int size) { return size == 1 ? *(const unsigned char *)at : size == 2 ? *(const short *)at : *(const int *)at; }
short *halves = calloc(4, sizeof *halves); int whole = $K; halves[1] = -$K; churn(); show(number@(halves + 1, 1) + number@(halves + 1, 2) + number@(&whole, 4)); free(halves);

// A parent's tag is known from the stores to that link.
struct tree@ { int kind; struct tree@ *parent; union { $T *value; struct tree@ *child; } as; };
static struct tree@ *grow@(int kind) { struct tree@ *tree = calloc(1, sizeof *tree); tree->kind = kind; return tree; }
static struct tree@ *sibling@(struct tree@ *tree) { return tree->parent->as.child; }
struct tree@ *root = grow@(1), *leaf = grow@(2); leaf->as.value = malloc(sizeof($T)); *leaf->as.value = *$P; root->as.child = leaf; leaf->parent = root; churn(); leaf = sibling@(leaf); if (leaf->kind == 2) show($W(*leaf->as.value));

// A word is a number at one time, and is followed at another. [raw]
static $T read@($T *at) { return *at; }
static int is_set@($T *at) { grow_stack(200); return at != NULL; }
union { long number; $T *at; } either = {$K}; $T local = *$P; show(is_set@(either.at)); either.at = &local; show($W(read@(either.at)));

// A small number marks a deleted entry. [raw]
struct slot@ { $T *items; };
static int is_deleted@(struct slot@ *slot) { grow_stack(200); return slot == (struct slot@ *)1; }
struct slot@ *slots[2] = {(struct slot@ *)1, malloc(sizeof(struct slot@))}; slots[1]->items = calloc($K, sizeof($T)); slots[1]->items[1] = *$P; churn(); for (int k = 0; k < 2; k++) show(is_deleted@(slots[k]) ? -1 : $W(slots[k]->items[1]));
