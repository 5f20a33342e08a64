#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct node { struct node *next; int value; };

// shows: \{ return new\(node\) \}|new\(node\) \w+\.Next\.Value = 1 \}

// fires
struct node *tested(void) {
    struct node *made = malloc(sizeof *made);
    if (made == NULL) return NULL;
    return made;
}

// fires
struct node *cleared(void) {
    struct node *made = malloc(sizeof *made);
    if (made) memset(made, 0, sizeof *made);
    return made;
}

// fires
void in_member(struct node *list) {
    list->next = malloc(sizeof *list);
    if (!list->next) exit(1);
    list->next->value = 1;
}

// stays: another pointer is tested
struct node *other_test(struct node *other) {
    struct node *made = malloc(sizeof *made);
    if (other == NULL) return NULL;
    return made;
}

// stays: the store changes what the path leads to
void through_cycle(struct node *list) {
    list->next->next = calloc(1, sizeof *list);
    if (!list->next->next) puts("the cycle is cut");
}

struct node *entered(int fails) {
    struct node *made = NULL;
    if (fails) goto failed;
    made = malloc(sizeof *made);
    if (!made) {
    failed:
        puts("failed");
    }
    return made;
}

int main(void) {
    struct node *list = tested();
    in_member(list);
    printf("%d %d %d\n", list->next->value, cleared()->value, !other_test(NULL));
    list->next = list;
    through_cycle(list);
    printf("%d\n", !entered(1));
}
