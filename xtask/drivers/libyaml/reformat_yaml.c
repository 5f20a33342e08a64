/* Loads the document on standard input as a tree, and writes it out again. */
#include <yaml.h>

int main(void)
{
    yaml_parser_t parser;
    yaml_emitter_t emitter;
    yaml_document_t document;
    if (!yaml_parser_initialize(&parser) || !yaml_emitter_initialize(&emitter))
        return 1;
    yaml_parser_set_input_file(&parser, stdin);
    yaml_emitter_set_output_file(&emitter, stdout);
    if (!yaml_parser_load(&parser, &document) || !yaml_emitter_dump(&emitter, &document) ||
        !yaml_emitter_close(&emitter))
        return 1;
    yaml_parser_delete(&parser);
    yaml_emitter_delete(&emitter);
    return 0;
}
