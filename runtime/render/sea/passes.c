#include "runtime/render/sea/passes.h"

#include "runtime/gpu/made-targets.h"
#include "runtime/render/batches.h"
#include "runtime/render/footprint.h"
#include "runtime/render/items.h"
#include "runtime/render/refraction/refraction.h"
#include "runtime/render/sea/offers.h"

#define DROPS 480
#define SPRAY_SECONDS 2.2
#define LEAST_SPRAYING_SPEED 1.2F /* Metres a second. */

typedef struct {
    GessoTarget surface;         /* Which water each pixel sees. */
    GessoTarget joint;           /* That, with the picture's depth. */
    GessoTarget stirring;        /* What splashes add to it. */
    GessoTarget survey, colours; /* Half as wide and high. */
    GessoTarget coarse;          /* Those colours, with the survey's stencil. */
    bool is_stirred;
    GessoSeaGridSize size;
    GessoMesh *grid, *drops;
} Kept;

typedef struct {
    const GessoDrawing *drawing;
    const GessoSea *sea;
    Kept *kept;
    GessoSeaGrid grid;
    GessoSeaSide side;
} Job;

static void clear_kept(gpointer data)
{
    Kept *kept = data;
    gesso_joint_target_release(&kept->joint);
    gesso_joint_target_release(&kept->coarse);
    gesso_target_release(&kept->survey);
    gesso_target_release(&kept->colours);
    gesso_target_release(&kept->surface);
    gesso_target_release(&kept->stirring);
    g_clear_pointer(&kept->grid, gesso_mesh_unref);
    g_clear_pointer(&kept->drops, gesso_mesh_unref);
}

static GessoMesh *new_drops(void)
{
    static const uint32_t corners[] = {0, 1, 3, 0, 3, 2};
    GessoMesh *mesh = gesso_mesh_new(0, 4 * DROPS, 6 * DROPS);
    float *place = mesh->streams[GESSO_STREAM_POSITION];
    for (int i = 0; i < 4 * DROPS; i++) {
        *place++ = i & 1 ? 1 : -1;
        *place++ = i & 2 ? 1 : -1;
        *place++ = (float)(i >> 2);
    }
    for (uint32_t i = 0; i < 6 * DROPS; i++)
        mesh->indices[i] = i / 6 * 4 + corners[i % 6];
    return mesh;
}

static Kept *keep(const GessoDrawing *drawing)
{
    const GessoTarget *picture = drawing->where.target;
    const int width = picture->width;
    const int height = picture->height;
    Kept *kept = gesso_workspace_keep(drawing->workspace, "sea", sizeof *kept, clear_kept);
    const GessoSeaGridSize size = gesso_sea_grid_choose_size(drawing->view);
    if (kept->size.rows != size.rows) {
        g_clear_pointer(&kept->grid, gesso_mesh_unref);
        kept->grid = gesso_sea_grid_new_mesh(size);
        kept->size = size;
    }
    if (!kept->drops)
        kept->drops = new_drops();
    kept->is_stirred |= kept->stirring.width != width || kept->stirring.height != height;
    const GessoTarget *const colours[GESSO_MOST_COLOUR_TARGETS] = {&kept->surface};
    const bool is_ready =
        gesso_target_prepare(&kept->surface, width, height, GESSO_PIXELS_RGBA32F, true, drawing->problems) &&
        gesso_target_prepare(&kept->stirring, width, height, GESSO_PIXELS_RGBA16F, false, drawing->problems) &&
        gesso_joint_target_set(&kept->joint, colours, picture, drawing->problems);
    return is_ready ? kept : NULL;
}

/* A material may go without any of them. */
static bool add_pass(const GessoDrawing *drawing, const char *name, GessoMesh *mesh)
{
    const GessoSea *sea = drawing->view->scene->sea;
    const GessoPass *pass = gesso_sea_find_pass(sea, name);
    const GessoDrawItem item = {.mesh = mesh ? mesh : drawing->renderer->screen_effects.triangle,
                                .material = sea->material,
                                .world = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
    return !pass || gesso_drawing_add_item(drawing, &item, pass, 1);
}

static GessoDrawing aim_at(const GessoDrawing *drawing, GessoTarget *target)
{
    GessoDrawing aimed = *drawing;
    aimed.where.target = target;
    aimed.as_layer = false;
    return aimed;
}

/* Half in the water, a pixel's side is that of the first surface along it, even where something hides that. */
static bool add_grid(const Job *job)
{
    Kept *kept = job->kept;
    const GessoDrawing alone = aim_at(job->drawing, &kept->surface);
    const GessoDrawing among_items = aim_at(job->drawing, &kept->joint);
    gesso_target_clear_colour(&kept->surface, (const float[4]){0});
    if (job->side == GESSO_SEA_SIDE_BOTH) {
        gesso_target_clear_depth(&kept->surface);
        if (job->grid.is_seen && !add_pass(&alone, "Grid", kept->grid))
            return false;
    }
    if (job->grid.is_seen && !add_pass(&among_items, "Grid", kept->grid))
        return false;
    gesso_workspace_offer_texture(alone.workspace, "gessoOceanSurface", (GessoDrawArgument){.target = &kept->surface});
    return true;
}

/* The pixels that its rings may have reached. */
static GessoArea find_rings(const Job *job, const GessoSplash *splash)
{
    const GessoOcean *ocean = job->sea->ocean;
    const float age = (float)(job->sea->time - splash->time);
    const float radius = 1.5F * (splash->radius + (0.7F + 1.2F * sqrtf(splash->radius)) * age);
    const float reach = gesso_ocean_get_reach(ocean);
    const vec3s place = splash->position;
    const GessoBounds box =
        gesso_bounds_of_box((const float[]){place.x - radius, ocean->level - reach, place.z - radius},
                            (const float[]){place.x + radius, ocean->level + reach, place.z + radius});
    const GessoFootprint footprint = gesso_view_find_footprint_of(job->drawing->view, &box);
    return gesso_view_misses_box(job->drawing->view, &box)
               ? (GessoArea){0}
               : gesso_footprint_get_area(&footprint, job->drawing->view, 1);
}

static bool add_rings(const Job *job)
{
    Kept *kept = job->kept;
    if (kept->is_stirred)
        gesso_target_clear_colour(&kept->stirring, (const float[4]){0});
    kept->is_stirred = job->sea->splash_count > 0;
    GessoDrawing stirring = aim_at(job->drawing, &kept->stirring);
    for (size_t i = 0; i < job->sea->splash_count; i++) {
        stirring.where.cut = find_rings(job, &job->sea->splashes[i]);
        gesso_drawing_offer_splash(&stirring, &job->grid, &job->sea->splashes[i]);
        if (stirring.where.cut.width > 0 && stirring.where.cut.height > 0 && !add_pass(&stirring, "Rings", NULL))
            return false;
    }
    gesso_workspace_offer_texture(stirring.workspace, "gessoOceanStirring",
                                  (GessoDrawArgument){.target = &kept->stirring});
    return true;
}

static bool add_spray(const Job *job)
{
    for (size_t i = 0; i < job->sea->splash_count; i++) {
        const GessoSplash *splash = &job->sea->splashes[i];
        if (job->sea->time - splash->time > SPRAY_SECONDS || splash->speed < LEAST_SPRAYING_SPEED)
            continue;
        gesso_drawing_offer_splash(job->drawing, &job->grid, splash);
        if (!add_pass(job->drawing, "Spray", job->kept->drops))
            return false;
    }
    return true;
}

static void offer_stride(const Job *job, int stride)
{
    const GessoTarget *survey = &job->kept->survey;
    const double numbers[] = {1.0 / survey->stored_width, 1.0 / survey->stored_height, stride};
    gesso_workspace_offer_numbers(job->drawing->workspace, "gessoOceanCoarse", numbers, G_N_ELEMENTS(numbers));
}

static bool add_survey(const Job *job)
{
    GessoTarget *survey = &job->kept->survey;
    const GessoTarget *picture = job->drawing->where.target;
    const GessoDrawing drawing = aim_at(job->drawing, survey);
    if (!gesso_target_prepare(survey, (picture->width + 1) / 2, (picture->height + 1) / 2, GESSO_PIXELS_RGBA8, true,
                              drawing.problems))
        return false;
    gesso_target_clear_colour(survey, (const float[4]){0});
    gesso_target_clear_depth(survey);
    offer_stride(job, 2);
    if (!add_pass(&drawing, "FindSea", NULL) || !add_pass(&drawing, "Survey", NULL))
        return false;
    gesso_workspace_offer_texture(drawing.workspace, "gessoOceanSurvey", (GessoDrawArgument){.target = survey});
    return true;
}

static bool add_colours(const GessoDrawing *drawing)
{
    return add_pass(drawing, "FindShallows", NULL) && add_pass(drawing, "Deep", NULL) &&
           add_pass(drawing, "Shallow", NULL);
}

static bool add_coarse_colours(const Job *job)
{
    Kept *kept = job->kept;
    const GessoDrawing drawing = aim_at(job->drawing, &kept->coarse);
    const GessoTarget *const colours[GESSO_MOST_COLOUR_TARGETS] = {&kept->colours};
    if (!gesso_target_prepare(&kept->colours, kept->survey.width, kept->survey.height, GESSO_PIXELS_RGBA16F, false,
                              drawing.problems) ||
        !gesso_joint_target_set(&kept->coarse, colours, &kept->survey, drawing.problems))
        return false;
    gesso_target_clear_colour(&kept->colours, (const float[4]){0});
    if (!add_colours(&drawing))
        return false;
    gesso_workspace_offer_texture(drawing.workspace, "gessoOceanColours",
                                  (GessoDrawArgument){.target = &kept->colours});
    return add_pass(job->drawing, "Enlarge", NULL);
}

static bool add_top(const Job *job)
{
    if (!add_survey(job))
        return false;
    if (job->drawing->view->scene->quality != GESSO_QUALITY_HIGH && gesso_sea_find_pass(job->sea, "Enlarge"))
        return add_coarse_colours(job);
    offer_stride(job, 1);
    return add_colours(job->drawing);
}

static bool add_underside(const GessoDrawing *drawing)
{
    return add_pass(drawing, "FindBeneath", NULL) && add_pass(drawing, "Beneath", NULL) &&
           add_pass(drawing, "Underwater", NULL);
}

static bool add_shading(const Job *job)
{
    const GessoDrawing *drawing = job->drawing;
    const bool is_wet = job->side != GESSO_SEA_SIDE_ABOVE;
    const bool is_dry = job->side != GESSO_SEA_SIDE_UNDER;
    if (!job->grid.is_seen && drawing->view->scene->camera.is_orthographic)
        return add_pass(drawing, "Section", NULL);
    return (!is_wet || add_underside(drawing)) && (!is_dry || (add_top(job) && add_spray(job))) &&
           (!is_wet || !is_dry || add_pass(drawing, "Waterline", NULL));
}

/* ---- What is seen through the surface. It is drawn again with all the rest, but the surface then hides it. */

static bool lies_beyond(const Job *job, const GessoBounds *bounds)
{
    return (bounds->centre[1] - job->sea->ocean->level) * (float)job->side < 0;
}

static bool lies_across(const Job *job, const GessoBounds *bounds)
{
    const GessoOcean *ocean = job->sea->ocean;
    const float reach = gesso_ocean_get_reach(ocean);
    return job->side != GESSO_SEA_SIDE_BOTH && job->grid.is_seen && bounds->min[1] < ocean->level + reach &&
           bounds->max[1] > ocean->level - reach;
}

static void clear_stencil_only(GessoPassStates *states)
{
    states->blend.write_mask = 0;
    states->depth.write = false;
    states->depth.front = (GessoStencilFace){.pass = GESSO_STENCIL_ZERO, .compare = GESSO_COMPARE_ALWAYS};
}

static void keep_to_stencil(GessoPassStates *states)
{
    states->depth.front = (GessoStencilFace){.compare = GESSO_COMPARE_NOT_EQUAL};
}

static bool add_stencilled(const Job *job, const GessoQueue *queue, void (*alter)(GessoPassStates *))
{
    g_autoptr(GPtrArray) memory = g_ptr_array_new_with_free_func(g_free);
    g_autofree GessoQueued *entries = g_memdup2(queue->entries, queue->count * sizeof *entries);
    for (size_t i = 0; i < queue->count; i++) {
        GessoTechnique *technique = g_memdup2(entries[i].technique, sizeof *technique);
        technique->passes = g_memdup2(technique->passes, technique->pass_count * sizeof *technique->passes);
        g_ptr_array_add(memory, technique);
        g_ptr_array_add(memory, technique->passes);
        for (size_t pass = 0; pass < technique->pass_count; pass++) {
            GessoPassStates *states = &technique->passes[pass].states;
            alter(states);
            states->depth.back = states->depth.front;
            states->depth.stencil = true;
            states->depth.stencil_read_mask = states->depth.stencil_write_mask = UINT8_MAX;
            states->stencil_reference = 0;
        }
        entries[i].technique = technique;
    }
    return gesso_drawing_add_blended_items(job->drawing, &(GessoQueue){.entries = entries, .count = queue->count});
}

/* Their far parts. The grid sets the stencil, and their near parts clear it again. */
static bool add_items_across(const Job *job, const GessoQueue *across)
{
    const GessoDrawing *drawing = job->drawing;
    GessoTarget *picture = drawing->where.target;
    gesso_drawing_forget_copy(drawing);
    gesso_target_copy_depth(&job->kept->surface, picture);
    gesso_target_fill_stencil(picture, 0);
    if (!gesso_drawing_copy_scene(drawing, job->sea->material->effect) ||
        !gesso_drawing_offer_sea(drawing, &job->grid, job->side) || !add_grid(job) ||
        !add_stencilled(job, across, clear_stencil_only))
        return false;
    gesso_target_copy_depth_in(picture, &job->kept->surface, (GessoArea){0, 0, picture->width, picture->height});
    return add_stencilled(job, across, keep_to_stencil);
}

static bool add_items_beyond(const Job *job, const GessoQueue *queue)
{
    g_autofree GessoQueued *entries = g_new(GessoQueued, 2 * queue->count);
    GessoQueue beyond = {.entries = entries};
    GessoQueue across = {.entries = entries + queue->count};
    for (size_t i = 0; i < queue->count; i++) {
        const GessoQueued *entry = &queue->entries[i];
        if (entry->turn == GESSO_TURN_BLENDED && lies_across(job, &entry->bounds))
            across.entries[across.count++] = *entry;
        else if (entry->turn == GESSO_TURN_BLENDED && lies_beyond(job, &entry->bounds))
            beyond.entries[beyond.count++] = *entry;
    }
    return (beyond.count == 0 || gesso_drawing_add_blended_items(job->drawing, &beyond)) &&
           (across.count == 0 || add_items_across(job, &across));
}

static bool add_particles_beyond(const Job *job, GessoTarget *opaque)
{
    GessoDrawing drawing = *job->drawing;
    GessoView view = *drawing.view;
    GessoScene scene = *view.scene;
    g_autoptr(GArray) beyond = g_array_new(FALSE, FALSE, sizeof(GessoSceneParticles));
    for (guint i = 0; i < scene.particles->len; i++) {
        const GessoSceneParticles *particles = &g_array_index(scene.particles, GessoSceneParticles, i);
        GessoBounds bounds;
        if (gesso_particle_frame_measure(particles->frame, &bounds) && lies_beyond(job, &bounds))
            g_array_append_vals(beyond, particles, 1);
    }
    scene.particles = beyond;
    view.scene = &scene;
    drawing.view = &view;
    return beyond->len == 0 || gesso_drawing_add_particles(&drawing, opaque);
}

bool gesso_drawing_add_sea(GessoDrawing *drawing, const GessoQueue *queue, GessoTarget *opaque)
{
    const GessoView *view = drawing->view;
    if (!view->scene->sea || !drawing->workspace)
        return true;
    Job job = {drawing, view->scene->sea, keep(drawing), .side = gesso_view_find_sea_side(view)};
    if (!job.kept)
        return false;
    job.grid = gesso_sea_grid_lay(view, job.sea->ocean, job.kept->size);
    if (!job.grid.is_seen && job.side == GESSO_SEA_SIDE_ABOVE && !view->scene->camera.is_orthographic)
        return true;
    if (!add_items_beyond(&job, queue) || !add_particles_beyond(&job, opaque))
        return false;
    gesso_drawing_forget_copy(drawing);
    if (!gesso_drawing_copy_scene(drawing, job.sea->material->effect))
        return false;
    gesso_device_name_pass(drawing->renderer->device, "Ocean");
    gesso_target_fill_stencil(drawing->where.target, 0);
    const bool is_drawn =
        gesso_drawing_offer_sea(drawing, &job.grid, job.side) && add_grid(&job) && add_rings(&job) && add_shading(&job);
    gesso_drawing_forget_copy(drawing);
    drawing->is_hazed |= job.side == GESSO_SEA_SIDE_UNDER;
    return is_drawn;
}
