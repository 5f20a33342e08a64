// An option that nothing set is null, not empty.
static struct { const char *name; int level; } options@;
static void describe@(const char *s) { printf(" %d[%s]", s == NULL, s); }
describe@(options@.name); if ($W(*$P) & 1) options@.name = "set"; describe@(options@.name);

// The rest of a table of literals is null, and an empty one is not.
const char *names[5] = {"one", "", [3] = "four"}; for (int k = 0; k < 5; k++) show(names[k] ? (long)strlen(names[k]) : -1);

// The library tells a null argument from an empty one.
static struct { const char *locale; char *directory; } settings@;
if (hidden(0)) settings@.locale = "C"; printf(" %s", setlocale(LC_ALL, settings@.locale)); show(snprintf(settings@.directory, 0, "%d", $W(*$P)));

// Null members of a cleared struct pass through a void * of two types.
struct left@ { int x; };
struct pair@ { struct left@ *left; $T *right; };
static int either_side@(int is_left, void *p) { return !p ? -1 : is_left ? ((struct left@ *)p)->x : $W(*($T *)p); }
struct pair@ *pair = calloc(1, sizeof *pair); struct left@ left = {7}; show(either_side@(1, pair->left) + either_side@(0, pair->right)); pair->left = &left; pair->right = $P; show(either_side@(1, pair->left) + either_side@(0, pair->right)); free(pair);

// A struct with null members is returned and copied.
struct result@ { int status; $T *found; const char *why; int (*retry)(int); };
static struct result@ outcome@($T *p) { if (p) return (struct result@){.found = p}; return (struct result@){1, .why = "none", .retry = hidden}; }
struct result@ a = outcome@($P), b = outcome@(NULL); void *untyped = b.found; printf(" %p [%s] %d%d", untyped, a.why, !a.retry, !b.retry); show($W(*a.found));

// A list of arguments ends at a null that nothing wrote.
static int count_until_null@(int first, ...) { va_list list; int n = first; va_start(list, first); while (va_arg(list, void *)) n++; va_end(list); return n; }
$T *slots[3] = {$P, $Q}; show(count_until_null@(0, (void *)slots[0], (void *)slots[1], (void *)slots[2]));
