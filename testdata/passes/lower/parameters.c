#include <stdio.h>

static int second(int *row) { return row[1]; }

// shows: ^\(row \[\]int32\) int32 \{ return 1 \}

// fires
static int ignored(int *row) {
    (void)row;
    return 1;
}

// stays: the body reads it
static int first(int *row) { return *row; }

int main(void) {
    int (*readers[])(int *) = {second, ignored, first}, row[] = {3, 4};
    for (int i = 0; i < 3; i++) printf("%d\n", readers[i](row));
    return 0;
}
