/* Parses standard input with cJSON, copies the tree, and prints it in both styles. */
#include <stdio.h>
#include <stdlib.h>

#include "cJSON.h"

static char *read_all(FILE *file)
{
    size_t length = 0, capacity = 4096, got;
    char *text = malloc(capacity);
    while ((got = fread(text + length, 1, capacity - length - 1, file)) > 0) {
        length += got;
        if (length + 1 == capacity)
            text = realloc(text, capacity *= 2);
    }
    text[length] = '\0';
    return text;
}

int main(void)
{
    char *text = read_all(stdin);
    cJSON *tree = cJSON_Parse(text);
    if (!tree)
        return 1;
    cJSON *copy = cJSON_Duplicate(tree, 1);
    char *indented = cJSON_Print(tree), *compact = cJSON_PrintUnformatted(copy);
    printf("%s\n%s\nequal: %d\n", indented, compact, cJSON_Compare(tree, copy, 1));
    cJSON_free(indented);
    cJSON_free(compact);
    cJSON_Delete(copy);
    cJSON_Delete(tree);
    free(text);
    return 0;
}
