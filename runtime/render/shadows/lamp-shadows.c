#include "runtime/render/shadows/lamp-shadows.h"

#include "resources/formats/vector.h"
#include "runtime/render/items.h"
#include "runtime/render/shadows/casters.h"

#include <string.h>

/* level/shadows.fxh has the first four too. */
#define FACE_SIDE 512
#define SPOT_SIDE (2 * FACE_SIDE)
#define MARGIN 4   /* Texels round each face, so that the filter never reads another. */
#define NEAR 0.05f /* Metres. */
#define CELL_WIDTH (3 * FACE_SIDE)
#define CELL_HEIGHT (2 * FACE_SIDE)
#define WIDEST_SPOT 125.0f /* Degrees. Beyond this, a cube has the finer texels. */
#define SLOPE_BIAS 3.25f
#define SOFTENING 1.25 /* Texels. */
#define KEPT_UNUSED (30 * G_TIME_SPAN_SECOND)

typedef struct {
    const GessoDrawItem *item;
    const GessoPass *pass;
    GessoBounds bounds;
    uint64_t hash; /* 0 until a lamp reaches it. */
} Caster;

static GessoLampOutlook get_outlook(const GessoLamp *lamp)
{
    GessoLampOutlook outlook = {.back = {0, 0, 1}};
    memcpy(outlook.position, lamp->position, sizeof outlook.position);
    if (lamp->angle > 0 && lamp->angle <= WIDEST_SPOT) {
        gesso_vec3_store(glms_vec3_negate(gesso_vec3_load(lamp->direction)), outlook.back);
        outlook.zoom = 1 / tanf(glm_rad(lamp->angle) / 2);
    }
    return outlook;
}

/* -1 if it has none. */
static int find_cell(const GessoLampMaps *maps, const GessoLampOutlook *outlook)
{
    for (int i = 0; i < maps->capacity; i++)
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): 0 against -0 costs one needless draw.
        if (memcmp(&maps->cells[i].outlook, outlook, sizeof *outlook) == 0)
            return i;
    return -1;
}

int gesso_drawing_get_shadow_slot(const GessoDrawing *drawing, const GessoLamp *lamp)
{
    const GessoLampMaps *maps = &drawing->renderer->shadow_maps.lamps;
    if (!lamp->has_shadows || !(drawing->where.features & GESSO_FEATURE_LAMP_SHADOWS))
        return 0;
    const GessoLampOutlook outlook = get_outlook(lamp);
    const int cell = find_cell(maps, &outlook);
    return cell >= 0 && maps->cells[cell].last_use == maps->uses ? cell + 1 : 0;
}

/* ---- Faces */

/* As GessoLampReaches chooses them. Right and up follow from `back` by the formula of Duff and others. */
static GessoCameraAxes get_face_axes(const GessoLampOutlook *outlook, int face)
{
    const vec3s back = gesso_vec3_load(outlook->back);
    const float sign = back.z >= 0 ? 1 : -1;
    const float scale = -1 / (sign + back.z);
    const float both = back.x * back.y * scale;
    const vec3s axes[] = {
        back,
        gesso_vec3(1 + sign * back.x * back.x * scale, sign * both, -sign * back.x),
        gesso_vec3(both, sign + back.y * back.y * scale, -back.y),
    };
    const float side = face < 3 ? 1 : -1;
    GessoCameraAxes chosen;
    gesso_vec3_store(glms_vec3_scale(axes[face % 3], side), chosen.back);
    gesso_vec3_store(glms_vec3_scale(axes[(face + 1) % 3], side), chosen.right);
    gesso_vec3_store(axes[(face + 2) % 3], chosen.up);
    return chosen;
}

/* It has no far plane, so a depth means the same for every lamp. */
static GessoView get_face_view(const GessoLampOutlook *outlook, int face, const GessoView *view)
{
    const int side = outlook->zoom > 0 ? SPOT_SIDE : FACE_SIDE;
    const float zoom = (outlook->zoom > 0 ? outlook->zoom : 1) * (float)(side - 2 * MARGIN) / (float)side;
    GessoView seen = {
        .scene = view->scene,
        .environment = view->environment,
        .width = side,
        .height = side,
        .bounds = view->bounds,
        .axes = get_face_axes(outlook, face),
        .spread = {1 / zoom, 1 / zoom},
        .projection = {[0] = zoom, [5] = zoom, [10] = -1, [11] = -1, [14] = -NEAR},
    };
    memcpy(seen.eye, outlook->position, sizeof seen.eye);
    gesso_view_matrix_set(seen.view, seen.eye, &seen.axes);
    return seen;
}

static bool falls_in(const Caster *caster, const GessoView *face)
{
    const GessoBounds *bounds = &caster->bounds;
    const vec3s middle = glms_vec3_center(gesso_vec3_load(bounds->min), gesso_vec3_load(bounds->max));
    const vec3s offset = glms_vec3_sub(middle, gesso_vec3_load(face->eye));
    const float slack = caster->item->keeps_shape ? 1 : 1.25f; /* An effect may push its vertices out a little. */
    for (int side = 0; side < 4; side++) {
        const vec3s aside = gesso_vec3_load(side & 1 ? face->axes.up : face->axes.right);
        const vec3s outwards = gesso_vec3_add_scaled(glms_vec3_scale(aside, side & 2 ? -1 : 1),
                                                     gesso_vec3_load(face->axes.back), face->spread[0]);
        if (glms_vec3_dot(offset, outwards) > slack * gesso_bounds_reach_along(bounds, outwards.raw))
            return false;
    }
    return true;
}

/* `held` is the hash of what the face holds. */
static bool update_face(const GessoDrawing *drawing, const GPtrArray *reached, uint64_t *held)
{
    GessoLampMaps *maps = &drawing->renderer->shadow_maps.lamps;
    uint64_t hash = 0;
    for (guint i = 0; i < reached->len; i++) {
        const Caster *caster = reached->pdata[i];
        hash += falls_in(caster, drawing->view) ? caster->hash : 0;
    }
    if ((hash | 1) == *held)
        return true;
    *held = 0;
    maps->face_draws++;
    gesso_target_clear_depth_in(&maps->atlas, drawing->where.area);
    for (guint i = 0; i < reached->len; i++) {
        const Caster *caster = reached->pdata[i];
        if (!falls_in(caster, drawing->view))
            continue;
        const GessoPass pass = gesso_pass_for_depth(caster->pass, SLOPE_BIAS);
        if (!gesso_drawing_add_item(drawing, caster->item, &pass, 1))
            return false;
    }
    *held = hash | 1;
    return true;
}

/* ---- Cells */

static GArray *list_casters(const GessoScene *scene)
{
    GArray *casters = g_array_sized_new(FALSE, FALSE, sizeof(Caster), scene->items->len);
    for (guint i = 0; i < scene->items->len; i++) {
        const GessoDrawItem *item = &g_array_index(scene->items, GessoDrawItem, i);
        const Caster caster = {item, gesso_item_find_casting_pass(item), gesso_item_get_bounds(item), 0};
        if (caster.pass)
            g_array_append_val(casters, caster);
    }
    return casters;
}

static GPtrArray *list_reached(GArray *casters, const GessoLamp *lamp, double time)
{
    GPtrArray *reached = g_ptr_array_new();
    for (guint i = 0; i < casters->len; i++) {
        Caster *caster = &g_array_index(casters, Caster, i);
        if (gesso_bounds_measure_gap(&caster->bounds, lamp->position) >= lamp->range)
            continue;
        caster->hash = caster->hash ? caster->hash : gesso_item_hash_shape(caster->item, time);
        g_ptr_array_add(reached, caster);
    }
    return reached;
}

static bool update_cell(const GessoDrawing *drawing, int index, const GPtrArray *reached)
{
    GessoLampMaps *maps = &drawing->renderer->shadow_maps.lamps;
    GessoLampCell *cell = &maps->cells[index];
    for (int face = 0; face < (cell->outlook.zoom > 0 ? 1 : 6); face++) {
        const GessoView view = get_face_view(&cell->outlook, face, drawing->view);
        const GessoArea area = {index % maps->columns * CELL_WIDTH + face % 3 * FACE_SIDE,
                                index / maps->columns * CELL_HEIGHT + face / 3 * FACE_SIDE, view.width, view.height};
        const GessoDrawing into = {.renderer = drawing->renderer,
                                   .view = &view,
                                   .where = {.target = &maps->atlas, .area = area, .least_alpha = 0.5f},
                                   .problems = drawing->problems};
        if (!update_face(&into, reached, &cell->faces[face]))
            return false;
    }
    return true;
}

/* Lamps that have a cell keep it, and the others take those least lately used. */
static void give_cells(GessoLampMaps *maps, const GArray *lamps)
{
    maps->uses++;
    for (int round = 0; round < 2; round++) {
        for (guint i = 0; i < lamps->len; i++) {
            const GessoLampOutlook outlook = get_outlook(&g_array_index(lamps, GessoLamp, i));
            const int found = find_cell(maps, &outlook);
            if (found >= 0)
                maps->cells[found].last_use = maps->uses;
            if (found >= 0 || round == 0)
                continue;
            GessoLampCell *oldest = maps->cells;
            for (GessoLampCell *cell = maps->cells; cell < maps->cells + maps->capacity; cell++)
                oldest = cell->last_use < oldest->last_use ? cell : oldest;
            *oldest = (GessoLampCell){.outlook = outlook, .last_use = maps->uses};
        }
    }
}

/* It only grows, as pictures of several levels may share it. */
static bool make_room(GessoLampMaps *maps, int count, GessoDiagnostics *problems)
{
    if (count <= maps->capacity)
        return true;
    const int columns = (int)ceil(sqrt(count));
    const int rows = (count + columns - 1) / columns;
    memset(maps->cells, 0, sizeof maps->cells);
    maps->capacity = 0;
    if (!gesso_target_prepare_depth(&maps->atlas, columns * CELL_WIDTH, rows * CELL_HEIGHT, problems))
        return false;
    maps->columns = columns;
    maps->capacity = columns * rows;
    return true;
}

/* ---- Lamps */

/* About how much of the picture it lights, and how brightly. */
static float weigh(const GessoLamp *lamp, const GessoView *view)
{
    const GessoCamera *camera = &view->scene->camera;
    const vec3s viewer = gesso_vec3_load(camera->is_orthographic ? camera->target : camera->eye);
    const float size = lamp->range / (lamp->range + glms_vec3_distance(gesso_vec3_load(lamp->position), viewer));
    return size * size * sqrtf(glms_vec3_max(gesso_vec3_load(lamp->colour)));
}

static int compare_lamps(const void *first, const void *second, void *view)
{
    const float a = weigh(first, view);
    const float b = weigh(second, view);
    return (a < b) - (a > b);
}

static int count_shadowed(const GessoOutdoors *outdoors)
{
    int count = 0;
    for (guint i = 0; outdoors && i < outdoors->lamps->len; i++)
        count += g_array_index(outdoors->lamps, GessoLamp, i).has_shadows;
    return count;
}

static GArray *choose_lamps(const GessoView *view, GessoDiagnostics *problems)
{
    const GArray *all = view->scene->outdoors->lamps;
    GArray *lamps = g_array_new(FALSE, FALSE, sizeof(GessoLamp));
    for (guint i = 0; i < all->len; i++) {
        const GessoLamp *lamp = &g_array_index(all, GessoLamp, i);
        if (lamp->has_shadows && lamp->range > 0 && !gesso_view_misses(view, lamp->position, lamp->range))
            g_array_append_vals(lamps, lamp, 1);
    }
    if (lamps->len <= GESSO_MOST_SHADOWED_LAMPS)
        return lamps;
    gesso_diagnostics_warning(problems, (GessoPlace){0},
                              "more than %d lights with shadows are in view, so the faintest and furthest cast none; "
                              "switch Shadows off on some, or shorten their range",
                              GESSO_MOST_SHADOWED_LAMPS);
    g_array_sort_with_data(lamps, compare_lamps, (void *)view);
    return g_array_set_size(lamps, GESSO_MOST_SHADOWED_LAMPS);
}

/* Lamps that look the same way from one place share a cell, which then needs the longest of their ranges. */
static GessoLamp find_longest(const GessoLampMaps *maps, const GArray *lamps, int cell)
{
    GessoLamp longest = {0};
    for (guint i = 0; i < lamps->len; i++) {
        const GessoLamp *lamp = &g_array_index(lamps, GessoLamp, i);
        const GessoLampOutlook outlook = get_outlook(lamp);
        if (lamp->range > longest.range && find_cell(maps, &outlook) == cell)
            longest = *lamp;
    }
    return longest;
}

/* The samples of a picture look in a ring round the first, which widens the filter at no cost. */
static void offer(const GessoDrawing *drawing, const GessoLampMaps *maps)
{
    GessoWorkspace *workspace = drawing->workspace;
    const double turn = 2 * G_PI * drawing->where.least_alpha;
    const double radius = drawing->where.least_alpha == 0.5f ? 0 : SOFTENING;
    const double aside[] = {radius * cos(turn), radius * sin(turn)};
    gesso_workspace_offer_numbers(workspace, "gessoLampShadowShift", aside, G_N_ELEMENTS(aside));
    double outlooks[GESSO_MOST_SHADOWED_LAMPS][4] = {0};
    for (int i = 0; i < maps->capacity; i++) {
        const GessoLampOutlook *outlook = &maps->cells[i].outlook;
        for (int axis = 0; axis < 4; axis++)
            outlooks[i][axis] = axis < 3 ? outlook->back[axis] : outlook->zoom;
    }
    const double layout[] = {1.0 / maps->atlas.stored_width, 1.0 / maps->atlas.stored_height, maps->columns};
    gesso_workspace_offer_numbers(workspace, "gessoLampOutlooks", (double *)outlooks, sizeof outlooks / sizeof(double));
    gesso_workspace_offer_numbers(workspace, "gessoLampShadowLayout", layout, G_N_ELEMENTS(layout));
    gesso_workspace_offer_texture(workspace, "gessoLampShadowMap", (GessoDrawArgument){.depth_of = &maps->atlas});
}

/* The feature goes by the whole level, so that shaders stay the same as the camera moves. */
bool gesso_drawing_add_lamp_shadows(GessoDrawing *drawing)
{
    GessoLampMaps *maps = &drawing->renderer->shadow_maps.lamps;
    const int count = drawing->workspace ? count_shadowed(drawing->view->scene->outdoors) : 0;
    if (count == 0) {
        if (maps->capacity > 0 && g_get_monotonic_time() - maps->used_at > KEPT_UNUSED) {
            gesso_target_release(&maps->atlas);
            *maps = (GessoLampMaps){0};
        }
        return true;
    }
    maps->used_at = g_get_monotonic_time();
    if (!make_room(maps, MIN(count, GESSO_MOST_SHADOWED_LAMPS), drawing->problems))
        return false;

    g_autoptr(GArray) lamps = choose_lamps(drawing->view, drawing->problems);
    g_autoptr(GArray) casters = list_casters(drawing->view->scene);
    give_cells(maps, lamps);
    gesso_device_name_pass(drawing->renderer->device, "Shadows of lamps");
    for (int cell = 0; cell < maps->capacity; cell++) {
        if (maps->cells[cell].last_use != maps->uses)
            continue;
        const GessoLamp lamp = find_longest(maps, lamps, cell);
        g_autoptr(GPtrArray) reached = list_reached(casters, &lamp, drawing->view->scene->time);
        if (!update_cell(drawing, cell, reached))
            return false;
    }
    offer(drawing, maps);
    drawing->where.features |= GESSO_FEATURE_LAMP_SHADOWS;
    return true;
}
