/* Parses the C on standard input, queries it, and parses it again after each of several edits. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tree_sitter/api.h>

const TSLanguage *tree_sitter_c(void);

static const char QUERY[] =
    "(function_definition declarator: (_ declarator: (identifier) @function))"
    "(call_expression function: (identifier) @callee arguments: (_ . [(string_literal) (number_literal)] @first))"
    "((comment)+ @comment . (declaration))";

static char text[1 << 20];
static uint32_t length;

static TSPoint point_at(uint32_t offset) {
    TSPoint point = {0, 0};
    for (uint32_t i = 0; i < offset; i++) {
        point.row += text[i] == '\n';
        point.column = text[i] == '\n' ? 0 : point.column + 1;
    }
    return point;
}

static void print_tree(const TSTree *tree) {
    char *printed = ts_node_string(ts_tree_root_node(tree));
    puts(printed);
    free(printed);
}

static void print_captures(const TSTree *tree) {
    uint32_t offset, index, name_length;
    TSQueryError error;
    TSQuery *query = ts_query_new(tree_sitter_c(), QUERY, strlen(QUERY), &offset, &error);
    if (!query) {
        fprintf(stderr, "error %d in the query at %u\n", error, offset);
        exit(1);
    }
    TSQueryCursor *cursor = ts_query_cursor_new();
    ts_query_cursor_exec(cursor, query, ts_tree_root_node(tree));
    for (TSQueryMatch match; ts_query_cursor_next_capture(cursor, &match, &index);) {
        TSQueryCapture capture = match.captures[index];
        const char *name = ts_query_capture_name_for_id(query, capture.index, &name_length);
        printf("%.*s at %u in %s\n", (int)name_length, name, ts_node_start_byte(capture.node),
               ts_node_type(ts_node_parent(capture.node)));
    }
    ts_query_cursor_delete(cursor);
    ts_query_delete(query);
}

static TSTree *insert(TSParser *parser, TSTree *old, uint32_t at, const char *addition) {
    uint32_t added = strlen(addition), count;
    memmove(text + at + added, text + at, length - at);
    memcpy(text + at, addition, added);
    length += added;
    TSInputEdit edit = {at, at, at + added, point_at(at), point_at(at), point_at(at + added)};
    ts_tree_edit(old, &edit);
    TSTree *tree = ts_parser_parse_string(parser, old, text, length);
    TSRange *ranges = ts_tree_get_changed_ranges(old, tree, &count);
    for (uint32_t i = 0; i < count; i++) printf("changed %u to %u\n", ranges[i].start_byte, ranges[i].end_byte);
    free(ranges);
    ts_tree_delete(old);
    return tree;
}

int main(void) {
    static const char *const additions[] = {" x + ", "}", "/* note */", "(\"", "int y;", "#if\n", "else"};
    length = fread(text, 1, sizeof text / 2, stdin);
    TSParser *parser = ts_parser_new();
    if (!ts_parser_set_language(parser, tree_sitter_c())) return 1;
    TSTree *tree = ts_parser_parse_string(parser, NULL, text, length);
    print_tree(tree);
    print_captures(tree);
    for (int i = 0; i < 7; i++) tree = insert(parser, tree, length / 8 * (i + 1), additions[i]);
    print_tree(tree);
    ts_tree_delete(tree);
    ts_parser_delete(parser);
    return 0;
}
