#include "runtime/navigation/field.h"

#include "runtime/navigation/relief.h"

#include <string.h>

#define SLACK 2e-3 /* Of a cell: what only touches a cell's side, or its top, is not in it. */
enum { HIGHEST = 8190, MARGIN_BELOW = 2, MOST_CORNERS = 12 };

typedef struct {
    double corners[MOST_CORNERS][3]; /* In cells. */
    int count;
} Outline;

typedef struct {
    int first, last;
} Range;

struct GessoNavRasteriser {
    const GessoNavPlan *plan;
    GessoNavField field;
    uint32_t capacity;
    double origin[3], scale[3]; /* From metres to cells. */
    float least_rise;           /* Of a gentle face's normal. */
    const GessoSolid *solid;    /* That is being filled; or NULL. */
    GessoNavSpan *filling;      /* Its span in each column, with a top of 0 where it has none. */
    Range filled_x, filled_z;
    bool *inside; /* For each span: some bounds hold it. */
};

GessoNavRasteriser *gesso_nav_rasteriser_new(const GessoNavPlan *plan)
{
    GessoNavRasteriser *self = g_new0(GessoNavRasteriser, 1);
    const int side = plan->grid.tile_cells + 2 * plan->recipe.border_cells;
    self->plan = plan;
    self->capacity = (uint32_t)(2 * side * side);
    self->filling = g_new0(GessoNavSpan, (size_t)side * side);
    self->least_rise = cosf(glm_rad(plan->recipe.slope + GESSO_NAV_SLOPE_SLACK));
    self->scale[0] = self->scale[2] = 1.0 / plan->recipe.cell_size;
    self->scale[1] = 1.0 / plan->recipe.cell_height;
    self->field = (GessoNavField){
        .recipe = plan->recipe,
        .tile_cells = plan->grid.tile_cells,
        .side = side,
        .flags = plan->flags,
        .columns = g_new(uint32_t, (size_t)side * side),
        .spans = g_new(GessoNavSpan, self->capacity),
    };
    return self;
}

void gesso_nav_rasteriser_free(GessoNavRasteriser *rasteriser)
{
    g_free(rasteriser->field.columns);
    g_free(rasteriser->field.spans);
    g_free(rasteriser->filling);
    g_free(rasteriser->inside);
    g_free(rasteriser);
}

/* ---- Spans */

static inline void absorb(GessoNavSpan *span, const GessoNavSpan *other)
{
    span->bottom = MIN(span->bottom, other->bottom);
    span->top = MAX(span->top, other->top);
    span->footing = MAX(span->footing, other->footing);
}

/* There must be room for one more. */
static inline void add_span(GessoNavField *field, int column, GessoNavSpan span)
{
    GessoNavSpan *spans = field->spans;
    uint32_t *link = &field->columns[column];
    while (*link && spans[*link].top < span.bottom)
        link = &spans[*link].next;
    if (!*link || spans[*link].bottom > span.top) {
        span.next = *link;
        *link = field->span_count++;
        spans[*link] = span;
        return;
    }
    GessoNavSpan *kept = &spans[*link];
    absorb(kept, &span);
    for (; kept->next && spans[kept->next].bottom <= kept->top; kept->next = spans[kept->next].next)
        absorb(kept, &spans[kept->next]);
}

static void make_room(GessoNavRasteriser *self, int count)
{
    if (self->field.span_count + (uint32_t)count <= self->capacity)
        return;
    self->capacity *= 2;
    self->field.spans = g_renew(GessoNavSpan, self->field.spans, self->capacity);
}

static void add_run(GessoNavRasteriser *self, int z, Range run, GessoNavSpan span)
{
    const int row = z * self->field.side;
    if (!self->solid) {
        make_room(self, run.last - run.first + 1);
        for (int x = run.first; x <= run.last; x++)
            add_span(&self->field, row + x, span);
        return;
    }
    for (int x = run.first; x <= run.last; x++) {
        GessoNavSpan *filling = &self->filling[row + x];
        if (filling->top)
            absorb(filling, &span);
        else
            *filling = span;
    }
    self->filled_x = (Range){MIN(self->filled_x.first, run.first), MAX(self->filled_x.last, run.last)};
    self->filled_z = (Range){MIN(self->filled_z.first, z), MAX(self->filled_z.last, z)};
}

static void finish_solid(GessoNavRasteriser *self)
{
    for (int z = self->filled_z.first; z <= self->filled_z.last; z++) {
        make_room(self, self->field.side);
        for (int x = self->filled_x.first; x <= self->filled_x.last; x++) {
            GessoNavSpan *filling = &self->filling[z * self->field.side + x];
            if (filling->top)
                add_span(&self->field, z * self->field.side + x, *filling);
            filling->top = 0;
        }
    }
    self->filled_x = self->filled_z = (Range){INT_MAX, -1};
    self->solid = NULL;
}

/* ---- Triangles */

/* What lies above `line` along that axis goes to `rest`, which may be `whole`. */
static void divide(const Outline *whole, int axis, double line, Outline *below, Outline *rest)
{
    Outline above;
    below->count = above.count = 0;
    for (int i = 0, before = whole->count - 1; i < whole->count; before = i++) {
        const double *from = whole->corners[before], *to = whole->corners[i];
        if (MAX(below->count, above.count) + 2 > MOST_CORNERS)
            break;
        if ((from[axis] < line && to[axis] > line) || (from[axis] > line && to[axis] < line)) {
            const double share = (line - from[axis]) / (to[axis] - from[axis]);
            double *cut = below->corners[below->count++];
            for (int k = 0; k < 3; k++)
                cut[k] = k == axis ? line : from[k] + share * (to[k] - from[k]);
            memcpy(above.corners[above.count++], cut, sizeof above.corners[0]);
        }
        if (to[axis] <= line)
            memcpy(below->corners[below->count++], to, sizeof above.corners[0]);
        if (to[axis] >= line)
            memcpy(above.corners[above.count++], to, sizeof above.corners[0]);
    }
    rest->count = above.count;
    memcpy(rest->corners, above.corners, (size_t)above.count * sizeof above.corners[0]);
}

static void measure(const Outline *outline, int axis, double *low, double *high)
{
    *low = INFINITY;
    *high = -INFINITY;
    for (int i = 0; i < outline->count; i++) {
        *low = MIN(*low, outline->corners[i][axis]);
        *high = MAX(*high, outline->corners[i][axis]);
    }
}

/* The cells that it covers along that axis. A wall that stands on a line between cells takes the one after. */
static Range find_range(const GessoNavRasteriser *self, const Outline *outline, int axis)
{
    double low, high;
    measure(outline, axis, &low, &high);
    const int side = self->field.side;
    const int first = (int)(CLAMP(low + SLACK, -1, side) + 1) - 1;
    const int last = (int)(CLAMP(high - SLACK, -1, side) + 1) - 1;
    return (Range){MAX(first, 0), MIN(self->solid ? last : MAX(last, first), side - 1)};
}

static GessoNavSpan make_span(const Outline *outline, bool is_gentle)
{
    double low, high;
    measure(outline, 1, &low, &high);
    const uint16_t top = (uint16_t)CLAMP(high + 1 - SLACK, 1, HIGHEST);
    const uint16_t bottom = (uint16_t)CLAMP(low + SLACK, 0, top);
    return (GessoNavSpan){bottom, top, .footing = is_gentle ? top : 0};
}

static void add_row(GessoNavRasteriser *self, int z, Outline *row, bool is_gentle)
{
    const Range cells = find_range(self, row, 0);
    if (cells.first > cells.last)
        return;
    const GessoNavSpan whole = make_span(row, is_gentle);
    if (whole.top <= whole.bottom + 1) {
        add_run(self, z, cells, whole);
        return;
    }
    Outline cell;
    divide(row, 0, cells.first - SLACK, &cell, row);
    for (int x = cells.first; x <= cells.last; x++) {
        divide(row, 0, x + 1, &cell, row);
        if (cell.count > 0)
            add_run(self, z, (Range){x, x}, make_span(&cell, is_gentle));
    }
}

static void add_triangle(const vec3s corners[3], const GessoSolid *solid, void *data)
{
    GessoNavRasteriser *self = data;
    if (!gesso_nav_plan_takes(self->plan, solid))
        return;
    if (solid != self->solid && self->solid)
        finish_solid(self);
    self->solid = gesso_nav_is_filled(solid) ? solid : NULL;
    const vec3s normal = glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]), glms_vec3_sub(corners[2], corners[0]));
    const float rise = normal.y / glms_vec3_norm(normal);
    if (!isfinite(rise) || (self->solid && fabsf(rise) < 1e-6F))
        return; /* The top and bottom of a filled solid say all. */
    Outline rest, row;
    rest.count = 3;
    for (int i = 0; i < 3; i++)
        for (int axis = 0; axis < 3; axis++)
            rest.corners[i][axis] = corners[i].raw[axis] * self->scale[axis] - self->origin[axis];
    const Range rows = find_range(self, &rest, 2);
    divide(&rest, 2, rows.first - SLACK, &row, &rest);
    for (int z = rows.first; z <= rows.last; z++) {
        divide(&rest, 2, z + 1, &row, &rest);
        if (row.count > 0)
            add_row(self, z, &row, rise >= self->least_rise);
    }
}

/* ---- Terrains */

/* It is solid down to the lowest that it could be. Each cell takes the height and the slope at its middle. */
static void add_ground(GessoNavRasteriser *self, const GessoNavPlot *plot, const GessoSolid *ground)
{
    g_auto(GessoNavRelief) relief = gesso_nav_relief_read(self->plan, plot, ground);
    const double steepest = 1 / ((double)self->least_rise * self->least_rise) - 1;
    const double size = self->plan->recipe.cell_size, bottom = ground->min[1] * self->scale[1] - self->origin[1];
    for (int z = 0; relief.samples && z < self->field.side; z++) {
        make_room(self, self->field.side);
        for (int x = 0; x < self->field.side; x++) {
            double height, steepness;
            if (!gesso_nav_relief_find(&relief, (self->origin[0] + x + 0.5) * size, (self->origin[2] + z + 0.5) * size,
                                       &height, &steepness))
                continue;
            const double cells = height * self->scale[1] - self->origin[1] + 0.5;
            const uint16_t top = (uint16_t)CLAMP(cells, 0, HIGHEST);
            const GessoNavSpan span = {(uint16_t)CLAMP(bottom, 0, top), top,
                                       .footing = steepness <= steepest ? top : 0};
            if (top > 0)
                add_span(&self->field, z * self->field.side + x, span);
        }
    }
}

static void add_grounds(GessoNavRasteriser *self, const GessoNavPlot *plot)
{
    size_t count = 0;
    const GessoSolid *grounds = gesso_geometry_get_grounds(self->plan->geometry, &count);
    for (size_t i = 0; i < count; i++)
        add_ground(self, plot, &grounds[i]);
}

/* ---- Areas */

/* A kerb, or the foot of a steep face, counts as the ground beside it. */
static void find_footing(GessoNavField *field)
{
    const GessoNavRecipe *recipe = &field->recipe;
    for (int column = 0; column < field->side * field->side; column++) {
        int footing = 0;
        for (uint32_t i = field->columns[column]; i; i = field->spans[i].next) {
            GessoNavSpan *span = &field->spans[i];
            footing = MAX(footing, span->footing);
            const bool has_room = !span->next || field->spans[span->next].bottom - span->top >= recipe->height_cells;
            const bool is_ground = footing > 0 && span->top - footing <= recipe->climb_cells && has_room;
            span->area = is_ground ? GESSO_SPAN_GROUND : GESSO_SPAN_CLOSED;
        }
    }
}

static void flood(GessoNavRasteriser *self)
{
    const double line = self->plan->wade_line * self->scale[1] - self->origin[1] - SLACK;
    for (uint32_t i = 1; line > 0 && i < self->field.span_count; i++)
        if (self->field.spans[i].top < line)
            self->field.spans[i].area = GESSO_SPAN_CLOSED;
}

static Range find_zone_range(const GessoNavRasteriser *self, const GessoNavZone *zone, int axis)
{
    const GessoBounds *bounds = &zone->volume.bounds;
    const int side = self->field.side;
    return (Range){(int)CLAMP(floor(bounds->min[axis] * self->scale[axis] - self->origin[axis]), 0, side),
                   (int)CLAMP(floor(bounds->max[axis] * self->scale[axis] - self->origin[axis]), -1, side - 1)};
}

static void mark_column(GessoNavRasteriser *self, const GessoNavZone *zone, int x, int z)
{
    const GessoNavField *field = &self->field;
    const GessoEntityKind kind = zone->volume.entity->kind;
    for (uint32_t i = field->columns[z * field->side + x]; i; i = field->spans[i].next) {
        GessoNavSpan *span = &field->spans[i];
        const vec3s feet = {{(float)((self->origin[0] + x + 0.5) / self->scale[0]),
                             (float)((self->origin[1] + span->top) / self->scale[1]),
                             (float)((self->origin[2] + z + 0.5) / self->scale[2])}};
        if (span->area == GESSO_SPAN_CLOSED || !gesso_nav_zone_holds(zone, feet))
            continue;
        if (kind == GESSO_ENTITY_NAV_BOUNDS)
            self->inside[i] = true;
        else if (kind == GESSO_ENTITY_NAV_BLOCKER || span->area == GESSO_SPAN_GROUND || span->area < zone->area)
            span->area = zone->area;
    }
}

static void mark_zones(GessoNavRasteriser *self, const GessoNavPlot *plot)
{
    const GArray *zones = self->plan->zones;
    g_free(self->inside);
    self->inside = self->plan->has_bounds && !plot->is_within_bounds ? g_new0(bool, self->field.span_count) : NULL;
    for (guint i = 0; i < zones->len; i++) {
        const GessoNavZone *zone = &g_array_index(zones, GessoNavZone, i);
        if (zone->volume.entity->kind == GESSO_ENTITY_NAV_BOUNDS && !self->inside)
            continue;
        const Range across = find_zone_range(self, zone, 0), deep = find_zone_range(self, zone, 2);
        for (int z = deep.first; z <= deep.last; z++)
            for (int x = across.first; x <= across.last; x++)
                mark_column(self, zone, x, z);
    }
    for (uint32_t i = 1; self->inside && i < self->field.span_count; i++)
        if (!self->inside[i])
            self->field.spans[i].area = GESSO_SPAN_CLOSED;
}

/* ---- Tiles */

static bool is_flat(const GessoNavField *field)
{
    const GessoNavSpan *first = &field->spans[field->columns[0]];
    for (int column = 0; column < field->side * field->side; column++) {
        const GessoNavSpan *span = &field->spans[field->columns[column]];
        if (!field->columns[column] || span->next || span->top != first->top || span->area != first->area)
            return false;
    }
    return first->area != GESSO_SPAN_CLOSED;
}

/* Most tiles of a large level see nothing but the top of one upright box, and need no rasterising. */
static bool take_bare_floor(GessoNavRasteriser *self, int index, const float min[3], const float max[3])
{
    size_t count = 0;
    const GessoSolid *solid = &gesso_geometry_get_solids(self->plan->geometry, &count)[index];
    const float *world = solid->world;
    if (solid->entity->kind != GESSO_ENTITY_BOX || world[1] != 0 || world[4] != 0 || world[6] != 0 || world[9] != 0)
        return false;
    const double area = fabs((double)world[0] * world[10] - (double)world[2] * world[8]);
    for (int corner = 0; corner < 4; corner++) {
        const double x = (corner & 1 ? max[0] : min[0]) - world[12], z = (corner & 2 ? max[2] : min[2]) - world[14];
        if (2 * fabs(x * world[10] - z * world[8]) >= area || 2 * fabs(z * world[0] - x * world[2]) >= area)
            return false;
    }
    const Outline top = {{{0, solid->max[1] * self->scale[1] - self->origin[1], 0}}, 1};
    GessoNavSpan span = make_span(&top, true);
    span.area = GESSO_SPAN_GROUND;
    add_span(&self->field, 0, span);
    return true;
}

const GessoNavField *gesso_nav_rasteriser_run(GessoNavRasteriser *rasteriser, int plot)
{
    GessoNavRasteriser *self = rasteriser;
    const GessoNavGrid *grid = &self->plan->grid;
    GessoNavField *field = &self->field;
    field->x = grid->plots[plot].x;
    field->z = grid->plots[plot].z;
    field->floor = (int)floor(grid->plots[plot].low * self->scale[1]) - MARGIN_BELOW;
    field->span_count = 1;
    memset(field->columns, 0, sizeof *field->columns * (size_t)field->side * (size_t)field->side);
    self->origin[0] = field->x * field->tile_cells - field->recipe.border_cells;
    self->origin[1] = field->floor;
    self->origin[2] = field->z * field->tile_cells - field->recipe.border_cells;
    /* Of any height: the bounds may hold only the middle of a filled solid. */
    const float min[3] = {(float)(self->origin[0] / self->scale[0]), -FLT_MAX,
                          (float)(self->origin[2] / self->scale[2])};
    const float max[3] = {(float)((self->origin[0] + field->side) / self->scale[0]), FLT_MAX,
                          (float)((self->origin[2] + field->side) / self->scale[2])};
    const int lone_solid = self->plan->has_bounds ? 0 : grid->plots[plot].lone_solid;
    field->is_flat = lone_solid && take_bare_floor(self, lone_solid - 1, min, max);
    if (field->is_flat)
        return field;
    self->filled_x = self->filled_z = (Range){INT_MAX, -1};
    gesso_geometry_visit_coarse_triangles(self->plan->geometry, min, max, 0, add_triangle, self);
    finish_solid(self);
    add_grounds(self, &grid->plots[plot]);
    find_footing(field);
    flood(self);
    mark_zones(self, &grid->plots[plot]);
    field->is_flat = is_flat(field);
    return field;
}

bool gesso_nav_field_find_lost_floor(const GessoNavField *field, vec3s *point)
{
    const GessoNavRecipe *recipe = &field->recipe;
    int lowest = INT_MAX;
    for (int z = 0; z < field->tile_cells && !field->is_flat; z++)
        for (int x = 0; x < field->tile_cells; x++) {
            uint32_t i = field->columns[(z + recipe->border_cells) * field->side + x + recipe->border_cells];
            for (int floors = 0; i; i = field->spans[i].next)
                if (field->spans[i].area != GESSO_SPAN_CLOSED && ++floors > GESSO_NAV_MOST_FLOORS)
                    break;
            if (!i || field->spans[i].top >= lowest)
                continue;
            lowest = field->spans[i].top;
            *point = (vec3s){{((float)(field->x * field->tile_cells + x) + 0.5F) * recipe->cell_size,
                              (float)(field->floor + lowest) * recipe->cell_height,
                              ((float)(field->z * field->tile_cells + z) + 0.5F) * recipe->cell_size}};
        }
    return lowest < INT_MAX;
}
