/* Takes each line of standard input through the parser and what is built on it. */
#include <pg_query.h>
#include <stdio.h>
#include <string.h>

static void show(const char *label, const char *result, const PgQueryError *error) {
    if (error)
        printf("%s: %s at %d\n", label, error->message, error->cursorpos);
    else
        printf("%s: %s\n", label, result);
}

static void examine(const char *sql) {
    PgQueryParseResult parsed = pg_query_parse(sql);
    show("tree", parsed.parse_tree, parsed.error);
    pg_query_free_parse_result(parsed);

    PgQueryNormalizeResult normalized = pg_query_normalize(sql);
    show("normalized", normalized.normalized_query, normalized.error);
    pg_query_free_normalize_result(normalized);

    PgQueryFingerprintResult fingerprint = pg_query_fingerprint(sql);
    show("fingerprint", fingerprint.fingerprint_str, fingerprint.error);
    pg_query_free_fingerprint_result(fingerprint);

    PgQueryProtobufParseResult encoded = pg_query_parse_protobuf(sql);
    if (!encoded.error) {
        PgQueryDeparseResult deparsed = pg_query_deparse_protobuf(encoded.parse_tree);
        show("deparsed", deparsed.query, deparsed.error);
        pg_query_free_deparse_result(deparsed);
    }
    pg_query_free_protobuf_parse_result(encoded);

    if (strstr(sql, "plpgsql")) {
        PgQueryPlpgsqlParseResult functions = pg_query_parse_plpgsql(sql);
        show("functions", functions.plpgsql_funcs, functions.error);
        pg_query_free_plpgsql_parse_result(functions);
    }
}

int main(void) {
    char line[4096];
    while (fgets(line, sizeof line, stdin)) examine(line);
    pg_query_exit();
    return 0;
}
