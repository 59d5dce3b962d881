#include "runtime/models/repertoire.h"

#include "runtime/animation/retarget.h"

#include <math.h>
#include <string.h>

#define MOST_LISTED 6

typedef struct {
    const GessoActor *actor;
    const GessoModel *model;
    GessoModelLoader load;
    void *data;
    GHashTable *sources; /* From a path to its GessoModel, or to NULL. */
    GArray *clips;
    GessoDiagnostics *problems;
} Gatherer;

static void clear_clip(gpointer data)
{
    GessoActorClip *clip = data;
    g_free(clip->clip.name);
    g_free(clip->take);
    g_array_unref(clip->clip.tracks);
}

GessoClipMoment gesso_actor_clip_get_moment(const GessoActorClip *clip, double seconds)
{
    if (!clip)
        return (GessoClipMoment){0};
    const double length = clip->clip.seconds;
    const double time = seconds * clip->speed;
    const bool wraps = clip->loops && length > 0 && (time < 0 || (float)time > clip->clip.seconds);
    return (GessoClipMoment){&clip->clip, wraps ? time - length * floor(time / length) : time};
}

int gesso_repertoire_find(const GArray *clips, const char *name)
{
    for (guint i = 0; i < clips->len; i++)
        if (g_str_equal(gesso_repertoire_get(clips, i)->clip.name, name))
            return (int)i;
    return -1;
}

char *gesso_repertoire_suggest_name(const GessoModel *source, int take, const char *file)
{
    if (source->clips->len > 1)
        return g_strdup(gesso_model_get_clip(source, take)->name);
    g_autofree char *name = g_filename_display_basename(file);
    const char *at = strchr(name, '@'); /* As in "hero@run.fbx". */
    const char *start = at && at[1] && at[1] != '.' ? at + 1 : name;
    const char *dot = strrchr(start, '.');
    return g_strndup(start, dot && dot > start ? (size_t)(dot - start) : strlen(start));
}

static char *join_some(const GPtrArray *names)
{
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < MIN(names->len, MOST_LISTED); i++)
        g_string_append_printf(list, "%s%s", i > 0 ? ", " : "", (const char *)names->pdata[i]);
    if (names->len > MOST_LISTED)
        g_string_append_printf(list, " and %u more", names->len - MOST_LISTED);
    return g_string_free(list, FALSE);
}

static GessoPlace place_of(const Gatherer *gatherer, const GessoClipEntry *entry)
{
    return gesso_actor_get_place(gatherer->actor, entry->node);
}

static const GessoModel *get_source(Gatherer *gatherer, const GessoClipEntry *entry)
{
    if (!entry->file || g_strcmp0(entry->file, gatherer->actor->model) == 0)
        return gatherer->model;
    if (!g_hash_table_contains(gatherer->sources, entry->file))
        g_hash_table_insert(gatherer->sources, entry->file,
                            gatherer->load(entry->file, place_of(gatherer, entry), gatherer->problems, gatherer->data));
    return g_hash_table_lookup(gatherer->sources, entry->file);
}

static int find_take(const Gatherer *gatherer, const GessoClipEntry *entry, const GessoModel *source)
{
    const char *wanted = entry->take ? entry->take : entry->name;
    const int take = wanted ? gesso_model_find_clip(source, wanted) : -1;
    if (take >= 0 || (entry->file && !entry->take && source->clips->len > 0))
        return MAX(take, 0);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < source->clips->len; i++)
        g_ptr_array_add(names, gesso_model_get_clip(source, i)->name);
    g_autofree char *list = join_some(names);
    g_autofree char *file = entry->file ? g_filename_display_basename(entry->file) : g_strdup("the model");
    if (names->len > 0)
        gesso_diagnostics_warning(gatherer->problems, place_of(gatherer, entry), "%s has no clip \"%s\"; it has %s",
                                  file, wanted, list);
    else
        gesso_diagnostics_warning(gatherer->problems, place_of(gatherer, entry), "%s has no clips", file);
    return -1;
}

static GArray *fit_tracks(const Gatherer *gatherer, const GessoClipEntry *entry, const GessoModel *source,
                          const GessoClip *clip, const char *name)
{
    if (source == gatherer->model)
        return g_array_ref(clip->tracks);
    g_autoptr(GPtrArray) unmatched = g_ptr_array_new();
    GArray *tracks = gesso_clip_retarget(clip, source, gatherer->model, unmatched);
    g_autofree char *list = join_some(unmatched);
    if (unmatched->len > 0)
        gesso_diagnostics_warning(gatherer->problems, place_of(gatherer, entry),
                                  tracks->len > 0 ? "clip \"%s\" also moves bones that the model lacks: %s"
                                                  : "clip \"%s\" moves nothing, as the model has none of its bones: %s",
                                  name, list);
    return tracks;
}

static void add_entry(Gatherer *gatherer, int index)
{
    const GessoClipEntry *entry = &g_array_index(gatherer->actor->clips, GessoClipEntry, index);
    const GessoModel *source = get_source(gatherer, entry);
    const int take = source ? find_take(gatherer, entry, source) : -1;
    if (take < 0)
        return;
    const GessoClip *original = gesso_model_get_clip(source, take);
    const bool is_own = source == gatherer->model;
    char *name = entry->name ? g_strdup(entry->name)
                 : is_own    ? g_strdup(original->name)
                             : gesso_repertoire_suggest_name(source, take, entry->file);
    const GessoActorClip clip = {{name, original->seconds, fit_tracks(gatherer, entry, source, original, name)},
                                 g_strdup(original->name),
                                 entry->speed,
                                 entry->loops,
                                 index};
    /* The first entry for one of the model's clips takes its place, and a second is a copy. */
    if (is_own && gesso_repertoire_get(gatherer->clips, take)->entry < 0) {
        clear_clip(gesso_repertoire_get(gatherer->clips, take));
        *gesso_repertoire_get(gatherer->clips, take) = clip;
    } else {
        g_array_append_val(gatherer->clips, clip);
    }
}

/* An entry hides the model's clip of its name, which is how a better take replaces one. */
static void drop_namesakes(const Gatherer *gatherer)
{
    GArray *clips = gatherer->clips;
    g_autoptr(GHashTable) latest = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL); /* Entries, plus 1. */
    for (guint i = 0; i < clips->len; i++) {
        const GessoActorClip *clip = gesso_repertoire_get(clips, i);
        if (clip->entry >= GPOINTER_TO_INT(g_hash_table_lookup(latest, clip->clip.name)))
            g_hash_table_insert(latest, g_strdup(clip->clip.name), GINT_TO_POINTER(clip->entry + 1));
    }
    for (guint i = clips->len; i-- > 0;) {
        const GessoActorClip *clip = gesso_repertoire_get(clips, i);
        const int winner = GPOINTER_TO_INT(g_hash_table_lookup(latest, clip->clip.name)) - 1;
        if (winner == clip->entry)
            continue;
        if (clip->entry >= 0)
            gesso_diagnostics_warning(
                gatherer->problems, place_of(gatherer, &g_array_index(gatherer->actor->clips, GessoClipEntry, winner)),
                "there is a clip \"%s\" already; this later one is used", clip->clip.name);
        g_array_remove_index(clips, i);
    }
}

GArray *gesso_repertoire_new(const GessoActor *actor, const GessoModel *model, GessoModelLoader load, void *data,
                             GessoDiagnostics *problems)
{
    GArray *clips = g_array_new(FALSE, FALSE, sizeof(GessoActorClip));
    g_array_set_clear_func(clips, clear_clip);
    for (guint i = 0; i < model->clips->len; i++) {
        const GessoClip *own = gesso_model_get_clip(model, i);
        const GessoActorClip clip = {
            {g_strdup(own->name), own->seconds, g_array_ref(own->tracks)}, g_strdup(own->name), 1, true, -1};
        g_array_append_val(clips, clip);
    }
    if (!actor)
        return clips;
    g_autoptr(GHashTable) sources =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)gesso_model_unref);
    Gatherer gatherer = {actor, model, load, data, sources, clips, problems};
    for (int i = 0; i < (int)actor->clips->len; i++)
        add_entry(&gatherer, i);
    drop_namesakes(&gatherer);
    return clips;
}
