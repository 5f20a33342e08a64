/* Structs without members have no size, so stepping a pointer to one leaves it where it is. */
#include <stdio.h>
struct empty {};
int main(void) {
    struct empty all[4], *first = all;
    first++;
    struct empty *later = first + 2;
    printf("%d %d %d %d\n", first == all, later == all, later <= first, &all[3] == all);
    return 0;
}
