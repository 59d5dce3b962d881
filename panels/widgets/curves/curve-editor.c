#include "panels/widgets/curves/curve-editor.h"

#include "panels/widgets/controls.h"
#include "panels/widgets/curves/tracks.h"

struct _GessoCurveEditor {
    AdwBin parent;
    GessoTracks *tracks;
};

G_DEFINE_FINAL_TYPE(GessoCurveEditor, gesso_curve_editor, ADW_TYPE_BIN)

static guint tracks_changed;

void gesso_curve_editor_add(GessoCurveEditor *editor, GessoSheet *sheet, const char *property, const char *title)
{
    gesso_tracks_add(editor->tracks, sheet, property, title);
}

void gesso_curve_editor_remove(GessoCurveEditor *editor, GessoSheet *sheet, const char *property)
{
    gesso_tracks_remove(editor->tracks, gesso_tracks_find(editor->tracks, sheet, property));
}

void gesso_curve_editor_set_title(GessoCurveEditor *editor, guint track, const char *title)
{
    GessoTrack *found = gesso_tracks_get(editor->tracks, track);
    if (!found || g_str_equal(found->title, title))
        return;
    g_free(found->title);
    found->title = g_strdup(title);
    gesso_tracks_notify(editor->tracks);
}

guint gesso_curve_editor_count_tracks(GessoCurveEditor *editor)
{
    return gesso_tracks_count(editor->tracks);
}

GessoSheet *gesso_curve_editor_get_track(GessoCurveEditor *editor, guint track, const char **property)
{
    const GessoTrack *found = gesso_tracks_get(editor->tracks, track);
    if (property)
        *property = found ? found->property.name : NULL;
    return found ? found->sheet : NULL;
}

void gesso_curve_editor_set_playhead(GessoCurveEditor *editor, guint track, double time)
{
    GessoTrack *found = gesso_tracks_get(editor->tracks, track);
    if (found)
        found->playhead = time;
}

static void on_list_changed(GessoCurveEditor *editor)
{
    g_signal_emit(editor, tracks_changed, 0);
}

static void finalize(GObject *object)
{
    g_object_unref(GESSO_CURVE_EDITOR(object)->tracks);
    G_OBJECT_CLASS(gesso_curve_editor_parent_class)->finalize(object);
}

static void gesso_curve_editor_class_init(GessoCurveEditorClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    tracks_changed =
        g_signal_new("tracks-changed", GESSO_TYPE_CURVE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void gesso_curve_editor_init(GessoCurveEditor *editor)
{
    editor->tracks = gesso_tracks_new();
    g_signal_connect_object(editor->tracks, "list-changed", G_CALLBACK(on_list_changed), editor, G_CONNECT_SWAPPED);
}

GtkWidget *gesso_curve_editor_new(void)
{
    return g_object_new(GESSO_TYPE_CURVE_EDITOR, NULL);
}
