#include "panels/particles/session/gallery.h"

#include "panels/particles/session/study.h"

#include <math.h>
#include <string.h>

#define QUIET_MS 350
#define FOCUS_TOLERANCE 0.15f /* Of its radius. */

typedef struct {
    GessoScene *scene;
    GessoParticleFrame *frame; /* Borrowed from the scene, as the look is. */
    GessoEmitterLook look;
} Portrait;

struct _GessoGallery {
    GObject parent;
    GessoWardrobe *wardrobe;
    GessoParticleSystem *system;
    GessoRehearsal rehearsal;
    double length;
    bool wanted, needs_study;
    guint quiet_timer;
    GCancellable *studying;
    GessoStudy *study;
    GessoBounds focus;
    GHashTable *portraits; /* By the text of the emitter's id. */
};

G_DEFINE_FINAL_TYPE(GessoGallery, gesso_gallery, G_TYPE_OBJECT)

static guint changed_signal;

static void free_portrait(gpointer data)
{
    Portrait *portrait = data;
    gesso_scene_unref(portrait->scene);
    g_free(portrait);
}

static bool batches_are_alike(const GessoParticleBatch *a, const GessoParticleBatch *b)
{
    return a->drawn_as == b->drawn_as && a->facing == b->facing && a->axis[0] == b->axis[0] &&
           a->axis[1] == b->axis[1] && a->axis[2] == b->axis[2] && a->aspect == b->aspect && a->stretch == b->stretch &&
           a->pivot[0] == b->pivot[0] && a->pivot[1] == b->pivot[1] && a->strip_length == b->strip_length &&
           a->mesh == b->mesh && a->columns == b->columns && a->rows == b->rows && a->blend == b->blend;
}

static bool frames_are_alike(const GessoParticleFrame *a, const GessoParticleFrame *b)
{
    bool alike = a->size == b->size && a->batch_count == b->batch_count && memcmp(a->records, b->records, a->size) == 0;
    for (size_t i = 0; alike && i < a->batch_count; i++)
        alike = batches_are_alike(&a->batches[i], &b->batches[i]);
    return alike;
}

/* An emitter that is switched off keeps the portrait that it had. Returns whether there is a new one. */
static bool paint(GessoGallery *gallery, size_t index)
{
    const GessoParticleSystem *system = gallery->study->system;
    const GessoEmitterInfo *emitter = gesso_particle_system_get_emitter(system, index);
    const GessoSitting *sitting = &gallery->study->sittings[index];
    const GessoEmitterLook look = gesso_wardrobe_get_look(gallery->wardrobe, emitter->id);
    const Portrait *old = g_hash_table_lookup(gallery->portraits, emitter->id.text);
    if (!sitting->frame || !look.material)
        return emitter->enabled && g_hash_table_remove(gallery->portraits, emitter->id.text);
    if (old && old->look.material == look.material && old->look.texture == look.texture &&
        frames_are_alike(old->frame, sitting->frame))
        return false;
    Portrait *portrait = g_new(Portrait, 1);
    *portrait = (Portrait){gesso_wardrobe_dress(gallery->wardrobe, system, sitting->frame), sitting->frame, look};
    portrait->scene->camera = gesso_camera_framing_particles(&sitting->bounds, gesso_particle_system_is_flat(system));
    portrait->scene->time = sitting->time;
    g_hash_table_insert(gallery->portraits, g_strdup(emitter->id.text), portrait);
    return true;
}

static gboolean is_of_no_emitter(gpointer id, gpointer portrait, gpointer system)
{
    for (size_t i = 0; i < gesso_particle_system_count_emitters(system); i++)
        if (g_str_equal(gesso_particle_system_get_emitter(system, i)->id.text, id))
            return FALSE;
    return TRUE;
}

static bool paint_all(GessoGallery *gallery)
{
    bool changed = false;
    g_hash_table_foreach_remove(gallery->portraits, is_of_no_emitter, gallery->study->system);
    for (size_t i = 0; i < gesso_particle_system_count_emitters(gallery->study->system); i++)
        changed |= paint(gallery, i);
    return changed;
}

static bool is_much_the_same(const GessoBounds *a, const GessoBounds *b)
{
    float most = 0;
    for (int axis = 0; axis < 3; axis++)
        most = fmaxf(most, fmaxf(fabsf(a->min[axis] - b->min[axis]), fabsf(a->max[axis] - b->max[axis])));
    return most <= FOCUS_TOLERANCE * a->radius;
}

static void study_if_due(GessoGallery *gallery);

static void on_studied(GObject *source, GAsyncResult *result, gpointer data)
{
    GessoStudy *study = gesso_study_finish(result);
    if (!study)
        return;
    GessoGallery *gallery = data;
    g_autoptr(GessoStudy) old = gallery->study;
    g_clear_object(&gallery->studying);
    gallery->study = study;
    const bool moved = !old || !is_much_the_same(&gallery->focus, &study->focus);
    if (moved)
        gallery->focus = study->focus;
    const bool painted = paint_all(gallery);
    study_if_due(gallery);
    if (moved || painted)
        g_signal_emit(gallery, changed_signal, 0);
}

static void study_if_due(GessoGallery *gallery)
{
    if (!gallery->needs_study || !gallery->wanted || gallery->quiet_timer || gallery->studying)
        return;
    gallery->needs_study = false;
    gallery->studying = g_cancellable_new();
    gesso_study_async(gallery->system, &gallery->rehearsal, gallery->length, gallery->studying, on_studied, gallery);
}

static void repaint(GessoGallery *gallery)
{
    if (gallery->study && paint_all(gallery))
        g_signal_emit(gallery, changed_signal, 0);
}

static void on_quiet(gpointer data)
{
    GessoGallery *gallery = data;
    gallery->quiet_timer = 0;
    if (gallery->needs_study)
        study_if_due(gallery);
    else
        repaint(gallery);
}

static void wait_for_quiet(GessoGallery *gallery)
{
    g_clear_handle_id(&gallery->quiet_timer, g_source_remove);
    gallery->quiet_timer = g_timeout_add_once(QUIET_MS, on_quiet, gallery);
}

static void on_looks_changed(GessoGallery *gallery)
{
    if (g_hash_table_size(gallery->portraits) > 0)
        wait_for_quiet(gallery);
    else if (!gesso_wardrobe_is_busy(gallery->wardrobe))
        repaint(gallery);
}

void gesso_gallery_set_subject(GessoGallery *gallery, GessoParticleSystem *system, const GessoRehearsal *rehearsal,
                               double length)
{
    g_autoptr(GessoParticleSystem) old = gallery->system;
    gallery->system = gesso_particle_system_ref(system);
    gallery->rehearsal = *rehearsal;
    gallery->length = length;
    gallery->needs_study = true;
    if (gallery->study)
        wait_for_quiet(gallery);
    study_if_due(gallery);
}

void gesso_gallery_set_wanted(GessoGallery *gallery, bool wanted)
{
    gallery->wanted = wanted;
    study_if_due(gallery);
}

const GessoBounds *gesso_gallery_get_focus(GessoGallery *gallery)
{
    return gallery->study ? &gallery->focus : NULL;
}

GessoScene *gesso_gallery_get_portrait(GessoGallery *gallery, GessoNodeId emitter)
{
    const Portrait *portrait = g_hash_table_lookup(gallery->portraits, emitter.text);
    return portrait ? portrait->scene : NULL;
}

static void finalize(GObject *object)
{
    GessoGallery *gallery = GESSO_GALLERY(object);
    g_clear_handle_id(&gallery->quiet_timer, g_source_remove);
    g_cancellable_cancel(gallery->studying);
    g_clear_object(&gallery->studying);
    g_hash_table_unref(gallery->portraits);
    g_clear_pointer(&gallery->study, gesso_study_free);
    g_clear_pointer(&gallery->system, gesso_particle_system_unref);
    g_object_unref(gallery->wardrobe);
    G_OBJECT_CLASS(gesso_gallery_parent_class)->finalize(object);
}

static void gesso_gallery_class_init(GessoGalleryClass *type)
{
    G_OBJECT_CLASS(type)->finalize = finalize;
    changed_signal =
        g_signal_new("changed", GESSO_TYPE_GALLERY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void gesso_gallery_init(GessoGallery *gallery)
{
    gallery->portraits = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_portrait);
}

GessoGallery *gesso_gallery_new(GessoWardrobe *wardrobe)
{
    GessoGallery *gallery = g_object_new(GESSO_TYPE_GALLERY, NULL);
    gallery->wardrobe = g_object_ref(wardrobe);
    g_signal_connect_object(wardrobe, "changed", G_CALLBACK(on_looks_changed), gallery, G_CONNECT_SWAPPED);
    return gallery;
}
