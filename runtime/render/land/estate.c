#include "runtime/render/land/estate.h"

#include "resources/core/parallel.h"
#include "runtime/render/land/patches.h"
#include "runtime/render/land/shading.h"
#include "runtime/render/land/streaming.h"

#define KEPT_UNUSED (30 * G_TIME_SPAN_SECOND)
#define LONGEST_STEP 0.25f /* Seconds by which rings grow between two pictures. */

typedef struct GessoEstate {
    GessoPagePool pool;
    GessoPorter *porter;
    GessoMesh *meshes[GESSO_TERRAIN_LEVELS];
    gint64 used_at;
    bool is_late;
} GessoEstate;

/* What a view keeps from its last sample. */
typedef struct {
    GessoLands ready; /* Borrowed from its scene. */
    GessoRings rings[GESSO_MOST_LANDS];
    gint64 drawn_at;
    GPtrArray *patches;
    GessoScene *scene;
    GessoView view;
} Outlook;

void gesso_renderer_release_land(GessoRenderer *renderer)
{
    GessoEstate *estate = g_steal_pointer(&renderer->estate);
    if (!estate)
        return;
    gesso_porter_free(estate->porter);
    gesso_page_pool_release(&estate->pool);
    for (int level = 0; level < GESSO_TERRAIN_LEVELS; level++)
        g_clear_pointer(&estate->meshes[level], gesso_mesh_unref);
    g_free(estate);
}

void gesso_renderer_stream_land(GessoRenderer *renderer, bool streams)
{
    renderer->streams_land = streams;
}

bool gesso_renderer_is_land_late(const GessoRenderer *renderer)
{
    return renderer->estate && renderer->estate->is_late;
}

size_t gesso_renderer_measure_land(const GessoRenderer *renderer)
{
    return renderer->estate ? gesso_page_pool_measure(&renderer->estate->pool) : 0;
}

uint64_t gesso_renderer_count_land_uploads(const GessoRenderer *renderer)
{
    return renderer->estate ? renderer->estate->pool.uploads : 0;
}

static void clear_outlook(gpointer data)
{
    Outlook *outlook = data;
    g_clear_pointer(&outlook->scene, gesso_scene_unref);
    g_clear_pointer(&outlook->patches, g_ptr_array_unref);
}

static bool may_start_thread(void)
{
    const GessoJobLender lender = gesso_jobs_set_lender((GessoJobLender){0});
    gesso_jobs_set_lender(lender);
    return !lender.run;
}

/* A height map that is still being read is left out, unless the picture waits. */
static GessoLands list_ready(const GessoLands *lands, bool streams)
{
    GessoLands ready = {0};
    for (const GessoLand *land = lands->each; land < lands->each + lands->count; land++) {
        if (streams && !gesso_relief_is_ready(gesso_terrain_get_relief(land->terrain)))
            continue;
        ready.each[ready.count] = *land;
        ready.each[ready.count++].is_ready = true;
    }
    return ready;
}

static void take_pages(GessoEstate *estate)
{
    for (GessoLandPage *page; (page = gesso_porter_take_page(estate->porter)); gesso_land_page_free(page))
        gesso_page_pool_offer(&estate->pool, page);
}

static void lay_rings(GessoEstate *estate, Outlook *outlook, const GessoLands *ready, const GessoView *view,
                      bool streams)
{
    const float seconds = fminf((float)(estate->used_at - outlook->drawn_at) / G_TIME_SPAN_SECOND, LONGEST_STEP);
    g_autoptr(GArray) wishes = g_array_new(FALSE, FALSE, sizeof(GessoPageWish));
    for (size_t i = 0; i < ready->count; i++) {
        GessoRings rings = gesso_rings_of(&ready->each[i], view);
        const bool is_same = i < outlook->ready.count && outlook->ready.each[i].source == ready->each[i].source;
        if (streams) {
            gesso_rings_fit(&rings, &estate->pool, ready, i, wishes);
            estate->is_late |= gesso_rings_hold_back(&rings, is_same ? &outlook->rings[i] : &(GessoRings){0}, seconds);
        }
        outlook->rings[i] = rings;
    }
    if (streams)
        gesso_porter_wish(estate->porter, ready, wishes);
    outlook->ready = *ready;
    outlook->drawn_at = estate->used_at;
}

static void add_items(GessoEstate *estate, Outlook *outlook, const GessoView *view)
{
    clear_outlook(outlook);
    outlook->patches = g_ptr_array_new_with_free_func((GDestroyNotify)gesso_patches_free);
    outlook->scene = gesso_scene_copy(view->scene);
    outlook->view = *view;
    outlook->view.scene = outlook->scene;
    for (size_t i = 0; i < outlook->ready.count; i++) {
        const guint first = outlook->patches->len;
        gesso_patches_choose(&outlook->ready.each[i], &outlook->rings[i], view, &estate->pool, outlook->patches);
        for (guint at = first; at < outlook->patches->len; at++) {
            const GessoPatches *patches = outlook->patches->pdata[at];
            if (!estate->meshes[patches->level])
                estate->meshes[patches->level] = gesso_patch_mesh_new(patches->level);
            gesso_scene_add_item(outlook->scene, &(GessoDrawItem){.mesh = estate->meshes[patches->level],
                                                                  .material = outlook->ready.each[i].material,
                                                                  .world = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                                                                  .keeps_shape = true,
                                                                  .patches = patches});
        }
    }
}

static void rest(GessoRenderer *renderer)
{
    if (!renderer->estate)
        return;
    renderer->estate->is_late = false;
    if (g_get_monotonic_time() - renderer->estate->used_at > KEPT_UNUSED)
        gesso_renderer_release_land(renderer);
}

bool gesso_drawing_add_lands(GessoDrawing *drawing)
{
    GessoRenderer *renderer = drawing->renderer;
    const GessoScene *scene = drawing->view->scene;
    if (!scene->lands || !scene->outdoors || !drawing->workspace) {
        rest(renderer);
        return true;
    }
    if (!renderer->estate) {
        renderer->estate = g_new0(GessoEstate, 1);
        renderer->estate->porter = gesso_porter_new();
    }
    GessoEstate *estate = renderer->estate;
    const bool streams = renderer->streams_land && may_start_thread();
    const GessoLands ready = list_ready(scene->lands, streams);
    estate->used_at = g_get_monotonic_time();
    estate->is_late = ready.count < scene->lands->count;
    if (!gesso_page_pool_prepare(&estate->pool, scene->lands, drawing->problems))
        return false;
    take_pages(estate);

    Outlook *outlook = gesso_workspace_keep(drawing->workspace, "terrains", sizeof *outlook, clear_outlook);
    lay_rings(estate, outlook, &ready, drawing->view, streams);
    add_items(estate, outlook, drawing->view);
    drawing->view = &outlook->view;
    return ready.count == 0 || !scene->outdoors->has_shadows ||
           gesso_drawing_offer_shade(drawing, &ready, outlook->rings, streams ? estate->porter : NULL,
                                     &estate->is_late);
}
