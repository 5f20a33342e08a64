#include <stdio.h>

#define SCALE 3
#include "shared.h"

// Of several copies, only the first has the plain name.
// shows: return (twice|four_times|scaled|add|ticket|negated)\b

// fires
static int same_body(int n) { return twice(n); }

// fires
static int calls_a_merged_copy(int n) { return four_times(n); }

// stays: a macro makes the bodies differ
static int other_body(int n) { return scaled(n); }

// stays: each copy names its own unit's variable
static int own_global(int n) { return add(n); }

// stays: each copy has its own static local
static int own_static_local(void) { return ticket(); }

// stays: the addresses tell the copies apart
static Function addressed(void) { return negated; }

void print_other(void) {
    printf("%d %d %d\n", same_body(2), calls_a_merged_copy(2), other_body(2));
    printf("%d %d %d\n", own_global(2), own_static_local(), addressed() == first_negated());
}
