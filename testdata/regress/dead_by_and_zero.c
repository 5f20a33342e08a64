/* A branch behind `x && 0` is dead, but `x` still runs. */
#include <stdio.h>
#define HAS(x) (sizeof(#x) == 1u)
int absent(int);
int main(int argc, char **argv) {
  int err = argc;
  if ((err != 0) && HAS(FEATURE)) err = absent(1);
  if (err++ || 1) puts("ok"); else absent(2);
  printf("%d\n", err);
  return 0;
}
