/* Renders the first glyphs of each font in several ways, and prints checksums of the metrics and pixels. */
#include <ft2build.h>
#include <stdio.h>
#include <stdlib.h>
#include FT_FREETYPE_H
#include FT_GLYPH_H
#include FT_STROKER_H

enum { GLYPHS = 160 };

static const FT_Int32 MODES[] = {
    FT_LOAD_DEFAULT, FT_LOAD_TARGET_MONO, FT_LOAD_TARGET_LCD, FT_LOAD_FORCE_AUTOHINT, FT_LOAD_NO_HINTING,
};

static unsigned long checksum;

static void mix(long value) { checksum = checksum * 1000003 + value; }

static void must(FT_Error error) {
    if (error) {
        fprintf(stderr, "FreeType error %d\n", error);
        exit(1);
    }
}

static void mix_bitmap(const FT_Bitmap *bitmap) {
    for (unsigned i = 0; i < bitmap->rows * abs(bitmap->pitch); i++) mix(bitmap->buffer[i]);
}

static void render(FT_Face face, FT_Int32 mode) {
    for (int index = 0; index < GLYPHS && index < face->num_glyphs; index++) {
        must(FT_Load_Glyph(face, index, mode | FT_LOAD_RENDER));
        mix(face->glyph->advance.x);
        mix(face->glyph->bitmap_top);
        mix_bitmap(&face->glyph->bitmap);
    }
    printf("mode %#x: %lx\n", (unsigned)mode, checksum);
}

static void stroke(FT_Library library, FT_Face face, const char *text) {
    FT_Stroker stroker;
    must(FT_Stroker_New(library, &stroker));
    FT_Stroker_Set(stroker, 80, FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND, 0);
    for (FT_UInt previous = 0; *text; text++) {
        FT_UInt index = FT_Get_Char_Index(face, *text);
        FT_Vector kerning;
        FT_Glyph glyph;
        char name[32];
        must(FT_Get_Kerning(face, previous, index, FT_KERNING_UNSCALED, &kerning));
        must(FT_Get_Glyph_Name(face, index, name, sizeof name));
        must(FT_Load_Glyph(face, index, FT_LOAD_NO_BITMAP));
        must(FT_Get_Glyph(face->glyph, &glyph));
        must(FT_Glyph_Stroke(&glyph, stroker, 1));
        must(FT_Glyph_To_Bitmap(&glyph, FT_RENDER_MODE_NORMAL, NULL, 1));
        mix_bitmap(&((FT_BitmapGlyph)glyph)->bitmap);
        printf("%s: kerning %ld, %lx\n", name, kerning.x, checksum);
        FT_Done_Glyph(glyph);
        previous = index;
    }
    FT_Stroker_Done(stroker);
}

int main(int argc, char **argv) {
    FT_Library library;
    must(FT_Init_FreeType(&library));
    for (int i = 1; i < argc; i++) {
        FT_Face face;
        must(FT_New_Face(library, argv[i], 0, &face));
        printf("%s %s, %ld glyphs\n", face->family_name, face->style_name, face->num_glyphs);
        for (int size = 13; size < 60; size *= 3) {
            must(FT_Set_Pixel_Sizes(face, 0, size));
            for (size_t mode = 0; mode < sizeof MODES / sizeof *MODES; mode++) render(face, MODES[mode]);
        }
        stroke(library, face, "AVg&");
        must(FT_Done_Face(face));
    }
    return FT_Done_FreeType(library);
}
