#include "panels/particles/curve-tracks.h"

#include "resources/core/distribution.h"

#include <math.h>

#define MAX_PASSING 6

typedef struct {
    GessoNodeId node;
    const GessoProperty *property;
} Track;

/* When a track's curve runs: from `delay` on, over `span` seconds, and again every `period` if that is not 0. */
typedef struct {
    double delay, span, period;
} Timing;

struct _GessoCurveTracks {
    GObject parent;
    GessoCurveEditor *editor;
    GessoParticleSelection *selection;
    GessoParticlePlayer *player;
    GArray *passing; /* Track: those in the editor that the user did not ask for. */
    GArray *offered; /* Track: what the selection last brought, even if the user has removed some since. */
    GArray *timings; /* One for each track of the editor. */
};

G_DEFINE_FINAL_TYPE(GessoCurveTracks, gesso_curve_tracks, G_TYPE_OBJECT)

static GessoPropertyDocument *get_document(GessoCurveTracks *tracks)
{
    return gesso_particle_selection_get_document(tracks->selection);
}

static GArray *new_list(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Track));
}

static int find_in(GArray *list, Track track)
{
    for (guint i = 0; i < list->len; i++) {
        const Track *each = &g_array_index(list, Track, i);
        if (each->property == track.property && gesso_node_id_equal(each->node, track.node))
            return (int)i;
    }
    return -1;
}

/* Its property is NULL if there is no such node or property. */
static Track name_track(GessoCurveTracks *tracks, GessoNodeId id, const char *property)
{
    const GessoNode *node = gesso_particle_selection_find(tracks->selection, id);
    const GessoSchema *schema = node ? gesso_particle_node_get_schema(node) : NULL;
    return (Track){id, schema ? gesso_schema_find(schema, property) : NULL};
}

static Track get_track(GessoCurveTracks *tracks, guint index)
{
    const char *property = NULL;
    GessoSheet *sheet = gesso_curve_editor_get_track(tracks->editor, index, &property);
    return name_track(tracks, gesso_particle_sheet_get_id(sheet), property);
}

static bool is_shown(GessoCurveTracks *tracks, Track track)
{
    for (guint i = 0; i < gesso_curve_editor_count_tracks(tracks->editor); i++) {
        const Track each = get_track(tracks, i);
        if (each.property == track.property && gesso_node_id_equal(each.node, track.node))
            return true;
    }
    return false;
}

static GessoDistribution *read_value(const GessoNode *node, const GessoProperty *property)
{
    return gesso_distribution_parse(property, gesso_node_get(node, property->name), (GessoPlace){0}, NULL);
}

static void add_curves(GArray *list, const GessoNode *node)
{
    const GessoSchema *schema = node->kind == GESSO_NODE_ELEMENT ? gesso_particle_node_get_schema(node) : NULL;
    for (size_t i = 0; schema && i < schema->property_count; i++) {
        const GessoProperty *property = &schema->properties[i];
        g_autoptr(GessoDistribution) value = property->forms & GESSO_FORM_CURVE ? read_value(node, property) : NULL;
        if (!value || !gesso_form_is_curve(value->form))
            continue;
        const Track track = {gesso_node_get_id(node), property};
        g_array_append_val(list, track);
    }
}

/* Of a module; of an emitter's modules; or of the first emitter that has any. */
static GArray *list_curves(const GessoNode *node)
{
    GArray *list = new_list();
    const bool is_root = !node->parent;
    add_curves(list, node);
    for (guint i = 0; node->children && i < node->children->len && !(is_root && list->len > 0); i++) {
        g_autoptr(GArray) inner = list_curves(node->children->pdata[i]);
        g_array_append_vals(list, inner->data, inner->len);
    }
    return list;
}

/* The property is named too, unless it is the one that says most about its module. */
static char *make_title(GessoCurveTracks *tracks, Track track)
{
    const GessoNode *node = gesso_particle_selection_find(tracks->selection, track.node);
    const GessoProperty *property = track.property;
    const bool is_main = property == gesso_particle_node_get_schema(node)->properties;
    g_autofree char *emitter = gesso_particle_node_describe(node->parent ? node->parent : node);
    g_autofree char *module = gesso_particle_node_describe(node);
    const char *label = property->label ? property->label : property->name;
    return g_strjoin(" · ", emitter, module, is_main ? NULL : label, NULL);
}

/* The middle of a range; 0 for a game parameter. */
static double read_typical(const GessoNode *node, const char *name)
{
    const GessoSchema *schema = node ? gesso_particle_node_get_schema(node) : NULL;
    const GessoProperty *property = schema ? gesso_schema_find(schema, name) : NULL;
    g_autoptr(GessoDistribution) value = property ? read_value(node, property) : NULL;
    if (!value)
        return 0;
    const GessoEnds ends = gesso_distribution_evaluate(value, 0);
    return (ends.side[GESSO_SIDE_LOW][0] + ends.side[GESSO_SIDE_HIGH][0]) / 2;
}

static const GessoNode *find_module(const GessoNode *emitter, const char *type)
{
    for (guint i = 0; i < emitter->children->len; i++)
        if (gesso_node_is(emitter->children->pdata[i], type))
            return emitter->children->pdata[i];
    return NULL;
}

/* Particles that are born one after another have no one age, so a curve over life is timed only for a burst. */
static Timing find_timing(GessoCurveTracks *tracks, Track track)
{
    const GessoNode *emitter = gesso_particle_selection_find(tracks->selection, track.node)->parent;
    const double duration = read_typical(emitter, "duration");
    Timing timing = {
        .delay = read_typical(emitter, "delay") - read_typical(emitter, "warm-up"),
        .span = duration,
        .period = read_typical(emitter, "loop") > 0 ? duration : 0,
    };
    if (!track.property->over_life)
        return timing;
    const GessoNode *burst = find_module(emitter, "burst");
    timing.delay += read_typical(burst, "time");
    timing.span = burst ? read_typical(find_module(emitter, "lifetime"), "seconds") : 0;
    return timing;
}

static void move_playheads(GessoCurveTracks *tracks)
{
    const double time = gesso_particle_player_get_time(tracks->player);
    for (guint i = 0; i < MIN(tracks->timings->len, gesso_curve_editor_count_tracks(tracks->editor)); i++) {
        const Timing timing = g_array_index(tracks->timings, Timing, i);
        const double since = time - timing.delay;
        const double into = timing.period > 0 ? fmod(since, timing.period) : since;
        const bool is_running = timing.span > 0 && into >= 0 && into <= timing.span;
        gesso_curve_editor_set_playhead(tracks->editor, i, is_running ? into / timing.span : -1);
    }
}

static void describe_tracks(GessoCurveTracks *tracks)
{
    g_array_set_size(tracks->timings, 0);
    for (guint i = 0; i < gesso_curve_editor_count_tracks(tracks->editor); i++) {
        const Track track = get_track(tracks, i);
        const Timing timing = track.property ? find_timing(tracks, track) : (Timing){0};
        g_autofree char *title = track.property ? make_title(tracks, track) : NULL;
        g_array_append_val(tracks->timings, timing);
        if (title)
            gesso_curve_editor_set_title(tracks->editor, i, title);
    }
    move_playheads(tracks);
}

static void show(GessoCurveTracks *tracks, Track track)
{
    g_autofree char *title = make_title(tracks, track);
    gesso_curve_editor_add(tracks->editor, gesso_particle_selection_get_sheet(tracks->selection, track.node),
                           track.property->name, title);
}

static void pin(GessoCurveTracks *tracks, Track track)
{
    const int index = find_in(tracks->passing, track);
    if (index >= 0)
        g_array_remove_index(tracks->passing, (guint)index);
    if (track.property)
        show(tracks, track);
}

void gesso_curve_tracks_pin(GessoCurveTracks *tracks, GessoSheet *sheet, const char *property)
{
    pin(tracks, name_track(tracks, gesso_particle_sheet_get_id(sheet), property));
}

guint gesso_curve_tracks_pin_all(GessoCurveTracks *tracks, GessoSheet *sheet)
{
    const GessoNode *node = gesso_particle_selection_find(tracks->selection, gesso_particle_sheet_get_id(sheet));
    g_autoptr(GArray) curves = node ? list_curves(node) : new_list();
    for (guint i = 0; i < curves->len; i++)
        pin(tracks, g_array_index(curves, Track, i));
    return curves->len;
}

static void replace_passing(GessoCurveTracks *tracks, GArray *curves)
{
    g_autoptr(GArray) old = tracks->passing;
    tracks->passing = new_list();
    for (guint i = 0; i < old->len; i++) {
        const Track track = g_array_index(old, Track, i);
        if (find_in(curves, track) < 0)
            gesso_curve_editor_remove(tracks->editor, gesso_particle_selection_get_sheet(tracks->selection, track.node),
                                      track.property->name);
    }
    const Track *foremost = NULL;
    for (guint i = 0; i < curves->len; i++) {
        const Track *track = &g_array_index(curves, Track, i);
        if (find_in(old, *track) >= 0 || !is_shown(tracks, *track))
            g_array_append_val(tracks->passing, *track);
        show(tracks, *track);
        foremost = foremost ? foremost : track;
    }
    if (foremost)
        show(tracks, *foremost);
}

static bool are_the_same(GArray *a, GArray *b)
{
    for (guint i = 0; i < a->len; i++)
        if (find_in(b, g_array_index(a, Track, i)) < 0)
            return false;
    return a->len == b->len;
}

static void follow_selection(GessoCurveTracks *tracks)
{
    const GessoNode *active = gesso_particle_selection_get_active(tracks->selection);
    const bool is_blank = gesso_curve_editor_count_tracks(tracks->editor) == 0;
    g_autoptr(GArray) curves = active->parent || is_blank ? list_curves(active) : new_list();
    if (curves->len == 0 && is_blank && tracks->offered->len == 0) {
        g_array_unref(curves);
        curves = list_curves(gesso_property_document_get_root(get_document(tracks)));
    }
    g_array_set_size(curves, MIN(curves->len, MAX_PASSING));
    if (curves->len > 0 && !are_the_same(curves, tracks->offered)) {
        replace_passing(tracks, curves);
        g_array_unref(tracks->offered);
        tracks->offered = g_steal_pointer(&curves);
    }
    describe_tracks(tracks);
}

static void on_selection_changed(GessoCurveTracks *tracks)
{
    g_array_set_size(tracks->offered, 0);
    follow_selection(tracks);
}

void gesso_curve_tracks_save(GessoCurveTracks *tracks, GVariantDict *view)
{
    GVariantBuilder pinned = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(ss)"));
    for (guint i = 0; i < gesso_curve_editor_count_tracks(tracks->editor); i++) {
        const Track track = get_track(tracks, i);
        if (track.property && find_in(tracks->passing, track) < 0)
            g_variant_builder_add(&pinned, "(ss)", track.node.text, track.property->name);
    }
    g_variant_dict_insert_value(view, "tracks", g_variant_builder_end(&pinned));
}

void gesso_curve_tracks_restore(GessoCurveTracks *tracks, GVariantDict *view)
{
    g_autoptr(GVariantIter) pinned = NULL;
    const char *text = NULL;
    const char *property = NULL;
    if (!g_variant_dict_lookup(view, "tracks", "a(ss)", &pinned))
        return;
    while (g_variant_iter_next(pinned, "(&s&s)", &text, &property)) {
        GessoNodeId id = {0};
        g_strlcpy(id.text, text, sizeof id.text);
        const Track track = name_track(tracks, id, property);
        if (track.property && track.property->forms & GESSO_FORM_CURVE)
            pin(tracks, track);
    }
}

static void finalize(GObject *object)
{
    GessoCurveTracks *tracks = GESSO_CURVE_TRACKS(object);
    g_object_unref(tracks->editor);
    g_object_unref(tracks->player);
    g_object_unref(tracks->selection);
    g_array_unref(tracks->passing);
    g_array_unref(tracks->offered);
    g_array_unref(tracks->timings);
    G_OBJECT_CLASS(gesso_curve_tracks_parent_class)->finalize(object);
}

static void gesso_curve_tracks_class_init(GessoCurveTracksClass *type)
{
    G_OBJECT_CLASS(type)->finalize = finalize;
}

static void gesso_curve_tracks_init(GessoCurveTracks *tracks)
{
    tracks->passing = new_list();
    tracks->offered = new_list();
    tracks->timings = g_array_new(FALSE, FALSE, sizeof(Timing));
}

GessoCurveTracks *gesso_curve_tracks_new(GessoCurveEditor *editor, GessoParticleSelection *selection,
                                         GessoParticlePlayer *player)
{
    const GConnectFlags swapped = G_CONNECT_SWAPPED;
    GessoCurveTracks *tracks = g_object_new(GESSO_TYPE_CURVE_TRACKS, NULL);
    tracks->editor = g_object_ref(editor);
    tracks->selection = g_object_ref(selection);
    tracks->player = g_object_ref(player);
    g_signal_connect_object(editor, "tracks-changed", G_CALLBACK(describe_tracks), tracks, swapped);
    g_signal_connect_object(selection, "changed", G_CALLBACK(on_selection_changed), tracks, swapped);
    g_signal_connect_object(player, "state-changed", G_CALLBACK(follow_selection), tracks, swapped);
    g_signal_connect_object(player, "scene-changed", G_CALLBACK(move_playheads), tracks, swapped);
    follow_selection(tracks);
    return tracks;
}
