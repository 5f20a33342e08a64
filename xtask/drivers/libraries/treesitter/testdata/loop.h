#include <tree_sitter/api.h>

/* Walks a tree and adds up the lengths of its identifiers, again and again. */
long timed_loop(const TSTree *tree, int rounds);
