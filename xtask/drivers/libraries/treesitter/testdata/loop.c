#include <string.h>

#include "loop.h"

long timed_loop(const TSTree *tree, int rounds) {
    long sum = 0;
    while (rounds--) {
        TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(tree));
        for (bool has_more = true; has_more;) {
            TSNode node = ts_tree_cursor_current_node(&cursor);
            if (!strcmp(ts_node_type(node), "identifier"))
                sum += ts_node_end_byte(node) - ts_node_start_byte(node);
            if (!ts_tree_cursor_goto_first_child(&cursor))
                while (has_more && !ts_tree_cursor_goto_next_sibling(&cursor))
                    has_more = ts_tree_cursor_goto_parent(&cursor);
        }
        ts_tree_cursor_delete(&cursor);
    }
    return sum;
}
