/* The sources that stay text in a pack. Each is also loaded as a game would load it, so that its faults show now. */
#include "editor/build/cooks.h"

#include "materials/wearer.h"
#include "resources/core/paths.h"
#include "resources/xml/xml.h"
#include "runtime/models/repertoire.h"
#include "runtime/particles/system.h"
#include "runtime/project/budgets.h"
#include "runtime/project/references.h"
#include "runtime/text/font.h"

#include <string.h>

static void emit_text(GessoTask *task, const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    gesso_task_emit(task, GESSO_ENTRY_TEXT, "", bytes);
}

void gesso_cook_script(GessoTask *task)
{
    g_autofree char *text = gesso_file_read_text(task->workshop->overlay, task->path, (GessoPlace){0}, task->problems);
    if (text)
        emit_text(task, text);
}

/* It goes in whole, since a game shows letters that no build has seen. */
void gesso_cook_font(GessoTask *task)
{
    g_autoptr(GBytes) bytes = gesso_file_read(task->path, GESSO_MOST_FONT_BYTES, (GessoPlace){0}, task->problems);
    g_autoptr(GessoFont) font = bytes ? gesso_font_decode(bytes, task->path, task->problems) : NULL;
    if (font)
        gesso_task_emit(task, GESSO_ENTRY_FONT, "", bytes);
}

/* The level's cook has those compiled, with the values that it gives them. */
static bool is_post_effect(const GessoNode *node)
{
    return node && gesso_node_is(node, "post") && gesso_node_get(node, "effect");
}

static void need_file(GessoTask *task, const GessoNode *user, const char *path, GessoTie tie)
{
    const GessoFileKind kind = gesso_file_find_kind(task->workshop->overlay, path);
    const bool is_for_levels = task->key.kind == GESSO_STEP_LEVEL || task->key.kind == GESSO_STEP_PROJECT;
    const GessoStepKind step = gesso_step_kind_of_file(kind);
    if (is_for_levels && !is_post_effect(user) && (kind == GESSO_KIND_MATERIAL || kind == GESSO_KIND_EFFECT)) {
        g_autofree char *detail = gesso_cook_describe_variant(NULL, GESSO_BLOCK_FORMAT);
        gesso_task_tie(task, path, (GessoNeed){.key = {GESSO_STEP_OUTFIT, NULL, detail}, .tie = tie});
    } else if (step != GESSO_STEP_KIND_COUNT && step != GESSO_STEP_EFFECT) {
        gesso_task_tie(task, path, (GessoNeed){.key = {step, NULL, ""}, .tie = tie});
    }
}

/* Whether a material's texture is sampled is known only where it is worn. */
static GessoTie find_tie(const GessoTask *task, const GessoTreePath *use)
{
    const bool sets_materials = task->key.kind == GESSO_STEP_MATERIAL || task->key.kind == GESSO_STEP_ACTOR;
    if ((sets_materials || is_post_effect(use->node->parent)) && gesso_node_is(use->node, "texture"))
        return GESSO_TIE_NAMES;
    return use->is_link ? GESSO_TIE_POINTS : GESSO_TIE_LOADS;
}

static void follow_paths(GessoTask *task, const GessoNode *root)
{
    g_autoptr(GArray) paths = gesso_tree_list_paths(task->workshop->overlay, root, task->path);
    g_autoptr(GHashTable) followed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < paths->len; i++) {
        const GessoTreePath *use = &g_array_index(paths, GessoTreePath, i);
        const GessoTie tie = find_tie(task, use);
        if (gesso_node_is(use->node, gesso_budget_schema.name) ||
            !g_hash_table_add(followed, g_strdup_printf("%d %s", tie, use->stored)))
            continue;
        g_autofree char *path = gesso_path_resolve(use->stored, task->path);
        if (use->is_link && g_file_test(path, G_FILE_TEST_IS_DIR))
            gesso_task_depend_on_listing(task);
        else if (gesso_task_follow(task, path, (GessoPlace){task->path, use->node->line, 0}))
            need_file(task, use->node, path, tie);
    }
}

GessoNode *gesso_cook_tree(GessoTask *task)
{
    GessoNode *root = gesso_xml_read(task->workshop->overlay, task->path, (GessoPlace){0}, task->problems);
    if (!root)
        return NULL;
    follow_paths(task, root);
    gesso_tree_make_paths_exact(task->workshop->overlay, root, task->path);
    g_autofree char *text = gesso_xml_format(root, GESSO_ENCODING_UTF8);
    emit_text(task, text);
    return root;
}

void gesso_cook_project(GessoTask *task)
{
    g_autoptr(GessoNode) root = gesso_cook_tree(task);
    if (!root)
        return;
    gesso_entity_types_unref(gesso_entity_types_new(root, task->path, task->problems));
    gesso_budgets_free(gesso_budgets_new(root, task->path, task->problems));
}

void gesso_cook_material(GessoTask *task)
{
    g_autoptr(GessoNode) root = gesso_cook_tree(task);
}

/* ---- Particle systems */

static GessoMesh *find_mesh(const char *path, GessoPlace asker, GessoDiagnostics *problems, void *task)
{
    g_autoptr(GessoModel) model = gesso_task_await_model(task, path, GESSO_FLAT_VARIANT);
    return model ? gesso_mesh_ref(gesso_model_get_chunk(model, 0)->mesh) : NULL;
}

void gesso_cook_particles(GessoTask *task)
{
    g_autoptr(GessoNode) root = gesso_cook_tree(task);
    g_autoptr(GessoParticleSystem) system =
        root ? gesso_particle_system_new(root, task->path, find_mesh, task, task->problems) : NULL;
    if (!gesso_task_end_round(task) || !system)
        return;
    for (size_t i = 0; i < gesso_particle_system_count_emitters(system); i++) {
        const GessoEmitterInfo *emitter = gesso_particle_system_get_emitter(system, i);
        gesso_cook_need_look(task, emitter->material, GESSO_PARTICLE_FORMAT);
        if (emitter->texture)
            gesso_task_need_texture(task, emitter->texture, GESSO_READ_AS_COLOUR);
    }
    task->outcome->facts.particles = gesso_particle_system_get_most_alive(system);
}

/* ---- Actors */

static GessoModel *load_clips(const char *path, GessoPlace asker, GessoDiagnostics *problems, void *task)
{
    return gesso_task_await_model(task, path, "");
}

static void dress_chunks(GessoTask *task, const GessoActor *actor, const GessoModel *model)
{
    for (guint i = 0; i < model->chunks->len; i++) {
        const GessoChunk *chunk = gesso_model_get_chunk(model, i);
        const GessoNode *wearer = g_hash_table_lookup(actor->chunks, chunk->name);
        g_autoptr(GessoNode) material =
            wearer ? gesso_wearer_to_material(wearer, task->path, task->workshop->overlay, NULL, NULL) : NULL;
        if (material)
            gesso_cook_wear(task, material, chunk->mesh->format | GESSO_IN_LEVEL);
    }
}

void gesso_cook_actor(GessoTask *task)
{
    g_autoptr(GessoNode) root = gesso_cook_tree(task);
    g_autoptr(GessoActor) actor = root ? gesso_actor_from_node(root, task->path, task->problems) : NULL;
    g_autoptr(GessoModel) model = actor && actor->model ? gesso_task_await_model(task, actor->model, "") : NULL;
    if (!gesso_task_end_round(task) || !model)
        return;
    gesso_actor_check_chunks(actor, model, task->problems);
    g_array_unref(gesso_repertoire_new(actor, model, load_clips, task, task->problems));
    dress_chunks(task, actor, model);
}
