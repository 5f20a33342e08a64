// Derived structs of two sizes are told apart by their base.
struct base@ { int kind; struct base@ *next; };
struct small@ { struct base@ base; $T value; };
struct large@ { struct base@ base; long pad[3]; $T *at; };
static int value_of@(struct base@ *b) { struct large@ *large = (struct large@ *)b; return b->kind ? $W(*large->at) : $W(((struct small@ *)b)->value); }
struct small@ small = {{0}, $A}; struct large@ *large = calloc(1, sizeof *large); large->base = (struct base@){1, &small.base}; large->at = $P; struct base@ *list = &large->base; large = NULL; churn(); for (struct base@ *b = list; b; b = b->next) show(value_of@(b)); free(list);

// One allocator makes the base of any derived struct, given its size.
struct object@ { int kind; };
struct boxed@ { struct object@ object; $T *own; };
static struct object@ *new_object@(size_t size) { struct object@ *o = calloc(1, size); o->kind = 3; return o; }
struct boxed@ *boxed = (struct boxed@ *)new_object@(sizeof *boxed); boxed->own = malloc(sizeof($T)); *boxed->own = *$P; churn(); show($W(*boxed->own) + boxed->object.kind); free(boxed->own); free(boxed);

// A callback's void * carries a struct, and is read back as its first member.
struct inner@ { $T *at; };
struct outer@ { struct inner@ inner; int count; };
static int by_inner@(void *p) { return $W(*((struct inner@ *)p)->at); }
static int by_outer@(void *p) { struct outer@ *o = p; return $W(o->inner.at[o->count - 1]); }
static int call_back@(int (*f)(void *), void *p) { return f(p); }
struct outer@ outer = {{$P}, $N}; struct inner@ inner = {$Q}; show(call_back@(by_inner@, &outer)); show(call_back@(by_outer@, &outer)); show(call_back@(by_inner@, &inner));

// A block that is counted in headers is used as a struct that starts with one. [raw]
struct unit@ { long tag; };
struct text@ { struct unit@ head; $T *own; };
static struct unit@ *units@(int count) { return calloc(count, sizeof(struct unit@)); }
struct text@ *text = (struct text@ *)units@(2); text->own = malloc(sizeof($T)); *text->own = *$P; churn(); show($W(*text->own)); free(text->own); free(text);

// Opaque storage and the struct that it hides share a void *. [raw]
struct context@ { $T *own; };
struct room@ { long words[2]; };
static void open_context@(void *p, $T value) { struct context@ *c = p; c->own = malloc(sizeof($T)); *c->own = value; }
static int read_context@(void *p) { return $W(*((struct context@ *)p)->own); }
static void mark_room@(void *p) { ((struct room@ *)p)->words[1] = 1; }
struct context@ plain; struct room@ *room = malloc(sizeof *room); mark_room@(room); open_context@(&plain, $A); open_context@(room, *$P); churn(); show(read_context@(&plain) * 10 + read_context@(room) + room->words[1]); free(room);

// Two structs begin with the same members. [raw]
struct any_event@ { int kind; $T *at; };
struct key_event@ { int kind; $T *at; int key; };
union event@ { struct any_event@ any; struct key_event@ key; };
union event@ event = {.key = {1, $P, $K}}; churn(); show($W(*event.any.at) + event.any.kind + event.key.key);
