// What follows an array of va_list has the offset that C gives it.
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct S { va_list ap[2]; int n; };
struct T { va_list ap; int n; };
int main(void) {
  struct S *p = malloc(sizeof *p); struct T *q = malloc(sizeof *q);
  memset(p, 1, sizeof *p); memset(q, 1, sizeof *q);
  printf("%zu %zu\n", sizeof *p, offsetof(struct S, n));
  printf("%zu %zu\n", sizeof *q, offsetof(struct T, n));
}
