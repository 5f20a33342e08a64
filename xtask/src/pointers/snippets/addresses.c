// Blocks that are never freed have addresses of their own.
char ids[3][24]; for (int k = 0; k < 3; k++) { $T *block = malloc(sizeof *block); *block = $A; sprintf(ids[k], "%p", (void *)block); if (k) churn(); } show(!strcmp(ids[0], ids[1]) + !strcmp(ids[1], ids[2]) + !strcmp(ids[0], ids[2]));

// So have the locals of a recursion.
static int nested@(const char *outer, int n) { $T local[1]; char id[24]; sprintf(id, "%p", (void *)local); return !strcmp(id, outer) + (n ? nested@(id, n - 1) : 0); }
show(nested@("", $K));

// Small blocks of odd sizes are aligned for any type.
static int is_aligned@(const unsigned char *p) { return ((uintptr_t)p & 15) == 0; }
unsigned char *blocks[4]; for (int k = 0; k < 4; k++) { blocks[k] = malloc(k + $K); blocks[k][1] = 0; show(is_aligned@(blocks[k])); } for (int k = 0; k < 4; k++) free(blocks[k]);

// A loop takes single bytes until it is aligned.
static int lead_in@(const unsigned char *p) { int n = 0; while ((uintptr_t)p & 7) n += *p++ + 1; return n; }
_Alignas(8) unsigned char bytes[16] = {0}; bytes[7] = $W(*$P); show(lead_in@(bytes + $K));

// A block is known only as an integer that va_arg read. [raw]
static uintptr_t saved@;
static void save@(int option, ...) { va_list list; va_start(list, option); saved@ = va_arg(list, uintptr_t); va_end(list); }
static void save_copy@($T value) { $T *block = malloc(sizeof *block); *block = value; save@(1, block); }
save_copy@(*$P); churn(); show($W(*($T *)saved@));

// A pointer carries a tag in its low bit. [raw]
$T *block = malloc(2 * sizeof *block); block[1] = *$P; uintptr_t tagged = (uintptr_t)block | 1; block = NULL; churn(); block = ($T *)(tagged & ~(uintptr_t)1); show($W(block[1]) + (tagged & 15)); free(block);

// An address is printed and read back. [raw]
char id[24]; void *back; $T local = *$P; sprintf(id, "%p", (void *)&local); grow_stack(200); sscanf(id, "%p", &back); show(back == &local);

// A buffer is aligned by hand. [raw]
char *room = malloc(64 + sizeof($T)); $T *at = ($T *)(((uintptr_t)room + 63) & ~(uintptr_t)63); *at = *$P; churn(); show($W(*at) + (uintptr_t)at % 64); free(room);
