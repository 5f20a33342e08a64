#include <cJSON.h>
#include <string.h>

#include "loop.h"

long timed_loop(const char *text, int rounds) {
    long sum = 0;
    while (rounds--) {
        cJSON *root = cJSON_Parse(text);
        sum += strlen(cJSON_GetStringValue(cJSON_GetObjectItem(root, "name")));
        cJSON_AddStringToObject(root, "state", "seen");
        char *printed = cJSON_PrintUnformatted(root);
        sum += strlen(printed);
        cJSON_free(printed);
        cJSON_Delete(root);
    }
    return sum;
}
