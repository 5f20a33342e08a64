/* Splits text into words, counts them and sorts the counts. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_WORDS 64

typedef struct { char *word; int count; } Entry;

static Entry entries[MAX_WORDS];
static int entry_count;

static void add(const char *word)
{
    for (int i = 0; i < entry_count; i++) {
        if (strcmp(entries[i].word, word) == 0) {
            entries[i].count++;
            return;
        }
    }
    Entry *entry = &entries[entry_count++];
    entry->word = strdup(word);
    entry->count = 1;
}

static int by_count(const void *a, const void *b)
{
    const Entry *x = a, *y = b;
    return x->count != y->count ? y->count - x->count : strcmp(x->word, y->word);
}

static int by_word(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

int main(void)
{
    char text[] = "The tide comes in, the tide goes out; and in the end the sea stays.";
    for (char *p = text; *p; p++)
        *p = tolower((unsigned char)*p);
    for (char *word = strtok(text, " ,;."); word; word = strtok(NULL, " ,;."))
        add(word);
    qsort(entries, entry_count, sizeof(Entry), by_count);

    char **words = malloc(entry_count * sizeof *words);
    for (int i = 0; i < entry_count; i++) {
        printf("%2d %s\n", entries[i].count, entries[i].word);
        words[i] = entries[i].word;
    }
    qsort(words, entry_count, sizeof *words, by_word);
    printf("from %s to %s\n", words[0], words[entry_count - 1]);
    return 0;
}
