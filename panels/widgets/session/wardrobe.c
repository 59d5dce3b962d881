#include "panels/widgets/session/wardrobe.h"

#include "panels/widgets/session/session.h"
#include "resources/core/paths.h"

typedef struct {
    GessoNodeId emitter;
    const GessoEmitterInfo *info;
    GessoSession *session; /* Shared by the emitters that name the same file. */
    GessoAsset *texture;   /* May be NULL. */
    GessoEmitterLook look; /* Owned. */
} Outfit;

struct _GessoWardrobe {
    GObject parent;
    const GessoServices *services;
    GessoParticleSystem *system;
    GArray *outfits;
    GHashTable *sessions;   /* By path. */
    GessoSession *stand_in; /* The stock sprite, once a material has failed. */
    bool wanted, quiet;
};

G_DEFINE_FINAL_TYPE(GessoWardrobe, gesso_wardrobe, G_TYPE_OBJECT)

static guint changed_signal;

static void on_part_changed(GessoWardrobe *wardrobe);

static Outfit *get_outfit(GArray *outfits, guint index)
{
    return &g_array_index(outfits, Outfit, index);
}

static Outfit *find_outfit(GArray *outfits, GessoNodeId emitter)
{
    for (guint i = 0; i < outfits->len; i++)
        if (gesso_node_id_equal(get_outfit(outfits, i)->emitter, emitter))
            return get_outfit(outfits, i);
    return NULL;
}

static void wear(Outfit *outfit, GessoEmitterLook look)
{
    GessoEmitterLook old = outfit->look;
    outfit->look.material = look.material ? gesso_material_ref(look.material) : NULL;
    outfit->look.texture = look.texture ? gesso_image_ref(look.texture) : NULL;
    g_clear_pointer(&old.material, gesso_material_unref);
    g_clear_pointer(&old.texture, gesso_image_unref);
}

static void clear_outfit(gpointer data)
{
    Outfit *outfit = data;
    wear(outfit, (GessoEmitterLook){0});
    g_clear_pointer(&outfit->texture, gesso_asset_unref);
}

static GArray *new_outfits(void)
{
    GArray *outfits = g_array_new(FALSE, FALSE, sizeof(Outfit));
    g_array_set_clear_func(outfits, clear_outfit);
    return outfits;
}

static GHashTable *new_sessions(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
}

static GessoSession *new_session(GessoWardrobe *wardrobe, const char *path)
{
    GessoSession *session = gesso_session_new(wardrobe->services);
    gesso_session_set_vertex_format(session, GESSO_PARTICLE_FORMAT);
    gesso_effect_build_set_wanted(gesso_session_get_build(session), wardrobe->wanted);
    gesso_session_set_file(session, path);
    g_signal_connect_object(session, "changed", G_CALLBACK(on_part_changed), wardrobe, G_CONNECT_SWAPPED);
    return session;
}

static GessoMaterial *choose_material(GessoWardrobe *wardrobe, const Outfit *outfit)
{
    GessoMaterial *own = gesso_session_get_drawable(outfit->session);
    if (own || !gesso_session_is_broken(outfit->session))
        return own;
    if (!wardrobe->stand_in) {
        g_autofree char *sprite = gesso_path_in_stock("effects/sprite.fx");
        wardrobe->stand_in = new_session(wardrobe, sprite);
    }
    return gesso_session_get_drawable(wardrobe->stand_in);
}

static bool is_first_load(const GessoAsset *texture)
{
    return texture && !texture->image && !texture->failure;
}

static void update_looks(GessoWardrobe *wardrobe)
{
    for (guint i = 0; i < wardrobe->outfits->len; i++) {
        Outfit *outfit = get_outfit(wardrobe->outfits, i);
        GessoMaterial *material = choose_material(wardrobe, outfit);
        if (material && !is_first_load(outfit->texture))
            wear(outfit, (GessoEmitterLook){material, outfit->texture ? outfit->texture->image : NULL});
    }
}

static void on_part_changed(GessoWardrobe *wardrobe)
{
    update_looks(wardrobe);
    if (!wardrobe->quiet)
        g_signal_emit(wardrobe, changed_signal, 0);
}

static void on_asset_changed(GessoWardrobe *wardrobe, const char *path)
{
    for (guint i = 0; i < wardrobe->outfits->len; i++) {
        if (g_strcmp0(get_outfit(wardrobe->outfits, i)->info->texture, path) == 0) {
            on_part_changed(wardrobe);
            return;
        }
    }
}

static GessoSession *share_session(GessoWardrobe *wardrobe, GHashTable *former, const char *path)
{
    GessoSession *session = g_hash_table_lookup(wardrobe->sessions, path);
    if (session)
        return session;
    session = g_hash_table_lookup(former, path);
    session = session ? g_object_ref(session) : new_session(wardrobe, path);
    g_hash_table_insert(wardrobe->sessions, g_strdup(path), session);
    return session;
}

void gesso_wardrobe_set_system(GessoWardrobe *wardrobe, GessoParticleSystem *system)
{
    g_autoptr(GessoParticleSystem) former_system = wardrobe->system;
    g_autoptr(GHashTable) former_sessions = wardrobe->sessions;
    g_autoptr(GArray) former_outfits = wardrobe->outfits;
    wardrobe->system = gesso_particle_system_ref(system);
    wardrobe->sessions = new_sessions();
    wardrobe->outfits = new_outfits();
    for (size_t i = 0; i < gesso_particle_system_count_emitters(system); i++) {
        const GessoEmitterInfo *info = gesso_particle_system_get_emitter(system, i);
        Outfit outfit = {info->id, info, .session = share_session(wardrobe, former_sessions, info->material)};
        if (info->texture)
            outfit.texture = gesso_assets_open(wardrobe->services->assets, GESSO_ASSET_IMAGE, info->texture);
        const Outfit *before = find_outfit(former_outfits, info->id);
        if (before)
            wear(&outfit, before->look);
        g_array_append_val(wardrobe->outfits, outfit);
    }
    update_looks(wardrobe);
}

void gesso_wardrobe_set_wanted(GessoWardrobe *wardrobe, bool wanted)
{
    wardrobe->wanted = wanted;
    wardrobe->quiet = true;
    for (guint i = 0; i < wardrobe->outfits->len; i++)
        gesso_effect_build_set_wanted(gesso_session_get_build(get_outfit(wardrobe->outfits, i)->session), wanted);
    if (wardrobe->stand_in)
        gesso_effect_build_set_wanted(gesso_session_get_build(wardrobe->stand_in), wanted);
    wardrobe->quiet = false;
}

GessoEmitterLook gesso_wardrobe_get_look(GessoWardrobe *wardrobe, GessoNodeId emitter)
{
    const Outfit *outfit = find_outfit(wardrobe->outfits, emitter);
    return outfit ? outfit->look : (GessoEmitterLook){0};
}

GessoScene *gesso_wardrobe_dress(GessoWardrobe *wardrobe, const GessoParticleSystem *system, GessoParticleFrame *frame)
{
    const size_t count = gesso_particle_system_count_emitters(system);
    GessoEmitterLook looks[GESSO_MAX_EMITTERS];
    for (size_t i = 0; i < count; i++)
        looks[i] = gesso_wardrobe_get_look(wardrobe, gesso_particle_system_get_emitter(system, i)->id);
    GessoScene *scene = gesso_scene_new();
    gesso_scene_add_particles(scene, frame, looks, count);
    return scene;
}

static void add_material_problems(const Outfit *outfit, GessoDiagnostics *problems)
{
    const GessoEmitterInfo *info = outfit->info;
    g_autofree char *name = g_filename_display_basename(info->material);
    const bool is_broken = gesso_session_is_broken(outfit->session);
    const bool is_missing = is_broken && !gesso_file_exists(NULL, info->material);
    const char *drawn = gesso_session_get_drawable(outfit->session) ? "its last good version" : "the stock sprite";
    if (is_broken)
        gesso_diagnostics_error(problems, info->place, "emitter '%s': the material '%s' %s, so %s is drawn", info->name,
                                name, is_missing ? "does not exist" : "has errors", drawn);
    if (!is_missing)
        gesso_diagnostics_append(problems, gesso_session_get_problems(outfit->session));
}

static void add_texture_problems(const Outfit *outfit, GessoDiagnostics *problems)
{
    const GessoEmitterInfo *info = outfit->info;
    if (!outfit->texture || !outfit->texture->failure)
        return;
    g_autofree char *name = g_filename_display_basename(info->texture);
    if (gesso_file_exists(NULL, info->texture))
        gesso_diagnostics_error(problems, info->place, "emitter '%s': the texture '%s' cannot be read: %s", info->name,
                                name, outfit->texture->failure);
    else
        gesso_diagnostics_error(problems, info->place, "emitter '%s': the texture '%s' does not exist; choose another",
                                info->name, name);
}

void gesso_wardrobe_add_problems(GessoWardrobe *wardrobe, GessoDiagnostics *problems)
{
    for (guint i = 0; i < wardrobe->outfits->len; i++) {
        add_material_problems(get_outfit(wardrobe->outfits, i), problems);
        add_texture_problems(get_outfit(wardrobe->outfits, i), problems);
    }
}

bool gesso_wardrobe_is_busy(GessoWardrobe *wardrobe)
{
    for (guint i = 0; i < wardrobe->outfits->len; i++) {
        const Outfit *outfit = get_outfit(wardrobe->outfits, i);
        if (gesso_session_is_busy(outfit->session) || (outfit->texture && outfit->texture->loading))
            return true;
    }
    return wardrobe->stand_in && gesso_session_is_busy(wardrobe->stand_in);
}

static void finalize(GObject *object)
{
    GessoWardrobe *wardrobe = GESSO_WARDROBE(object);
    g_array_unref(wardrobe->outfits);
    g_hash_table_unref(wardrobe->sessions);
    g_clear_object(&wardrobe->stand_in);
    g_clear_pointer(&wardrobe->system, gesso_particle_system_unref);
    G_OBJECT_CLASS(gesso_wardrobe_parent_class)->finalize(object);
}

static void gesso_wardrobe_class_init(GessoWardrobeClass *type)
{
    G_OBJECT_CLASS(type)->finalize = finalize;
    changed_signal =
        g_signal_new("changed", GESSO_TYPE_WARDROBE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void gesso_wardrobe_init(GessoWardrobe *wardrobe)
{
    wardrobe->outfits = new_outfits();
    wardrobe->sessions = new_sessions();
}

GessoWardrobe *gesso_wardrobe_new(const GessoServices *services)
{
    GessoWardrobe *wardrobe = g_object_new(GESSO_TYPE_WARDROBE, NULL);
    wardrobe->services = services;
    g_signal_connect_object(services->assets, "changed", G_CALLBACK(on_asset_changed), wardrobe, G_CONNECT_SWAPPED);
    return wardrobe;
}
