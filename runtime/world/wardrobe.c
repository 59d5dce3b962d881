#include "runtime/world/wardrobe.h"

typedef struct {
    GessoScenerySupplier library;
    GessoScenery *scenery;
    GHashTable *asked; /* The paths that the scenery has asked for. A change to any other costs it nothing. */
} Wardrobe;

static const GessoScenerySupplier *note(Wardrobe *wardrobe, const char *path)
{
    if (!g_hash_table_contains(wardrobe->asked, path))
        g_hash_table_add(wardrobe->asked, g_strdup(path));
    return &wardrobe->library;
}

static GessoEffect *find_effect(const char *path, const char *const *defines, GessoVertexFormat format, void *data)
{
    const GessoScenerySupplier *library = note(data, path);
    return library->find_effect(path, defines, format, library->data);
}

static GessoMaterial *find_material(const char *path, void *data)
{
    const GessoScenerySupplier *library = note(data, path);
    return library->find_material(path, library->data);
}

static GessoArtState find_art(const char *path, GessoArt *art, void *data)
{
    const GessoScenerySupplier *library = note(data, path);
    return library->find_art(path, art, library->data);
}

static GessoEnvironment *find_environment(const char *path, void *data)
{
    const GessoScenerySupplier *library = &((Wardrobe *)data)->library;
    return library->find_environment(path, library->data);
}

/* The scenery keeps nothing of these. */
static GessoMaterial *find_post(const GessoEntity *post, void *data)
{
    const GessoScenerySupplier *library = &((Wardrobe *)data)->library;
    return library->find_post(post, library->data);
}

static struct GessoFont *find_font(const char *path, void *data)
{
    const GessoScenerySupplier *library = note(data, path);
    return library->find_font(path, library->data);
}

static GessoImage *find_image(const char *path, void *data)
{
    const GessoScenerySupplier *library = note(data, path);
    return library->find_image(path, library->data);
}

static gboolean is_in(gpointer path, gpointer value, gpointer paths)
{
    return g_hash_table_contains(paths, path);
}

static void follow(void *data, GHashTable *changed)
{
    Wardrobe *wardrobe = data;
    if (changed && !g_hash_table_find(changed, is_in, wardrobe->asked))
        return;
    gesso_scenery_forget_art(wardrobe->scenery);
    g_hash_table_remove_all(wardrobe->asked);
}

static void free_wardrobe(void *data)
{
    Wardrobe *wardrobe = data;
    gesso_scenery_free(wardrobe->scenery);
    g_hash_table_unref(wardrobe->asked);
    g_free(wardrobe);
}

GessoScenery *gesso_world_get_scenery(GessoWorld *world)
{
    GessoWorldPart *part = &world->parts[GESSO_PART_DRAWING];
    if (!part->data) {
        Wardrobe *wardrobe = g_new(Wardrobe, 1);
        wardrobe->library = gesso_library_get_supplier(world->library);
        wardrobe->asked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        /* The world runs the level's particles, so the scenery never asks for them. */
        wardrobe->scenery = gesso_scenery_new((GessoScenerySupplier){.find_effect = find_effect,
                                                                     .find_material = find_material,
                                                                     .find_art = find_art,
                                                                     .find_environment = find_environment,
                                                                     .find_post = find_post,
                                                                     .find_font = find_font,
                                                                     .find_image = find_image,
                                                                     .data = wardrobe});
        *part = (GessoWorldPart){.data = wardrobe, .follow = follow, .free = free_wardrobe};
    }
    return ((Wardrobe *)part->data)->scenery;
}

GessoOutfitter *gesso_world_get_outfitter(GessoWorld *world)
{
    return gesso_scenery_get_outfitter(gesso_world_get_scenery(world));
}
