#include "panels/widgets/session/effect-shelf.h"

#include "panels/widgets/session/effect-build.h"

struct _GessoEffectShelf {
    GObject parent;
    const GessoServices *services;
    GHashTable *builds; /* Of GessoEffectBuild, by a description of the variant. */
};

G_DEFINE_FINAL_TYPE(GessoEffectShelf, gesso_effect_shelf, G_TYPE_OBJECT)

static guint changed_signal;

static void on_build_changed(GessoEffectShelf *shelf)
{
    g_signal_emit(shelf, changed_signal, 0);
}

static GessoEffectBuild *find_build(GessoEffectShelf *shelf, const char *path, const char *const *defines,
                                    GessoVertexFormat format)
{
    g_autofree char *joined = g_strjoinv("\n", (char **)defines);
    g_autofree char *key = g_strdup_printf("%u\n%s\n%s", format, path, joined);
    GessoEffectBuild *build = g_hash_table_lookup(shelf->builds, key);
    if (build)
        return build;
    build = gesso_effect_build_new(shelf->services);
    gesso_effect_build_set_wanted(build, true);
    gesso_effect_build_set_variant(build, path, defines, format);
    g_signal_connect_object(build, "changed", G_CALLBACK(on_build_changed), shelf, G_CONNECT_SWAPPED);
    g_hash_table_insert(shelf->builds, g_steal_pointer(&key), build);
    return build;
}

GessoEffect *gesso_effect_shelf_find(GessoEffectShelf *shelf, const char *path, const char *const *defines,
                                     GessoVertexFormat format, bool *is_coming, GessoDiagnostics *problems)
{
    GessoEffectBuild *build = find_build(shelf, path, defines ? defines : (const char *const[]){NULL}, format);
    GessoEffect *effect = gesso_effect_build_get_effect(build);
    if (!effect && gesso_effect_build_get_state(build) != GESSO_BUILD_CURRENT)
        *is_coming = true;
    else if (!effect)
        gesso_diagnostics_append(problems, gesso_effect_build_get_problems(build));
    return effect;
}

static void finalize(GObject *object)
{
    g_hash_table_unref(GESSO_EFFECT_SHELF(object)->builds);
    G_OBJECT_CLASS(gesso_effect_shelf_parent_class)->finalize(object);
}

static void gesso_effect_shelf_class_init(GessoEffectShelfClass *type)
{
    G_OBJECT_CLASS(type)->finalize = finalize;
    changed_signal =
        g_signal_new("changed", GESSO_TYPE_EFFECT_SHELF, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void gesso_effect_shelf_init(GessoEffectShelf *shelf)
{
    shelf->builds = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
}

GessoEffectShelf *gesso_effect_shelf_open(const GessoServices *services)
{
    static GessoEffectShelf *only; /* Weak. */
    if (only)
        return g_object_ref(only);
    GessoEffectShelf *shelf = g_object_new(GESSO_TYPE_EFFECT_SHELF, NULL);
    shelf->services = services;
    g_set_weak_pointer(&only, shelf);
    return shelf;
}
