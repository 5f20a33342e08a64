#include "../../support/driver.h"
#include "grammar.h"

static char *source;
static size_t size;

static void walk(const TSTree *tree) {
    TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(tree));
    for (int has_more = 1; has_more;) {
        TSNode node = ts_tree_cursor_current_node(&cursor);
        const char *field = ts_tree_cursor_current_field_name(&cursor);
        TSPoint start = ts_node_start_point(node);
        printf("%u:%u to byte %u: %s %s\n", start.row, start.column, ts_node_end_byte(node), ts_node_type(node),
               field ? field : "");
        if (!ts_tree_cursor_goto_first_child(&cursor))
            while (has_more && !ts_tree_cursor_goto_next_sibling(&cursor))
                has_more = ts_tree_cursor_goto_parent(&cursor);
    }
    ts_tree_cursor_delete(&cursor);
}

static void print_callees(const TSTree *tree) {
    const char *pattern = "(call_expression function: (identifier) @callee)";
    uint32_t offset;
    TSQueryError error;
    TSQuery *query = ts_query_new(tree_sitter_c(), pattern, strlen(pattern), &offset, &error);
    TSQueryCursor *cursor = ts_query_cursor_new();
    ts_query_cursor_exec(cursor, query, ts_tree_root_node(tree));
    for (TSQueryMatch match; ts_query_cursor_next_match(cursor, &match);) {
        TSNode node = match.captures[0].node;
        printf("%.*s\n", ts_node_end_byte(node) - ts_node_start_byte(node), source + ts_node_start_byte(node));
    }
    ts_query_cursor_delete(cursor);
    ts_query_delete(query);
}

static const char *read_piece(void *unused, uint32_t offset, TSPoint point, uint32_t *length) {
    *length = MIN(64, size - offset);
    return source + offset;
}

static bool is_past_half(TSParseState *state) {
    printf("at byte %u\n", state->current_byte_offset);
    return state->current_byte_offset > size / 2;
}

static void cancel_and_resume(TSParser *parser) {
    TSInput input = {.read = read_piece, .encoding = TSInputEncodingUTF8};
    CHECK(!ts_parser_parse_with_options(parser, NULL, input, (TSParseOptions){.progress_callback = is_past_half}));
    TSTree *tree = ts_parser_parse(parser, NULL, input);
    puts(ts_node_string(ts_tree_root_node(tree)));
    ts_tree_delete(tree);
}

int main(void) {
    source = load("driver.c", &size);
    TSParser *parser = ts_parser_new();
    CHECK(ts_parser_set_language(parser, tree_sitter_c()));
    TSTree *tree = ts_parser_parse_string(parser, NULL, source, size);
    section("walk");
    walk(tree);
    section("query");
    print_callees(tree);
    section("cancel");
    cancel_and_resume(parser);
}
