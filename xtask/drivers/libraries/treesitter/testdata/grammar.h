/* The grammar's crate comes without a header. */
#include <tree_sitter/api.h>

const TSLanguage *tree_sitter_c(void);
