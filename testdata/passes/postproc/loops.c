#include <ctype.h>
#include <setjmp.h>
#include <stdio.h>

static int count, *kept;
static int next(void) { return ++count; }

// shows: ; i, j = [^{]*\{

// fires
static int two_steps(int i, int j) {
    for (; i < j; i++, j--) count++;
    return i * 10 + j;
}

// stays: the second step reads the first
static int dependent(int i, int j) {
    for (; i < 4; i++, j += i) count++;
    return j;
}

// stays: a step sets a local whose address is kept
static int addressed(int i, int j) {
    kept = &i;
    for (; i < 4; i++, j += *kept) count++;
    return j;
}

// stays: one step loads what another's call may write
static int load_and_call(int i, int j) {
    for (; j < 40; i = count, j = next()) {}
    return i;
}

static jmp_buf back;

// stays: `longjmp` may leave the second step after the first
static int beside_setjmp(int i, int j) {
    if (setjmp(back)) return -1;
    for (; i < 2; i++, j = toupper(j)) count++;
    return j;
}

// stays: there are more than four steps
static int five_steps(int i, int j, int k, int l, int m) {
    for (; i < 2; i++, j++, k++, l++, m++) count++;
    return j + k + l + m;
}

// shows: if i != 1 \{ count

// fires
static int nested(int i, int j) {
    for (; i < 4; i++, j += i) {
        if (i == 1) continue;
        count += j;
    }
    return j;
}

// stays: the header holds the step, so `continue` is legal
static int plain_continue(int i, int j) {
    for (; i < 4; i++) {
        if (i == 1) continue;
        count += j;
    }
    return j;
}

// stays: a jump goes to a label after the test
static int labelled(int i, int j) {
    for (; i < 4; i++, j += i) {
        if (i == 1) continue;
        count++;
    again:
        if (++j % 3) goto again;
    }
    return j;
}

// stays: a jump goes back to before the test
static int label_before(int i, int j) {
    for (; i < 4; i++, j += i) {
        if (j) { again: count++; }
        if (i == 1) continue;
        count += j;
        if (++j % 3) goto again;
    }
    return j;
}

// stays: more than three tests would nest too deeply
static int four_tests(int i, int j) {
    for (; i < 6; i++, j += i) {
        if (i == 1) continue;
        count++;
        if (i == 2) continue;
        if (i == 3) continue;
        if (i == 4) continue;
        count += j;
    }
    return j;
}

// shows: ^[^{]*\{ (count|if)

// fires
static void once(int n) {
    do { count += n; } while (0);
}

// stays: a `break` leaves it
static void once_with_break(int n) {
    do { if (n) break; count++; } while (0);
}

// stays: a `continue` leaves it
static void once_with_continue(int n) {
    do { if (n) continue; count++; } while (0);
}

int main(void) {
    printf("%d %d %d\n", two_steps(0, 5), dependent(0, 0), addressed(0, 0));
    printf("%d\n", load_and_call(0, 0));
    printf("%d %d %d %d\n", five_steps(0, 1, 2, 3, 4), nested(0, 0), plain_continue(0, 2), labelled(0, 0));
    once(2), once_with_break(1), once_with_continue(1);
    printf("%d\n", count);
    printf("%c %d %d\n", beside_setjmp(0, 'a'), label_before(0, 0), four_tests(0, 0));
    return 0;
}
