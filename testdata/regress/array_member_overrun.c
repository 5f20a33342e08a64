/* A short string that runs from a union's array into the bytes after it. */
#include <stdio.h>
#include <stdlib.h>
struct value { union { double number; char text[8]; char *pointer; } u; char pad[7]; char type; };
int main(void) {
  struct value *stack = calloc(4, sizeof *stack);
  const char *from = "fourteen chars";
  char *s = stack[1].u.text;
  while (*from) *s++ = *from++;
  *s = 0;
  puts(stack[1].u.text);
  return 0;
}
