#include "panels/model/session/subject.h"

#include "runtime/animation/posture.h"

#include <string.h>

G_DEFINE_FINAL_TYPE(GessoModelSubject, gesso_model_subject, G_TYPE_OBJECT)

static void gather_problems(GessoModelSubject *subject)
{
    gesso_diagnostics_free(subject->problems);
    subject->problems = gesso_diagnostics_new();
    gesso_diagnostics_append(subject->problems, subject->refusal);
    gesso_diagnostics_append(subject->problems, gesso_actor_session_get_problems(subject->actor));
    if (!subject->asset)
        return;
    gesso_diagnostics_append(subject->problems, subject->asset->problems);
    gesso_model_images_add_problems(subject->images, subject->asset->path, subject->problems);
}

static void tell_actor_of_choice(GessoModelSubject *subject)
{
    g_autoptr(GArray) chunks = gesso_model_choice_list_chunks(&subject->choice);
    gesso_actor_session_select_chunks(subject->actor, (const int *)chunks->data, chunks->len);
}

/* True if it is another file's. */
static bool follow_asset(GessoModelSubject *subject)
{
    const char *path = gesso_actor_session_get_model_path(subject->actor);
    if (g_strcmp0(path, subject->asset ? subject->asset->path : NULL) == 0)
        return false;
    g_clear_pointer(&subject->asset, gesso_asset_unref);
    subject->asset = path ? gesso_assets_open(subject->services->assets, GESSO_ASSET_MODEL, path) : NULL;
    subject->visit++;
    return true;
}

static void take_model(GessoModelSubject *subject, GessoModel *model, bool is_reload)
{
    g_clear_pointer(&subject->model, gesso_model_unref);
    g_free(subject->facts);
    subject->model = model ? gesso_model_ref(model) : NULL;
    gesso_wardrobe_update(&subject->wardrobe, subject->actor, model);
    subject->facts = model ? g_memdup2(subject->asset->facts, model->chunks->len * sizeof *subject->facts) : NULL;
    gesso_model_images_set_model(subject->images, model, is_reload);
    gesso_model_choice_set_model(&subject->choice, model, is_reload);
}

static void measure(GessoModelSubject *subject, bool is_other_model)
{
    float world[16];
    gesso_actor_session_get_world(subject->actor, world);
    const bool has_moved = memcmp((const char *)world, (const char *)subject->world, sizeof world) != 0;
    memcpy(subject->world, world, sizeof world);
    if (!subject->model || !(is_other_model || has_moved))
        return;
    g_autoptr(GessoPosture) posture = gesso_posture_new(subject->model);
    subject->rest = gesso_posture_measure(posture, world);
}

static void update(GessoModelSubject *subject)
{
    if (subject->is_updating)
        return;
    subject->is_updating = true;
    const bool is_reload = !follow_asset(subject);
    GessoModel *model = subject->asset ? subject->asset->model : NULL;
    const bool is_other_model = model != subject->model;
    if (is_other_model)
        take_model(subject, model, is_reload);
    gesso_actor_session_set_model(subject->actor, model);
    tell_actor_of_choice(subject);
    gesso_wardrobe_update(&subject->wardrobe, subject->actor, model);
    measure(subject, is_other_model);
    gather_problems(subject);
    subject->is_updating = false;
    g_signal_emit_by_name(subject, "changed");
    if (is_other_model)
        g_signal_emit_by_name(subject, "choice-changed");
}

static void leave_file(GessoModelSubject *subject)
{
    if (subject->refusal)
        gesso_store_unwatch(subject->services->store, subject->path);
    if (subject->actor)
        g_signal_handlers_disconnect_by_data(subject->actor, subject);
    g_clear_pointer(&subject->refusal, gesso_diagnostics_free);
    g_clear_object(&subject->actor);
    g_clear_pointer(&subject->path, g_free);
}

void gesso_model_subject_open(GessoModelSubject *subject, const char *path)
{
    g_autofree char *kept = g_strdup(path);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    leave_file(subject);
    subject->path = g_steal_pointer(&kept);
    subject->actor = gesso_actor_session_new(subject->services, subject->page, subject->path, problems);
    if (!subject->actor) {
        subject->actor = gesso_actor_session_new(subject->services, subject->page, NULL, NULL);
        subject->refusal = g_steal_pointer(&problems);
        gesso_store_watch(subject->services->store, subject->path);
    }
    g_signal_connect_object(subject->actor, "changed", G_CALLBACK(update), subject, G_CONNECT_SWAPPED);
    gesso_actor_actions_add(subject->actor);
    update(subject);
    g_signal_emit_by_name(subject, "opened");
}

void gesso_model_subject_reload(GessoModelSubject *subject)
{
    if (subject->refusal)
        gesso_model_subject_open(subject, subject->path);
    else if (subject->asset)
        gesso_asset_reload(subject->asset);
    update(subject);
}

void gesso_model_subject_note_choice(GessoModelSubject *subject)
{
    tell_actor_of_choice(subject);
    g_signal_emit_by_name(subject, "choice-changed");
}

bool gesso_model_subject_is_loading(GessoModelSubject *subject)
{
    return (subject->asset && subject->asset->loading) || gesso_model_images_are_loading(subject->images) ||
           gesso_actor_session_is_busy(subject->actor);
}

const char *gesso_model_subject_get_failure(GessoModelSubject *subject)
{
    if (subject->asset)
        return subject->asset->failure;
    const GessoDiagnostic *error = gesso_diagnostics_get_first_error(subject->problems);
    return error ? error->message : "it names no model";
}

char *gesso_shorten_finding(const char *message)
{
    const char *remedy = g_strrstr(message, "; ");
    char *text = remedy ? g_strndup(message, remedy - message) : g_strdup(message);
    text[0] = g_ascii_toupper(text[0]);
    return text;
}

GessoChunkFacts gesso_model_subject_sum_chunks(GessoModelSubject *subject)
{
    GessoChunkFacts sum = {0};
    for (guint i = 0; subject->model && i < subject->model->chunks->len; i++) {
        const GessoChunkFacts *facts = &subject->facts[i];
        sum.vertices += facts->vertices * facts->instances;
        sum.triangles += facts->triangles * facts->instances;
        sum.degenerate_triangles += facts->degenerate_triangles * facts->instances;
        sum.bytes += facts->bytes;
        sum.instances += facts->instances;
    }
    return sum;
}

int gesso_model_subject_count_images(GessoModelSubject *subject)
{
    return subject->model ? (int)(subject->model->images->len + subject->wardrobe.images->len) : 0;
}

const GessoWornImage *gesso_model_subject_get_worn_image(GessoModelSubject *subject, int image)
{
    const int own_count = (int)subject->model->images->len;
    return image < own_count ? NULL : &g_array_index(subject->wardrobe.images, GessoWornImage, image - own_count);
}

GessoImageReport gesso_model_subject_report_image(GessoModelSubject *subject, int image)
{
    const GessoWornImage *worn = gesso_model_subject_get_worn_image(subject, image);
    GessoImageReport report = worn ? gesso_worn_image_report(worn) : gesso_model_images_report(subject->images, image);
    if (!worn && !subject->wardrobe.is_in_use[image])
        report.state = GESSO_IMAGE_UNUSED;
    else if (worn && report.state == GESSO_IMAGE_UNREADABLE && gesso_actor_session_is_busy(subject->actor))
        report.state = GESSO_IMAGE_LOADING;
    return report;
}

GessoImageTotals gesso_model_subject_sum_images(GessoModelSubject *subject)
{
    GessoImageTotals sum = {0};
    for (int i = 0; i < gesso_model_subject_count_images(subject); i++) {
        const GessoImageReport report = gesso_model_subject_report_image(subject, i);
        if (report.state == GESSO_IMAGE_UNUSED)
            continue;
        sum.count++;
        sum.missing += report.state == GESSO_IMAGE_MISSING || report.state == GESSO_IMAGE_UNREADABLE;
        sum.bytes += report.bytes;
        sum.bytes_in_use += report.bytes_in_use;
    }
    return sum;
}

static void on_asset_changed(GessoModelSubject *subject, const char *path)
{
    if (subject->asset && g_str_equal(path, subject->asset->path))
        update(subject);
}

static void on_file_changed(GessoModelSubject *subject, const char *path)
{
    if (subject->refusal && g_str_equal(path, subject->path))
        gesso_model_subject_open(subject, path);
}

static void finalize(GObject *object)
{
    GessoModelSubject *subject = GESSO_MODEL_SUBJECT(object);
    leave_file(subject);
    g_object_unref(subject->images);
    gesso_model_choice_clear(&subject->choice);
    g_clear_pointer(&subject->asset, gesso_asset_unref);
    g_clear_pointer(&subject->model, gesso_model_unref);
    gesso_diagnostics_free(subject->problems);
    gesso_wardrobe_clear(&subject->wardrobe);
    g_free(subject->facts);
    G_OBJECT_CLASS(gesso_model_subject_parent_class)->finalize(object);
}

static void gesso_model_subject_class_init(GessoModelSubjectClass *class)
{
    static const char *const signals[] = {"opened", "changed", "choice-changed"};
    G_OBJECT_CLASS(class)->finalize = finalize;
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        g_signal_new(signals[i], G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void gesso_model_subject_init(GessoModelSubject *subject)
{
    subject->choice.node = -1;
}

GessoModelSubject *gesso_model_subject_new(const GessoServices *services, GessoPage *page)
{
    GessoModelSubject *subject = g_object_new(GESSO_TYPE_MODEL_SUBJECT, NULL);
    subject->services = services;
    subject->page = page;
    subject->images = gesso_model_images_new(services);
    g_signal_connect_object(subject->images, "changed", G_CALLBACK(update), subject, G_CONNECT_SWAPPED);
    g_signal_connect_object(services->assets, "changed", G_CALLBACK(on_asset_changed), subject, G_CONNECT_SWAPPED);
    g_signal_connect_object(services->store, "file-changed", G_CALLBACK(on_file_changed), subject, G_CONNECT_SWAPPED);
    return subject;
}
