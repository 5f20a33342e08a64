#include <jansson.h>
#include <string.h>

#include "loop.h"

long timed_loop(const char *text, int rounds) {
    long sum = 0;
    while (rounds--) {
        json_t *order = json_loads(text, 0, NULL), *reply = json_object();
        json_t *lines = json_object_get(order, "lines");
        for (size_t index = 0; index < json_array_size(lines); index++) {
            json_t *line = json_array_get(lines, index);
            json_int_t count = json_integer_value(json_object_get(line, "count"));
            json_object_set_new(reply, json_string_value(json_object_get(line, "item")), json_integer(count));
        }
        char *printed = json_dumps(reply, JSON_COMPACT);
        sum += strlen(printed);
        free(printed);
        json_decref(reply);
        json_decref(order);
    }
    return sum;
}
