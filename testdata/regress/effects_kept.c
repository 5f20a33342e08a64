/* Empty asm statements, assumptions and volatile accesses keep their effects. */
#include <stdio.h>
#include <stdlib.h>

/* An empty asm leaves a read-write operand alone, and copies an input to the output it is tied to. */
static void asm_tied_integer(void) {
    int x = 3, y;
    __asm__ volatile("" : "+r"(x));
    __asm__("" : "=r"(y) : "0"(x + 1));
    printf("%d %d\n", x, y);
}

/* A tied pointer arrives in an output of pointer type. */
static void asm_tied_pointer(void) {
    char text[4] = "abc", *p = text, *rest;
    __asm__("" : "=r"(rest) : "0"(p + 1));
    puts(rest);
}

/* A tied pointer arrives in an output of integer type as its address. */
static void asm_pointer_as_integer(void) {
    char text[4] = "abc", *p = text;
    unsigned long address;
    __asm__("" : "=r"(address) : "0"(p));
    puts((char *)address);
}

/* All inputs are read before any output is written. */
static void asm_swap(void) {
    int i = 5, j = 6;
    __asm__("" : "=r"(i), "=r"(j) : "0"(j), "1"(i));
    printf("%d %d\n", i, j);
}

/* A memory barrier leaves its operands as they were. */
struct labelled {
    int number;
    char *label;
};
static void asm_barrier(void) {
    struct labelled s = {1, "z"};
    __asm__ volatile("" : : "r"(&s), "m"(s) : "memory");
    printf("%d %s\n", s.number, s.label);
}

/* The condition that guards an unreachable operand is evaluated once. */
static void assumption_as_expression(void) {
    int calls = atoi("0");
    (++calls > 0) ? (void)0 : __builtin_unreachable();
    printf("%d\n", calls);
}

/* So is the condition that guards an unreachable statement. */
static int tickets;
static int take_ticket(void) {
    return ++tickets;
}
static void assumption_as_statement(void) {
    if (!take_ticket())
        __builtin_unreachable();
    printf("%d\n", tickets);
}

/* A volatile bit-field wraps at its width, and an update leaves its neighbours alone. */
struct device {
    volatile unsigned ready : 1;
    volatile unsigned mode : 3;
    volatile int level : 5;
};
static void volatile_bit_fields(void) {
    struct device device = {0, 6, -3};
    device.ready = 1;
    device.mode += 3;
    int before = device.level--;
    int stored = device.mode = device.mode + 9;
    printf("%d %d %d %d %d\n", device.ready, device.mode, device.level, before, stored);
}

/* The same holds for plain bit-fields reached through a pointer to a volatile struct. */
struct status {
    unsigned low : 4, high : 4;
};
static void bit_fields_of_volatile_struct(void) {
    struct status status = {15, 2};
    volatile struct status *p = &status;
    p->low++;
    p->high |= 8;
    printf("%d %d\n", p->low, p->high);
}

/* A volatile pointer can be stepped either way, and each update has the usual value. */
static void volatile_pointer_updates(void) {
    int values[6] = {1, 2, 3, 4, 5, 6};
    int *volatile p = values;
    int first = *p++;
    int third = *++p;
    int sixth = *(p += 3);
    p -= 2;
    p--;
    printf("%d %d %d %d %d\n", first, third, sixth, *p, (int)(p - values));
}

/* Updating a volatile pointer member evaluates the expression that selects it once. */
struct port {
    char *volatile cursor;
};
static void volatile_pointer_member(void) {
    char first[4] = "abc", second[4] = "xyz";
    struct port ports[2] = {{first}, {second}};
    int i = 0;
    ports[i++].cursor += 2;
    *ports[i++].cursor++ = 'X';
    printf("%d %s %s %s\n", i, ports[0].cursor, ports[1].cursor, second);
}

int main(void) {
    asm_tied_integer();
    asm_tied_pointer();
    asm_pointer_as_integer();
    asm_swap();
    asm_barrier();
    assumption_as_expression();
    assumption_as_statement();
    volatile_bit_fields();
    bit_fields_of_volatile_struct();
    volatile_pointer_updates();
    volatile_pointer_member();
    return 0;
}
