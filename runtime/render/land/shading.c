#include "runtime/render/land/shading.h"

#include "resources/core/hash.h"
#include "runtime/gpu/sheets.h"
#include "runtime/render/land/shade.h"
#include "runtime/render/shadows/casters.h"

#define SIDE GESSO_SHADE_SIDE
#define SOFTNESS 0.35  /* The height over which a shadow fades, in texels' widths. */
#define NEAR_SLACK 32  /* Texels by which the eye may be off the middle of its square, */
#define NEAR_REACH 220 /* and from there to where that no longer serves. */

enum { ALL, NEAR, SHADES };

typedef struct {
    uint64_t sources, ground, light; /* Hashes: of the reliefs; of all heights and places; and of the sun's way. */
    GessoShadeSquare squares[SHADES];
} Recipe;

/* Shared with the porter, which sets `is_done` last. */
typedef struct {
    Recipe recipe;
    GessoLands *lands;
    float to_light[3];
    GessoShade *shades[SHADES];
    gint is_done, is_unwanted;
} Order;

typedef struct {
    GessoTarget sheet;
    Order *shown, *coming;
} Kept;

static void clear_order(gpointer data)
{
    Order *order = data;
    gesso_lands_free(order->lands);
    for (int i = 0; i < SHADES; i++)
        g_clear_pointer(&order->shades[i], gesso_shade_unref);
}

static void unref_order(gpointer order)
{
    g_atomic_rc_box_release_full(order, clear_order);
}

static void drop_coming(Kept *kept)
{
    if (kept->coming)
        g_atomic_int_set(&kept->coming->is_unwanted, true);
    g_clear_pointer(&kept->coming, unref_order);
}

static void clear_kept(gpointer data)
{
    Kept *kept = data;
    gesso_target_release(&kept->sheet);
    g_clear_pointer(&kept->shown, unref_order);
    drop_coming(kept);
}

static void fulfil(void *data)
{
    Order *order = data;
    for (int i = 0; i < SHADES; i++)
        if (!order->shades[i] && order->recipe.squares[i].spacing > 0 && !g_atomic_int_get(&order->is_unwanted))
            order->shades[i] = gesso_shade_new(order->lands, order->to_light, order->recipe.squares[i],
                                               i == NEAR ? order->shades[ALL] : NULL);
    g_clear_pointer(&order->lands, gesso_lands_free);
    g_atomic_int_set(&order->is_done, true);
}

static bool has_same_squares(const Recipe *a, const Recipe *b)
{
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): 0 against -0 costs one needless sweep.
    return memcmp(a->squares, b->squares, sizeof a->squares) == 0;
}

static bool has_same_shadows(const Recipe *a, const Recipe *b)
{
    return a->ground == b->ground && a->light == b->light;
}

static Order *new_order(const Recipe *recipe, const GessoLands *lands, const GessoScene *scene, const Order *earlier)
{
    Order *order = g_atomic_rc_box_new0(Order);
    order->recipe = *recipe;
    order->lands = gesso_lands_copy(lands);
    memcpy(order->to_light, scene->light.to_light, sizeof order->to_light);
    if (earlier && has_same_shadows(&earlier->recipe, recipe))
        order->shades[ALL] = gesso_shade_ref(earlier->shades[ALL]);
    return order;
}

/* Takes the order. */
static void show(Kept *kept, Order *order)
{
    for (int i = 0; i < SHADES; i++)
        if (order->shades[i] && !(kept->shown && kept->shown->shades[i] == order->shades[i]))
            gesso_sheet_texture_write(&kept->sheet, GESSO_SHEET_FLOAT, (GessoArea){i * SIDE, 0, SIDE, SIDE},
                                      order->shades[i]->heights);
    g_clear_pointer(&kept->shown, unref_order);
    kept->shown = order;
}

/* The rings' eye, over the land that is nearest: its X and Z, and its clearance, in metres. */
static const GessoLand *find_eye(const GessoLands *lands, const GessoRings *rings, float eye[3])
{
    const GessoLand *nearest = NULL;
    for (size_t i = 0; i < lands->count; i++) {
        const GessoTerrainGrid *grid = gesso_terrain_get_grid(lands->each[i].terrain);
        if (nearest && rings[i].clearance * grid->spacing >= eye[2])
            continue;
        nearest = &lands->each[i];
        eye[0] = grid->corner.x + rings[i].eye[0] * grid->spacing;
        eye[1] = grid->corner.z + rings[i].eye[1] * grid->spacing;
        eye[2] = rings[i].clearance * grid->spacing;
    }
    return nearest;
}

static Recipe write_recipe(const GessoLands *lands, const GessoScene *scene, const GessoLand *near, const float eye[3])
{
    const float *way = scene->light.to_light;
    Recipe recipe = {.light = gesso_hash_words(1, (const double[]){way[0], way[1], way[2]}, 3 * sizeof(double))};
    for (const GessoLand *land = lands->each; land < lands->each + lands->count; land++) {
        const GessoTerrainGrid *grid = gesso_terrain_get_grid(land->terrain);
        const double place[] = {grid->corner.x, grid->corner.y, grid->corner.z, grid->spacing, grid->step};
        recipe.sources = gesso_hash_number(recipe.sources, land->source);
        recipe.ground = gesso_hash_words(gesso_hash_number(recipe.ground, land->version), place, sizeof place);
    }
    recipe.squares[ALL] = gesso_shade_square_of_all(lands);
    recipe.squares[NEAR] = gesso_shade_square_near(near, eye, eye[2], recipe.squares[ALL]);
    return recipe;
}

static bool shows(const Kept *kept, const Recipe *recipe)
{
    return kept->shown && has_same_shadows(&kept->shown->recipe, recipe) &&
           has_same_squares(&kept->shown->recipe, recipe);
}

/* Ground that a brush has lowered would lie in its own earlier shadow, so an edit is followed at once. What that reads
 * is in the page cache. */
static void update(Kept *kept, const Recipe *recipe, const GessoLands *lands, const GessoScene *scene,
                   GessoPorter *porter)
{
    if (kept->coming && g_atomic_int_get(&kept->coming->is_done))
        show(kept, g_steal_pointer(&kept->coming));
    if (kept->shown && kept->shown->recipe.sources != recipe->sources)
        g_clear_pointer(&kept->shown, unref_order);
    if (shows(kept, recipe)) {
        drop_coming(kept);
    } else if (!porter || (kept->shown && kept->shown->recipe.ground != recipe->ground)) {
        Order *order = new_order(recipe, lands, scene, kept->shown);
        drop_coming(kept);
        fulfil(order);
        show(kept, order);
    } else if (!kept->coming) {
        kept->coming = new_order(recipe, lands, scene, kept->shown);
        gesso_porter_run(porter, fulfil, unref_order, g_atomic_rc_box_acquire(kept->coming));
    }
}

/* As gessoLandShadeLayout. Where there is no shade yet, the map is far from everything. */
static void describe(const Order *shown, const float eye[3], double layout[12])
{
    const double nowhere[12] = {1e9, 1e9, 1, 1, 1e9, 1e9, 0, 1, eye[0], eye[1], eye[2], -1};
    memcpy(layout, nowhere, sizeof nowhere);
    for (size_t i = 0; shown && i < SHADES && shown->shades[i]; i++) {
        const GessoShadeSquare *square = &shown->shades[i]->square;
        memcpy(layout + 4 * i, (const double[]){square->x, square->z, 1 / square->spacing, SOFTNESS * square->spacing},
               4 * sizeof *layout);
    }
    if (!shown || !shown->shades[NEAR])
        return;
    double off = 0;
    for (int axis = 0; axis < 2; axis++)
        off = fmax(off, fabs((eye[axis] - layout[4 + axis]) * layout[6] - (SIDE - 1) / 2.0));
    layout[11] = NEAR_REACH - fmax(off - NEAR_SLACK, 0);
}

bool gesso_drawing_offer_shade(GessoDrawing *drawing, const GessoLands *lands, const GessoRings *rings,
                               GessoPorter *porter, bool *is_late)
{
    const GessoScene *scene = drawing->view->scene;
    Kept *kept = gesso_workspace_keep(drawing->workspace, "shade of terrains", sizeof *kept, clear_kept);
    if (kept->sheet.width == 0) {
        if (!gesso_sheet_texture_make(&kept->sheet, SHADES * SIDE, SIDE, GESSO_SHEET_FLOAT, drawing->problems))
            return false;
        g_autofree float *zeros = g_malloc0(SHADES * sizeof(GessoShade));
        gesso_sheet_texture_write(&kept->sheet, GESSO_SHEET_FLOAT, (GessoArea){0, 0, SHADES * SIDE, SIDE}, zeros);
    }
    float eye[3] = {0};
    const GessoLand *near = find_eye(lands, rings, eye);
    const Recipe recipe = write_recipe(lands, scene, near, eye);
    update(kept, &recipe, lands, scene, porter);
    *is_late |= !shows(kept, &recipe);

    double layout[12];
    describe(kept->shown, eye, layout);
    gesso_workspace_offer_numbers(drawing->workspace, "gessoLandShadeLayout", layout, G_N_ELEMENTS(layout));
    gesso_workspace_offer_texture(drawing->workspace, "gessoLandShade", (GessoDrawArgument){.target = &kept->sheet});
    drawing->where.features |= GESSO_FEATURE_LAND_SHADE;
    return true;
}
