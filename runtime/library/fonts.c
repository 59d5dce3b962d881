/* Fonts, out of entries. */
#include "runtime/library/library-private.h"
#include "runtime/text/font.h"

static void *decode_font(GBytes *bytes, const char *path, GessoDiagnostics *problems)
{
    return gesso_font_decode(bytes, path, problems);
}

static void *make_font(void *library, const char *path, const char *variant)
{
    return gesso_library_decode(library, GESSO_ENTRY_FONT, path, variant, decode_font);
}

GessoFont *gesso_library_find_font(GessoLibrary *library, const char *path)
{
    static const GessoMaker fonts = {make_font, (GDestroyNotify)gesso_font_unref};
    return gesso_memo_find(library->memo, &fonts, path, "");
}
