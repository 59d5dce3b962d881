#include "panels/widgets/session/session.h"

#include "materials/fillings.h"
#include "materials/first-technique.h"
#include "materials/requests/requests.h"
#include "materials/wearer.h"
#include "panels/widgets/session/texture-set.h"
#include "panels/widgets/session/tuning.h"
#include "panels/widgets/session/watch-list.h"
#include "resources/core/paths.h"
#include "resources/xml/xml.h"
#include "runtime/render/script-plan.h"

#include <string.h>

struct _GessoSession {
    GObject parent;
    const GessoServices *services;
    GessoPropertyDocument *document;
    char *file;        /* In place of the document. */
    GessoNode *wearer; /* In place of the document's root. */
    char **wearer_names;
    const GessoNode *(*find_holder)(gpointer data);
    gpointer holder_data;
    GessoVertexFormat format;
    GessoEffectBuild *build;
    GessoWatchList sources; /* The material's parents and its effect. */
    GessoTextureSet textures;
    bool textures_ready, recipe_failed;
    GessoRecipe *recipe;
    GessoMaterial *material, *drawable;
    GessoMaterial *tried; /* The subject of the trial under way, or of the last. */
    GCancellable *trying;
    bool skips_trial;
    GessoDiagnostics *recipe_problems, *material_problems, *trial_problems, *problems;
};

G_DEFINE_FINAL_TYPE(GessoSession, gesso_session, G_TYPE_OBJECT)

static guint changed_signal;
static guint problems_changed_signal;

static void update(GessoSession *session);

static void renew(GessoDiagnostics **problems)
{
    gesso_diagnostics_free(*problems);
    *problems = gesso_diagnostics_new();
}

static const char *get_path(GessoSession *session)
{
    return session->file ? session->file : gesso_document_get_path(GESSO_DOCUMENT(session->document));
}

bool gesso_session_is_tuning(GessoSession *session)
{
    if (!session->document)
        return false;
    g_autofree char *effect = gesso_tuning_find_effect(get_path(session));
    return effect;
}

static GessoRecipe *read_file(GessoSession *session, GPtrArray *files)
{
    const char *path = session->file;
    g_ptr_array_add(files, g_strdup(path));
    g_autoptr(GessoOverlay) overlay = gesso_store_new_overlay(session->services->store);
    g_autofree char *text = gesso_file_read_text(overlay, path, (GessoPlace){0}, session->recipe_problems);
    if (!text)
        return NULL;
    if (text[strspn(text, " \t\n")] != '<' && !gesso_path_has_suffix(path, ".xml"))
        return gesso_recipe_new(path);
    g_autoptr(GessoNode) root = gesso_xml_parse(text, path, session->recipe_problems);
    return root ? gesso_recipe_from_node(root, path, overlay, files, session->recipe_problems) : NULL;
}

static GessoRecipe *read_recipe(GessoSession *session, GPtrArray *files)
{
    g_autoptr(GessoOverlay) overlay = gesso_store_new_overlay(session->services->store);
    g_autoptr(GessoNode) root = session->wearer ? gesso_wearer_to_material(session->wearer, get_path(session), overlay,
                                                                           files, session->recipe_problems)
                                                : gesso_node_copy(gesso_property_document_get_root(session->document));
    if (!root)
        return NULL;
    g_autofree char *tuned_effect = gesso_tuning_find_effect(get_path(session));
    if (tuned_effect)
        gesso_node_set(root, "effect", tuned_effect);
    return gesso_recipe_from_node(root, get_path(session), overlay, files, session->recipe_problems);
}

static void choose_variant(GessoSession *session)
{
    if (!session->recipe)
        return;
    g_auto(GStrv) defines = gesso_recipe_list_defines(session->recipe);
    gesso_effect_build_set_variant(session->build, session->recipe->effect, (const char *const *)defines,
                                   session->format);
}

static void update_recipe(GessoSession *session)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    renew(&session->recipe_problems);
    GessoRecipe *recipe = session->file ? read_file(session, files) : read_recipe(session, files);
    gesso_watch_list_set(&session->sources, (const char *const *)files->pdata);
    session->recipe_failed = !recipe;
    if (recipe) {
        g_clear_pointer(&session->recipe, gesso_recipe_free);
        session->recipe = recipe;
    }
    choose_variant(session);
}

/* A tuning has no tab of its own to show a line in. While a name is half typed it has no parameter, which is no news
 * either. */
static void add_tuning_problems(GessoSession *session, const GessoDiagnostics *found, bool warnings_too)
{
    for (size_t i = 0; i < gesso_diagnostics_count(found); i++) {
        GessoDiagnostic problem = *gesso_diagnostics_get(found, i);
        const bool in_tuning = g_strcmp0(problem.place.file, get_path(session)) == 0;
        if (in_tuning) {
            problem.place = GESSO_IN_FILE(session->recipe->effect);
            problem.severity = GESSO_SEVERITY_WARNING;
        }
        if (!in_tuning || warnings_too)
            gesso_diagnostics_add(session->material_problems, &problem);
    }
}

static GessoMaterial *make_material(GessoSession *session, GessoEffect *effect)
{
    g_autoptr(GessoDiagnostics) of_values = gesso_diagnostics_new();
    g_autoptr(GessoDiagnostics) of_textures = gesso_diagnostics_new();
    GessoMaterial *material = gesso_material_new(effect, session->recipe, of_values);
    if (gesso_session_is_tuning(session) && session->recipe && !session->recipe->technique)
        material->technique = gesso_material_suggest_technique(material);
    session->textures_ready = gesso_texture_set_bind(&session->textures, material, of_textures);
    renew(&session->material_problems);
    if (gesso_session_is_tuning(session)) {
        add_tuning_problems(session, of_values, false);
        add_tuning_problems(session, of_textures, true);
    } else {
        gesso_diagnostics_append(session->material_problems, of_values);
        gesso_diagnostics_append(session->material_problems, of_textures);
    }
    return material;
}

static bool same_shaders(const GessoMaterial *a, const GessoMaterial *b)
{
    return a && b && a->effect->serial == b->effect->serial && a->technique == b->technique;
}

/* Any value can be what makes a loop endless, as a step of 0 does, so with a loop new values need a trial too. */
static bool is_safe_with_any_values(const GessoMaterial *material)
{
    return !gesso_technique_has_loop(&material->effect->techniques[material->technique]);
}

static bool passes_as(const GessoMaterial *material, const GessoMaterial *tried)
{
    return same_shaders(material, tried) &&
           (material == tried || (is_safe_with_any_values(tried) && is_safe_with_any_values(material)));
}

/* Until the new shaders pass their trial, the old ones go on drawing, with the new values. */
static void update_drawable(GessoSession *session)
{
    if (!session->drawable || !is_safe_with_any_values(session->drawable))
        return;
    g_autoptr(GessoMaterial) next = NULL;
    bool ready = session->textures_ready;
    if (same_shaders(session->material, session->drawable)) {
        next = gesso_material_ref(session->material);
    } else {
        next = gesso_material_new(session->drawable->effect, session->recipe, NULL);
        next->technique = session->drawable->technique;
        ready = gesso_texture_set_bind(&session->textures, next, NULL);
    }
    if (ready && is_safe_with_any_values(next))
        gesso_material_replace(&session->drawable, next);
}

static void update_materials(GessoSession *session, bool values_changed)
{
    GessoEffect *effect = gesso_effect_build_get_effect(session->build);
    if (!effect || (!values_changed && session->material && session->material->effect->serial == effect->serial))
        return;
    GessoTextureSet before = session->textures;
    gesso_texture_set_init(&session->textures, before.assets);
    g_autoptr(GessoMaterial) material = make_material(session, effect);
    gesso_material_replace(&session->material, material);
    if (values_changed)
        update_drawable(session);
    gesso_texture_set_clear(&before);
}

static void on_tried(GObject *worker, GAsyncResult *result, gpointer data)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    GessoReader reply;
    if (!gesso_worker_call_finish(result, &reply, problems))
        return;
    GessoSession *session = data;
    g_clear_object(&session->trying);
    if (gesso_diagnostics_count_errors(problems) == 0) {
        const bool values_moved_on = passes_as(session->material, session->tried) && session->textures_ready;
        gesso_material_replace(&session->drawable, values_moved_on ? session->material : session->tried);
    }
    gesso_diagnostics_free(session->trial_problems);
    session->trial_problems = g_steal_pointer(&problems);
    update(session);
}

static void cancel_trial(GessoSession *session)
{
    if (!session->trying)
        return;
    g_cancellable_cancel(session->trying);
    g_clear_object(&session->trying);
    gesso_material_replace(&session->tried, NULL);
}

static void start_trial(GessoSession *session)
{
    GessoMaterial *material = session->material;
    if (!same_shaders(material, session->tried))
        g_clear_pointer(&session->trial_problems, gesso_diagnostics_free);
    gesso_material_replace(&session->tried, material);
    session->trying = g_cancellable_new();
    GByteArray *request = gesso_request_new(GESSO_JOB_TRIAL);
    gesso_trial_job_write(material, request);
    gesso_worker_call_async(gesso_get_effect_worker(), request, &gesso_activity_draw, material->effect->path,
                            session->trying, on_tried, session);
}

/* A trial of the same shaders runs to its end, so that a drag goes on getting pictures. */
static void update_trial(GessoSession *session)
{
    GessoMaterial *material = session->material;
    const bool compiling = gesso_effect_build_get_state(session->build) == GESSO_BUILD_COMPILING;
    if (compiling || !same_shaders(session->tried, material))
        cancel_trial(session);
    if (session->skips_trial && material && session->textures_ready)
        gesso_material_replace(&session->drawable, material);
    if (passes_as(material, session->drawable))
        g_clear_pointer(&session->trial_problems, gesso_diagnostics_free);
    else if (material && material != session->tried && session->textures_ready && !compiling && !session->trying)
        start_trial(session);
}

static bool gather_problems(GessoSession *session)
{
    g_autofree char *before = gesso_diagnostics_format(session->problems);
    const GessoDiagnostics *of_build = gesso_effect_build_get_problems(session->build);
    renew(&session->problems);
    gesso_diagnostics_append(session->problems, session->recipe_problems);
    gesso_diagnostics_append(session->problems, of_build);
    if (gesso_diagnostics_count_errors(of_build) == 0)
        gesso_diagnostics_append(session->problems, session->trial_problems);
    gesso_diagnostics_append(session->problems, session->material_problems);
    g_autofree char *after = gesso_diagnostics_format(session->problems);
    return !g_str_equal(before, after);
}

static void update(GessoSession *session)
{
    if (!session->document && !session->file)
        return;
    update_materials(session, false);
    update_trial(session);
    const bool problems_changed = gather_problems(session);
    g_signal_emit(session, changed_signal, 0);
    if (problems_changed)
        g_signal_emit(session, problems_changed_signal, 0);
}

static void read_document(GessoSession *session)
{
    update_recipe(session);
    update_materials(session, true);
    update(session);
}

/* An edit of the effect's text is the build's business; here it matters only whether the effect exists. */
static void on_file_changed(GessoSession *session, const char *path, gboolean edited)
{
    const bool is_effect = session->recipe && g_str_equal(path, session->recipe->effect);
    if (gesso_watch_list_has(&session->sources, path) && (!is_effect || session->recipe_failed))
        read_document(session);
}

static void on_document_moved(GessoSession *session, GessoDocument *document, const char *old_path)
{
    if (document == GESSO_DOCUMENT(session->document) && !session->wearer)
        read_document(session);
}

static void on_asset_changed(GessoSession *session, const char *path)
{
    if (!g_hash_table_contains(session->textures.by_path, path))
        return;
    update_materials(session, true);
    update(session);
}

void gesso_session_set_document(GessoSession *session, GessoPropertyDocument *document)
{
    if (session->document)
        g_signal_handlers_disconnect_by_data(session->document, session);
    g_set_object(&session->document, document);
    g_signal_connect_object(document, "changed", G_CALLBACK(read_document), session, G_CONNECT_SWAPPED);
    read_document(session);
}

void gesso_session_set_file(GessoSession *session, const char *path)
{
    g_return_if_fail(!session->document && !session->file);
    session->file = g_strdup(path);
    read_document(session);
}

void gesso_session_set_wearer(GessoSession *session, GessoPropertyDocument *document, const GessoNode *wearer)
{
    g_return_if_fail(session->wearer || (!session->document && !session->file));
    g_set_object(&session->document, document);
    gesso_node_free(session->wearer);
    session->wearer = gesso_node_copy(wearer);
    read_document(session);
}

void gesso_session_choose_wearers(GessoSession *session, const char *const *names)
{
    g_strfreev(session->wearer_names);
    session->wearer_names = g_strdupv((char **)names);
}

void gesso_session_set_holder_finder(GessoSession *session, const GessoNode *(*find)(gpointer data), gpointer data)
{
    session->find_holder = find;
    session->holder_data = data;
}

GPtrArray *gesso_session_list_holders(GessoSession *session)
{
    const GessoNode *root = gesso_property_document_get_root(session->document);
    GPtrArray *holders = g_ptr_array_new();
    const GessoNode *found = session->find_holder ? session->find_holder(session->holder_data) : NULL;
    if (!session->wearer || found)
        g_ptr_array_add(holders, (gpointer)(found ? found : root));
    for (char **name = session->wearer_names; session->wearer && name && *name; name++) {
        GessoNode *holder = gesso_node_find(root, session->wearer->type, *name);
        if (holder)
            g_ptr_array_add(holders, holder);
    }
    return holders;
}

void gesso_session_set_vertex_format(GessoSession *session, GessoVertexFormat format)
{
    if (format == session->format)
        return;
    session->format = format;
    choose_variant(session);
    update(session);
}

GessoPropertyDocument *gesso_session_get_document(GessoSession *session)
{
    return session->document;
}

GessoEffectBuild *gesso_session_get_build(GessoSession *session)
{
    return session->build;
}

const GessoRecipe *gesso_session_get_recipe(GessoSession *session)
{
    return session->recipe;
}

GessoMaterial *gesso_session_get_material(GessoSession *session)
{
    return session->material;
}

GessoMaterial *gesso_session_get_drawable(GessoSession *session)
{
    return session->drawable;
}

bool gesso_session_is_made_from(GessoSession *session, const char *path)
{
    return g_str_equal(path, get_path(session)) || gesso_watch_list_has(&session->sources, path);
}

const GessoDiagnostics *gesso_session_get_problems(GessoSession *session)
{
    return session->problems;
}

void gesso_session_skip_trial(GessoSession *session)
{
    session->skips_trial = true;
}

bool gesso_session_is_busy(GessoSession *session)
{
    const GessoBuildState state = gesso_effect_build_get_state(session->build);
    const bool loading = session->material && !session->textures_ready;
    return state == GESSO_BUILD_COMPILING || state == GESSO_BUILD_WAITING || loading || session->trying;
}

bool gesso_session_is_broken(GessoSession *session)
{
    return session->recipe_failed || gesso_diagnostics_count_errors(session->trial_problems) > 0 ||
           gesso_diagnostics_count_errors(gesso_effect_build_get_problems(session->build)) > 0;
}

static void finalize(GObject *object)
{
    GessoSession *session = GESSO_SESSION(object);
    cancel_trial(session);
    g_object_unref(session->build);
    gesso_watch_list_set(&session->sources, NULL);
    gesso_texture_set_clear(&session->textures);
    g_clear_pointer(&session->recipe, gesso_recipe_free);
    gesso_material_replace(&session->material, NULL);
    gesso_material_replace(&session->drawable, NULL);
    gesso_material_replace(&session->tried, NULL);
    gesso_diagnostics_free(session->recipe_problems);
    gesso_diagnostics_free(session->material_problems);
    gesso_diagnostics_free(session->trial_problems);
    gesso_diagnostics_free(session->problems);
    g_clear_object(&session->document);
    g_free(session->file);
    gesso_node_free(session->wearer);
    g_strfreev(session->wearer_names);
    G_OBJECT_CLASS(gesso_session_parent_class)->finalize(object);
}

static void gesso_session_class_init(GessoSessionClass *type)
{
    G_OBJECT_CLASS(type)->finalize = finalize;
    changed_signal =
        g_signal_new("changed", GESSO_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    problems_changed_signal =
        g_signal_new("problems-changed", GESSO_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void gesso_session_init(GessoSession *session)
{
    session->format = GESSO_SHAPE_FORMAT;
}

GessoSession *gesso_session_new(const GessoServices *services)
{
    const GConnectFlags swapped = G_CONNECT_SWAPPED;
    GessoSession *session = g_object_new(GESSO_TYPE_SESSION, NULL);
    session->services = services;
    session->sources.store = services->store;
    session->build = gesso_effect_build_new(services);
    gesso_texture_set_init(&session->textures, services->assets);
    g_signal_connect_object(session->build, "changed", G_CALLBACK(update), session, swapped);
    g_signal_connect_object(services->store, "file-changed", G_CALLBACK(on_file_changed), session, swapped);
    g_signal_connect_object(services->store, "document-moved", G_CALLBACK(on_document_moved), session, swapped);
    g_signal_connect_object(services->assets, "changed", G_CALLBACK(on_asset_changed), session, swapped);
    return session;
}

bool gesso_material_reads_time(const GessoMaterial *material)
{
    return gesso_material_reads_supply(material, GESSO_SUPPLY_TIME) ||
           gesso_material_reads_supply(material, GESSO_SUPPLY_FRAME_NUMBER) || gesso_material_keeps_frames(material);
}
