/* A struct with two typedefs whose members are words that point back to it. */
#include <stdio.h>
typedef struct PgHdr DbPage;
typedef struct PgHdr PgHdr;
struct Pager { PgHdr *first; };
struct Cache { PgHdr *dirty; };
struct PgHdr { struct Cache *cache; PgHdr *next; struct Pager *pager; int n; };
int main(void) {
  static PgHdr a; static struct Cache c; static struct Pager g; DbPage *d = &a;
  long w = (long)d; a.next = (PgHdr *)w; c.dirty = (PgHdr *)w; g.first = (PgHdr *)w;
  w = (long)&c; a.cache = (struct Cache *)w; w = (long)&g; a.pager = (struct Pager *)w;
  printf("%d\n", a.cache->dirty->next->pager->first->n);
  return 0;
}
