#include <jansson.h>

#include "../../support/driver.h"

static void print_tree(json_t *value) {
    switch (json_typeof(value)) {
    case JSON_OBJECT:
        for (void *member = json_object_iter(value); member; member = json_object_iter_next(value, member)) {
            printf("%s: ", json_object_iter_key(member));
            print_tree(json_object_iter_value(member));
        }
        break;
    case JSON_ARRAY:
        printf("%zu elements\n", json_array_size(value));
        for (size_t index = 0; index < json_array_size(value); index++)
            print_tree(json_array_get(value, index));
        break;
    case JSON_STRING:
        puts(json_string_value(value));
        break;
    case JSON_INTEGER:
        printf("%lld\n", json_integer_value(value));
        break;
    case JSON_REAL:
        printf("%.3f\n", json_real_value(value));
        break;
    default:
        printf("type %d\n", json_typeof(value));
    }
}

static void print_json(json_t *value, size_t flags) {
    char *text = json_dumps(value, flags);
    puts(text);
    free(text);
}

static int print_piece(const char *piece, size_t size, void *unused) {
    printf("[%.*s]\n", (int)size, piece);
    return 0;
}

static void build(void) {
    json_t *root = json_object(), *list = json_array(), *shared = json_string("shared");
    json_object_set_new(root, "list", list);
    json_object_set(root, "also", shared);
    json_array_append(list, shared);
    json_array_append_new(list, json_pack("{s:i, s:[s,f]}", "count", 3, "pair", "half", 0.5));
    json_string_set(shared, "changed");
    printf("%zu references, same handle: %s\n", shared->refcount,
           json_array_get(list, 0) == json_object_get(root, "also") ? "true" : "false");
    json_decref(shared);
    print_json(root, JSON_COMPACT);
    int count;
    CHECK(json_unpack(json_array_get(list, 1), "{s:i}", "count", &count) == 0);
    printf("count %d\n", count);
    json_dump_callback(list, print_piece, NULL, 0);
    json_decref(root);
}

int main(void) {
    size_t size;
    json_error_t error;
    json_t *order = json_loads(load("order.json", &size), 0, &error);
    CHECK(order);
    section("walk");
    print_tree(order);
    print_json(order, JSON_INDENT(2) | JSON_SORT_KEYS | JSON_ENSURE_ASCII);
    section("build");
    build();
    section("malformed");
    CHECK(!json_loads("[1,\n 2,, 3]", 0, &error));
    printf("%d:%d: %s\n", error.line, error.column, error.text);
}
