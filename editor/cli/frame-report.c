#include "editor/cli/frame-report.h"

#include "editor/cli/guard.h"
#include "editor/cli/json.h"
#include "resources/core/amounts.h"
#include "runtime/render/picture-statistics.h"

#define TRIES 3 /* The first pays for targets and uploads. */

static GessoStatistics *measure(const GessoShoot *shoot)
{
    const GessoRenderOptions *options = gesso_render_options_get();
    g_autoptr(GessoPicture) picture = gesso_picture_new(shoot->graphics->renderer);
    g_autoptr(GessoScene) scene = gesso_shoot_stage(shoot, 0);
    scene->keeps_statistics = true;
    GessoStatistics *best = NULL;
    for (int i = 0; i < TRIES; i++) {
        gesso_guard_begin(shoot->activity, shoot->file);
        gesso_picture_begin(picture, scene, options->width, options->height);
        GessoStatistics *latest =
            gesso_picture_add_sample(picture, NULL) ? gesso_picture_get_statistics(picture) : NULL;
        if (latest && (!best || latest->work.seconds < best->work.seconds)) {
            g_clear_pointer(&best, gesso_statistics_unref);
            best = gesso_statistics_ref(latest);
        }
    }
    gesso_guard_end();
    return best;
}

static void add_work(JsonBuilder *json, const GessoWork *work)
{
    gesso_json_add_count(json, "instances", work->instances);
    gesso_json_add_count(json, "vertices", work->vertices);
    gesso_json_add_count(json, "triangles", work->triangles);
    gesso_json_add_count(json, "textures", work->textures);
    gesso_json_add_number(json, "seconds", work->seconds);
}

static void add_textures(JsonBuilder *json, const GessoDrawFacts *draw)
{
    gesso_json_begin_array(json, "reads");
    for (uint64_t i = 0; i < draw->work.textures; i++) {
        json_builder_begin_object(json);
        gesso_json_add_text(json, "name", draw->textures[i].name);
        gesso_json_add_text(json, "file", draw->textures[i].file);
        gesso_json_add_count(json, "width", (uint64_t)draw->textures[i].width);
        gesso_json_add_count(json, "height", (uint64_t)draw->textures[i].height);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}

static void add_pass(JsonBuilder *json, const GessoPassFacts *pass)
{
    json_builder_begin_object(json);
    gesso_json_add_text(json, "name", pass->name);
    add_work(json, &pass->work);
    gesso_json_begin_array(json, "draws");
    for (guint i = 0; i < pass->draws->len; i++) {
        const GessoDrawFacts *draw = gesso_pass_facts_get_draw(pass, i);
        json_builder_begin_object(json);
        gesso_json_add_text(json, "effect", draw->effect);
        gesso_json_add_text(json, "pass", draw->pass);
        add_work(json, &draw->work);
        add_textures(json, draw);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
    json_builder_end_object(json);
}

static void add_to_json(JsonBuilder *json, const GessoStatistics *statistics)
{
    gesso_json_begin_object(json, "stats");
    gesso_json_add_text(json, "quality", statistics->quality);
    gesso_json_add_count(json, "items", statistics->items);
    gesso_json_add_count(json, "items_out_of_view", statistics->items_unseen);
    if (statistics->terrain_budget > 0) {
        gesso_json_add_count(json, "terrain_bytes", statistics->terrain_bytes);
        gesso_json_add_count(json, "terrain_budget", statistics->terrain_budget);
    }
    gesso_json_add_count(json, "draw_count", statistics->work.draws);
    add_work(json, &statistics->work);
    gesso_json_begin_array(json, "passes");
    for (guint i = 0; i < statistics->passes->len; i++)
        add_pass(json, gesso_statistics_get_pass(statistics, i));
    json_builder_end_array(json);
    json_builder_end_object(json);
}

static void add_line(GString *text, const char *name, const GessoWork *work)
{
    const uint64_t counts[] = {work->draws, work->vertices, work->triangles, work->textures};
    g_string_append_printf(text, "%s%*s", name, (int)MAX(24 - g_utf8_strlen(name, -1), 0), "");
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        g_autofree char *count = gesso_format_count(counts[i]);
        g_string_append_printf(text, " %10s", count);
    }
    g_string_append_printf(text, " %10.2f\n", 1000 * work->seconds);
}

static void add_to_text(GString *text, const GessoStatistics *statistics)
{
    g_string_append_printf(text, "%-24s %10s %10s %10s %10s %10s\n", "Pass", "Draws", "Vertices", "Triangles",
                           "Textures", "ms");
    for (guint i = 0; i < statistics->passes->len; i++) {
        const GessoPassFacts *pass = gesso_statistics_get_pass(statistics, i);
        add_line(text, pass->name, &pass->work);
    }
    add_line(text, "Frame", &statistics->work);
    if (statistics->terrain_budget > 0)
        g_string_append_printf(text, "Terrain memory: %zu of %zu MiB\n", (statistics->terrain_bytes >> 20) + 1,
                               statistics->terrain_budget >> 20);
}

void gesso_report_frame(GessoRun *run, const GessoShoot *shoot)
{
    g_autoptr(GessoStatistics) statistics = measure(shoot);
    if (!statistics)
        return;
    add_to_json(run->json, statistics);
    add_to_text(run->text, statistics);
}
