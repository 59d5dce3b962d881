#include "editor/cli/serve.h"

#include "editor/build/live.h"
#include "editor/cli/costs.h"
#include "editor/cli/driver-cache.h"
#include "editor/cli/guard.h"
#include "editor/cli/portrait.h"
#include "editor/cli/sources/model-convert.h"
#include "editor/cli/sources/subject.h"
#include "editor/cli/trial.h"
#include "materials/requests/requests.h"
#include "resources/core/priority.h"
#include "resources/formats/environment-file.h"
#include "resources/formats/image-file.h"
#include "resources/formats/model-file.h"
#include "resources/formats/photograph.h"
#include "resources/import/built/export.h"
#include "resources/import/model.h"
#include "resources/import/settings.h"
#include "resources/worker/assets.h"
#include "resources/worker/live-build.h"
#include "resources/xml/xml.h"
#include "runtime/animation/posture.h"
#include "runtime/project/diff/thumbnail-cache.h"

#include <fcntl.h>
#include <unistd.h>

enum { THUMBNAIL_SIDE = 256, PIPE_BYTES = 1 << 20 };

typedef struct {
    GessoCompiler *compiler;
    GessoGraphics graphics;
    GessoLiveBuilder *live;
} Server;

typedef struct {
    GessoReader in;
    GByteArray *out;
    GessoDiagnostics *problems;
} Exchange;

static void compile(Server *server, Exchange *exchange)
{
    g_auto(GessoCompileJob) job = {0};
    if (!gesso_compile_job_read(&job, &exchange->in))
        return;
    if (!server->compiler)
        server->compiler = gesso_cli_compiler_new();
    g_autoptr(GessoEffect) effect = gesso_compiler_compile(server->compiler, &job.request, exchange->problems);
    gesso_write_strings(exchange->out, (const char *const *)job.request.files->pdata);
    if (effect)
        gesso_effect_write(effect, exchange->out);
}

static void try_material(Server *server, Exchange *exchange)
{
    g_autoptr(GessoMaterial) material = gesso_trial_job_read(&exchange->in);
    if (material && gesso_graphics_start(&server->graphics, exchange->problems) &&
        gesso_trial_draw(&server->graphics, material, exchange->problems))
        gesso_driver_cache_wait();
}

static void disassemble(Server *server, Exchange *exchange)
{
    size_t size = 0;
    const void *block = gesso_read_block(&exchange->in, &size);
    g_autofree uint32_t *words = g_memdup2(block, size);
    g_autofree char *text = gesso_spirv_disassemble(words, size / sizeof *words);
    gesso_write_string(exchange->out, text);
}

static void write_with_thumbnail(const GessoImage *image, GByteArray *out)
{
    if (!image)
        return;
    g_autoptr(GessoImage) thumbnail = gesso_image_new_thumbnail(image, THUMBNAIL_SIDE);
    gesso_image_write(image, out);
    gesso_image_write(thumbnail, out);
}

static void load_image(Server *server, Exchange *exchange)
{
    g_autoptr(GessoImage) image = gesso_image_import(gesso_read_string(&exchange->in), exchange->problems);
    write_with_thumbnail(image, exchange->out);
}

static void load_stored_image(Server *server, Exchange *exchange)
{
    g_autoptr(GessoImage) image = gesso_image_load(gesso_read_string(&exchange->in), exchange->problems);
    write_with_thumbnail(image, exchange->out);
}

static void load_photograph(Server *server, Exchange *exchange)
{
    g_autoptr(GessoImage) image = gesso_photograph_load(gesso_read_string(&exchange->in), exchange->problems);
    write_with_thumbnail(image, exchange->out);
}

static void measure_costs(Server *server, Exchange *exchange)
{
    const GessoCosts costs = gesso_cli_measure(gesso_read_string(&exchange->in));
    gesso_write_raw(exchange->out, &costs, sizeof costs);
}

static void load_mesh(Server *server, Exchange *exchange)
{
    g_autoptr(GessoMesh) mesh = gesso_model_import_mesh(gesso_read_string(&exchange->in), exchange->problems);
    if (mesh)
        gesso_mesh_write(mesh, exchange->out);
}

static void load_embedded_image(Server *server, Exchange *exchange)
{
    const char *name = gesso_read_string(&exchange->in);
    size_t size = 0;
    const void *block = gesso_read_block(&exchange->in, &size);
    g_autoptr(GBytes) bytes = g_bytes_new(block, size);
    g_autoptr(GessoImage) image = gesso_image_decode(bytes, name, exchange->problems);
    write_with_thumbnail(image, exchange->out);
}

static void load_model(Server *server, Exchange *exchange)
{
    const char *path = gesso_read_string(&exchange->in);
    g_autoptr(GessoModel) model = gesso_model_import(path, exchange->problems);
    if (!model)
        return;
    gesso_model_review(model, path, exchange->problems);
    gesso_model_write(model, exchange->out);
    for (guint i = 0; i < model->chunks->len; i++) {
        const GessoChunkFacts facts = gesso_chunk_get_facts(model, (int)i);
        gesso_write_raw(exchange->out, &facts, sizeof facts);
    }
}

static void survey_model(Server *server, Exchange *exchange)
{
    const char *path = gesso_read_string(&exchange->in);
    g_autoptr(GessoModel) model = gesso_model_import(path, exchange->problems);
    if (!model)
        return;
    gesso_model_review(model, path, exchange->problems);
    g_autoptr(GessoPosture) rest = gesso_posture_new(model);
    const GessoBounds bounds = gesso_posture_measure(rest, NULL);
    GessoModelSurvey survey = {.chunks = model->chunks->len, .images = model->images->len};
    for (guint i = 0; i < model->parts->len; i++)
        survey.triangles += gesso_model_get_chunk(model, gesso_model_get_part(model, i)->chunk)->mesh->index_count / 3;
    for (int axis = 0; axis < 3; axis++)
        survey.longest_side = MAX(survey.longest_side, (double)bounds.max[axis] - bounds.min[axis]);
    gesso_write_raw(exchange->out, &survey, sizeof survey);
}

static GessoModel *bake_actor(const char *path, const char *text, GessoDiagnostics *problems)
{
    GessoNode *root = gesso_xml_parse(text, path, problems);
    if (!root)
        return NULL;
    g_autoptr(GessoPropertyDocument) document =
        gesso_property_document_new_untitled(path, gesso_actor_get_schemas(), root);
    g_autoptr(GessoLoadedActor) loaded = gesso_loaded_actor_from_document(document, problems);
    return gesso_loaded_actor_bake(loaded, problems);
}

static void export_model(Server *server, Exchange *exchange)
{
    const char *source = gesso_read_string(&exchange->in);
    const char *actor = gesso_read_string(&exchange->in);
    const char *path = gesso_read_string(&exchange->in);
    const GessoBinOptions options = {.builds_textures = gesso_read_u32(&exchange->in) != 0};
    if (exchange->in.failed)
        return;
    g_autoptr(GessoModel) model =
        actor ? bake_actor(source, actor, exchange->problems) : gesso_model_import(source, exchange->problems);
    g_autoptr(GessoBinReport) report = model ? gesso_bin_export(model, path, options, exchange->problems) : NULL;
    if (!report)
        return;
    GessoExportSummary summary = {report->bytes, model->chunks->len, 0, report->textures ? report->textures->len : 0};
    for (guint i = 0; i < model->chunks->len; i++)
        summary.chunks_with_normals += report->chunks[i].has_normals;
    gesso_write_raw(exchange->out, &summary, sizeof summary);
}

static void load_environment(Server *server, Exchange *exchange)
{
    const char *path = gesso_read_string(&exchange->in);
    g_autoptr(GessoEnvironment) environment = gesso_environment_load(path, gesso_image_import, exchange->problems);
    if (environment)
        gesso_environment_write(environment, exchange->out);
}

static void build_live(Server *server, Exchange *exchange)
{
    if (!server->live)
        server->live = gesso_live_builder_new();
    gesso_live_builder_answer(server->live, &exchange->in, exchange->out, exchange->problems);
}

static void draw_thumbnail(Server *server, Exchange *exchange)
{
    const char *path = gesso_read_string(&exchange->in);
    g_autoptr(GessoImage) picture = path ? gesso_portrait_take_thumbnail(path, exchange->problems) : NULL;
    if (picture)
        gesso_image_write(picture, exchange->out);
}

static const struct {
    const char *name;
    void (*run)(Server *server, Exchange *exchange);
} jobs[] = {
    {GESSO_JOB_COMPILE, compile},
    {GESSO_JOB_TRIAL, try_material},
    {GESSO_JOB_DISASSEMBLE, disassemble},
    {GESSO_JOB_IMAGE, load_image},
    {GESSO_JOB_STORED_IMAGE, load_stored_image},
    {GESSO_JOB_PHOTOGRAPH, load_photograph},
    {GESSO_JOB_COSTS, measure_costs},
    {GESSO_JOB_MESH, load_mesh},
    {GESSO_JOB_ENVIRONMENT, load_environment},
    {GESSO_JOB_MODEL, load_model},
    {GESSO_JOB_EMBEDDED_IMAGE, load_embedded_image},
    {GESSO_JOB_EXPORT_MODEL, export_model},
    {GESSO_JOB_SURVEY_MODEL, survey_model},
    {GESSO_JOB_LIVE_BUILD, build_live},
    {GESSO_JOB_THUMBNAIL, draw_thumbnail},
};

static void run_job(Server *server, Exchange *exchange)
{
    const char *name = gesso_read_string(&exchange->in);
    bool known = false;
    for (size_t i = 0; i < G_N_ELEMENTS(jobs) && !known; i++) {
        known = g_strcmp0(jobs[i].name, name) == 0;
        if (known)
            jobs[i].run(server, exchange);
    }
    if (!known || exchange->in.failed)
        gesso_diagnostics_error(exchange->problems, (GessoPlace){0},
                                "gesso and gesso-cli are of different builds; start Gesso again");
}

static GBytes *read_request(void)
{
    uint32_t size = 0;
    if (!gesso_read_exactly(STDIN_FILENO, &size, sizeof size))
        return NULL;
    g_autofree void *data = g_try_malloc(size);
    if (!data || !gesso_read_exactly(STDIN_FILENO, data, size))
        return NULL;
    return g_bytes_new_take(g_steal_pointer(&data), size);
}

static bool answer(Server *server, GBytes *request, int descriptor)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GByteArray) body = g_byte_array_new();
    run_job(server, &(Exchange){gesso_reader_of(request), body, problems});
    g_autoptr(GByteArray) head = g_byte_array_new();
    gesso_diagnostics_write(problems, head);
    const uint32_t size = head->len + body->len;
    g_byte_array_prepend(head, (const guint8 *)&size, sizeof size);
    return gesso_write_exactly(descriptor, head->data, head->len) &&
           gesso_write_exactly(descriptor, body->data, body->len);
}

int gesso_serve(bool draws)
{
    gesso_guard_follow_parent();
    gesso_yield_to_window();
    /* What a library prints must not mix with the replies. */
    const int replies = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    /* A message that fits the pipe passes without a turn of the editor's main loop for each piece. */
    fcntl(replies, F_SETPIPE_SZ, PIPE_BYTES);
    fcntl(STDIN_FILENO, F_SETPIPE_SZ, PIPE_BYTES);
    Server server = {0};
    if (draws && gesso_graphics_start(&server.graphics, NULL))
        gesso_renderer_warm_up(server.graphics.renderer);
    for (;;) {
        g_autoptr(GBytes) request = read_request();
        if (!request || !answer(&server, request, replies))
            break;
    }
    g_clear_pointer(&server.live, gesso_live_builder_free);
    gesso_graphics_clear(&server.graphics);
    g_clear_pointer(&server.compiler, gesso_compiler_free);
    return EXIT_SUCCESS;
}
