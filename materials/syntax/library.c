/* The stock includes gain locals and members with each release, and no macro or type of an effect's may clash with
 * them. */
#include "materials/syntax/preprocessor.h"
#include "resources/core/paths.h"

#include <string.h>

/* Those in model/ are parts of the effects beside them, which fill them in with macros. */
bool library_has_file(const char *path)
{
    g_autofree char *effects = gesso_path_in_stock("effects");
    const char *name = gesso_path_below(path, effects);
    return name && gesso_path_has_suffix(name, ".fxh") && !gesso_path_below(name, "model");
}

static bool is_own_name(const char *name)
{
    return g_ascii_strncasecmp(name, "gesso", sizeof "gesso" - 1) == 0 || g_str_has_prefix(name, "HAS_");
}

/* After "#define Colour Color" an effect asks for pixel.Color, so the struct has to follow. */
static bool renames_member(const Macro *macro)
{
    /* Of GessoVertex, GessoPixel and GessoSurface. */
    static const char *const members[] = {"Position", "WorldPosition", "Normal",    "Tangent", "UV",      "UV2",
                                          "Colour",   "Joints",        "Weights",   "Life",    "Random",  "Size",
                                          "Centre",   "Velocity",      "Custom",    "NextUV",  "WholeUV", "FrameBlend",
                                          "Metallic", "Roughness",     "Occlusion", NULL};
    return !macro->function_like && macro->body.count == 1 && macro->body.at->kind == LEXEME_NAME &&
           text_is_among(macro->name, members);
}

bool library_lets_replace(const Macros *macros, const char *name)
{
    const Macro *macro = g_hash_table_lookup(macros->table, name);
    return is_own_name(name) || (macro && renames_member(macro));
}

/* Adds the name that a struct or a typedef at `at` declares. */
static void note_type(GHashTable *types, const GessoToken *at)
{
    if (g_str_equal(at->text, "struct")) {
        g_hash_table_add(types, (gpointer)at[1].text);
    } else if (g_str_equal(at->text, "typedef")) {
        while (at[1].kind != GESSO_TOKEN_END && !strchr(";[,{", at[1].text[0]))
            at++;
        g_hash_table_add(types, (gpointer)at->text);
    }
}

/* The library's members begin with capitals. */
static bool may_be_local(const GessoToken *token)
{
    return g_ascii_islower(token->text[0]) && !g_str_equal(token[-1].text, ".") && !g_str_equal(token[1].text, "(");
}

void library_avoid_types(Job *job)
{
    g_autoptr(GHashTable) types = g_hash_table_new(NULL, NULL);
    const char *file = NULL;
    bool in_library = false;
    for (GessoToken *token = (GessoToken *)job->syntax->tokens->data; token->kind != GESSO_TOKEN_END; token++) {
        if (token->kind != GESSO_TOKEN_NAME)
            continue;
        if (token->place.file != file) {
            file = token->place.file;
            in_library = file && library_has_file(file);
        }
        if (!in_library)
            note_type(types, token);
        else if (g_hash_table_contains(types, token->text) && may_be_local(token))
            token->text = job_print(job, "gesso_%s", token->text);
    }
}
