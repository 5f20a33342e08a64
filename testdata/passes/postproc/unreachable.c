#include <stdio.h>

// shows: return 5 \}( \})*$

// fires
static int after_return(int n) {
    return 5;
    return n;
}

// fires
static int after_endless_loop(int n) {
    for (;; n++) if (n > 3) return 5;
    return n;
}

// stays: a `break` leaves the loop
static int after_break(int n) {
    for (;; n++) {
        if (n == 2) break;
        if (n > 3) return 5;
    }
    return n;
}

// stays: a jump reaches it
static int after_label(int n) {
    if (n > 0) goto end;
    return 5;
end:
    return n + 1;
}

// stays: the `switch` has no default
static int after_switch(int n) {
    switch (n) { case 7: return 5; }
    return n;
}

int main(void) {
    printf("%d %d %d %d %d\n", after_return(1), after_endless_loop(1), after_break(1), after_label(1), after_switch(1));
    return 0;
}
