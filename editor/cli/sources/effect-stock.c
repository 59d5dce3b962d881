#include "editor/cli/sources/effect-stock.h"

#include "editor/cli/guard.h"
#include "editor/cli/sources/subject.h"

struct GessoEffectStock {
    GessoDiagnostics *problems;
    GessoCompiler *compiler; /* Made at first need. */
    GHashTable *effects;     /* From a path, a format and defines to the effect, or to NULL. */
};

static void unref_effect(gpointer effect)
{
    if (effect)
        gesso_effect_unref(effect);
}

GessoEffectStock *gesso_effect_stock_new(GessoDiagnostics *problems)
{
    GessoEffectStock *stock = g_new(GessoEffectStock, 1);
    *stock = (GessoEffectStock){problems, NULL, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, unref_effect)};
    return stock;
}

void gesso_effect_stock_free(GessoEffectStock *stock)
{
    g_hash_table_unref(stock->effects);
    g_clear_pointer(&stock->compiler, gesso_compiler_free);
    g_free(stock);
}

GessoEffect *gesso_effect_stock_find(GessoEffectStock *stock, const char *path, const char *const *defines,
                                     GessoVertexFormat format)
{
    g_autofree char *switches = g_strjoinv(" ", (char **)defines);
    g_autofree char *key = g_strdup_printf("%s %u %s", path, format, switches);
    gpointer effect = NULL;
    if (g_hash_table_lookup_extended(stock->effects, key, NULL, &effect))
        return effect;
    if (!stock->compiler)
        stock->compiler = gesso_cli_compiler_new();
    const GessoCompileRequest request = {.path = path, .defines = defines, .format = format};
    gesso_guard_begin(&gesso_activity_compile, path);
    effect = gesso_compiler_compile(stock->compiler, &request, stock->problems);
    gesso_guard_end();
    g_hash_table_insert(stock->effects, g_steal_pointer(&key), effect);
    return effect;
}
