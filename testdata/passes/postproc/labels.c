#include <stdio.h>

// shows: (\{|:) (break|continue) (\}|case)

// fires
static int innermost(int n) {
    for (;; n++) if (n % 4 == 0) break;
    return n;
}

// fires
static int continue_in_switch(int n) {
    for (;; n++) {
        switch (n % 4) { case 1: continue; case 2: n += 2; }
        return n;
    }
}

// stays: a `break` in Go's `switch` would leave only that
static int leaves_through_switch(int n) {
    do {
        switch (n % 4) { case 1: continue; case 2: n += 2; }
        n *= 2;
    } while (0);
    return n;
}

int main(void) {
    printf("%d %d %d\n", innermost(1), continue_in_switch(1), leaves_through_switch(1));
    return 0;
}
