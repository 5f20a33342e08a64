/* A size that nothing bounds carries a library call from an array member through the pointers after it. */
#include <stdio.h>
#include <string.h>

struct message { int head[2]; char *text; int length; };
struct packet { char head[8]; char *text; int length; };
struct record { char head[8]; char *text; int length; };
struct label { int kind; char bytes[4]; };
struct widget { struct label label; char *text; int width; };
struct entry { char *text; char key[8]; };

static void copy(void *to, const void *from, size_t size) { memcpy(to, from, size); }

static void fill_label(struct label *label, int size) { memset(label->bytes, 1, size); }

static void fill_keys(struct entry *entry, int size) { memset(entry->key, 2, size); }

int main(int argc, char **argv) {
    char a[] = "xy", b[] = "xy", c[] = "xy", d[] = "xy", e[] = "xy";
    struct message sent = {{1, 2}, a, 3}, received = {0};
    copy(received.head, sent.head, argc * 20);
    printf("%c %d\n", received.text[argc], received.length);

    memmove(sent.head, received.head, argc * 6 * sizeof(int));
    printf("%d\n", sent.length);

    struct packet packet = {"p", b, 4}, twin = {0};
    memcpy(twin.head, packet.head, argc * 20);
    printf("%c %d ", twin.text[argc], twin.length);
    memset(twin.head + argc, 0, argc * 19);
    printf("%d %d\n", !twin.text, twin.length);

    struct record record = {"r", c, 5};
    char zeros[32] = {0};
    FILE *file = fmemopen(zeros, sizeof zeros, "r");
    printf("%c ", record.text[argc]);
    if (fread(record.head, 1, argc * 20, file) == 20) printf("%d\n", record.length);

    struct widget widget = {{1}, d, 6};
    printf("%c ", widget.text[argc]);
    fill_label(&widget.label, argc * 16);
    printf("%x\n", widget.width);

    struct entry entries[2] = {{e}, {e}};
    printf("%c ", entries[1].text[argc]);
    fill_keys(entries, argc * 17);
    printf("%d\n", entries[1].key[0]);
}
