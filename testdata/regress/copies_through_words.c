/* Go's compiler dies on a long copy of constant size at an address that it knows as an integer. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef int lanes __attribute__((vector_size(128)));
typedef char row[100];
struct text { char bytes[100]; };
union either { lanes v; int first; };

static void fill(char *to, const char *from) { memcpy(to, from, 100); }
void members(struct text *a, struct text *b) { memcpy(a->bytes, b->bytes, 100); fill(a[1].bytes, b->bytes); }
void rows(row *a, row *b) { memcpy(a, b, sizeof(row)); }
void vectors(lanes *a, lanes *b) { *a = *b; }
void unions(union either *a, union either *b) { a->v = b->v; }
void records(struct text *a, struct text *b) { a[0] = *b; }
static struct text pass(struct text t) { return t; }
void values(struct text *a, struct text *b) { struct text t = b[0]; a[1] = pass(*b); *a = t; }

int main(void)
{
    uintptr_t a = (uintptr_t)aligned_alloc(128, 256), b = (uintptr_t)aligned_alloc(128, 256);
    strcpy((char *)b, "one");
    members((struct text *)a, (struct text *)b);
    printf("%s %s\n", (char *)a, (char *)a + 100);
    strcpy((char *)b, "two");
    rows((row *)a, (row *)b);
    puts((char *)a);
    strcpy((char *)b, "three");
    vectors((lanes *)a, (lanes *)b);
    puts((char *)a);
    strcpy((char *)b, "four");
    unions((union either *)a, (union either *)b);
    puts((char *)a);
    strcpy((char *)b, "five");
    records((struct text *)a, (struct text *)b);
    puts((char *)a);
    strcpy((char *)b, "six");
    values((struct text *)a, (struct text *)b);
    printf("%s %s\n", (char *)a, (char *)a + 100);
    return 0;
}
