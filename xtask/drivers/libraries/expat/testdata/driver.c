#include <expat.h>

#include "../../support/driver.h"

enum { BOOKS = 200, PIECE = 333 };

static char document[BOOKS * 300];
static size_t size;

static void write_document(void) {
    size = sprintf(document, "<?xml version='1.0'?>\n<!DOCTYPE shelf [<!ENTITY press 'Stone &#38;amp; Sons'>]>\n<shelf>");
    for (int number = 0; number < BOOKS; number++) {
        char title[61] = "";
        fill_with_text(title, 10 + random_below(50));
        size += sprintf(document + size,
                        "<book id='%d' place='Z\xc3\xbcrich'><title>%s</title><by>&press;</by><![CDATA[<%d>]]></book>\n",
                        number, title, number);
    }
    size += sprintf(document + size, "</shelf>");
}

static void on_start(void *parser, const char *name, const char **attributes) {
    printf("line %lu: <%s", XML_GetCurrentLineNumber(parser), name);
    for (; *attributes; attributes += 2)
        printf(" %s=%s", attributes[0], attributes[1]);
    puts(">");
}

static void on_end(void *parser, const char *name) { printf("</%s>\n", name); }

static void on_text(void *parser, const char *text, int length) { printf("[%.*s]\n", length, text); }

static XML_Parser printing_parser(void) {
    XML_Parser parser = XML_ParserCreate(NULL);
    XML_SetUserData(parser, parser);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_text);
    return parser;
}

int main(void) {
    write_document();
    save("shelf.xml", document, size);

    section("events");
    XML_Parser parser = printing_parser();
    for (size_t done = 0; done < size; done += PIECE)
        CHECK(XML_Parse(parser, document + done, MIN(PIECE, size - done), done + PIECE >= size));
    XML_ParserFree(parser);

    section("buffer");
    parser = printing_parser();
    for (size_t done = 0; done < size; done += PIECE) {
        size_t length = MIN(PIECE, size - done);
        memcpy(XML_GetBuffer(parser, PIECE), document + done, length);
        CHECK(XML_ParseBuffer(parser, length, done + PIECE >= size));
    }
    XML_ParserFree(parser);

    section("malformed");
    parser = printing_parser();
    const char *malformed = "<a>\n<b>text</a>";
    CHECK(!XML_Parse(parser, malformed, strlen(malformed), 1));
    printf("%s at column %lu\n", XML_ErrorString(XML_GetErrorCode(parser)), XML_GetCurrentColumnNumber(parser));
    XML_ParserFree(parser);
}
