/* What a call of free, or of its wrapper, may be given; and a sum whose place the statement before it moves. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct node { double sum; struct node *next; };
struct buffer { char *text; };
struct tagged { char tag[8]; char *rest; int count; };

static struct buffer buffer;
static size_t freed;

static size_t counted(size_t size) { return freed += size, size; }
static void sized_free(void *block, size_t size) { free(block); }
static struct buffer current(void) { return buffer; }
static size_t tagged_size(void) { return sizeof(struct tagged); }
static int shown(int value) { return printf("%d ", value), value; }
static void *tagged_calloc(int tag, size_t count, size_t size) { return calloc(count, size); }

int main(int argc, char **argv) {
    buffer.text = strdup("abc");
    putchar(buffer.text[1]);
    sized_free(buffer.text, counted(strlen(buffer.text) + 1));
    buffer.text = strdup("def");
    free(current().text);

    struct node *head = calloc(1, sizeof *head), *tail = calloc(1, sizeof *tail);
    head->next = tail;
    sized_free(head, counted(head->next ? 10 : 100));
    int *numbers = tagged_calloc(shown(1), shown(3), sizeof *numbers);
    printf("%zu %d\n", freed, numbers[2]);

    char text[] = "abc";
    struct tagged tagged = {"ab", text, 9};
    putchar(tagged.rest[1]);
    memset(tagged.tag, 0, tagged_size());
    printf(" %d %d\n", tagged.count, !tagged.rest);

    struct node other = {7};
    tail->next = tail;
    *tail->next = other;
    for (int i = 0; i < argc - 1; i++) tail->next->sum += 1;
    printf("%g\n", tail->sum);
}
