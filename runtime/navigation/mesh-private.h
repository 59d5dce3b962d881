/* The inside of a nav-mesh. Private to runtime/navigation. */
#pragma once

#include "runtime/navigation/detour.h"
#include "runtime/navigation/tile.h"

#define GESSO_NAV_NO_ISLAND UINT32_MAX

enum { GESSO_NAV_MOST_FLOORS = 63 }; /* Above one another. Recast numbers them in 6 bits. */
enum { GESSO_NAV_MOST_PLOTS = 1 << 14 };

typedef struct {
    GBytes *bytes;        /* As a file holds it. */
    GessoTileParts parts; /* Of the copy that Detour has linked. */
    uint32_t first_polygon;
    uint32_t reference; /* Detour's, of that polygon. */
} GessoNavTile;

/* Ground, or a jump. */
typedef struct {
    uint32_t tile;
    uint32_t first_portal, portal_count;
    uint32_t island; /* GESSO_NAV_NO_ISLAND if it is switched off, or is a jump with a loose end. */
    float cost;
    bool is_jump;
} GessoNavPolygon;

/* The way out of a polygon into another. That of a jump is a point. */
typedef struct {
    vec3s left, right;
    uint32_t from, to;
} GessoNavPortal;

/* What a bake made of one square of its grid, before any jumps. */
typedef struct {
    int x, z;
    uint64_t key;          /* Of all that went into it; 0 for nothing. */
    float low, high;       /* The heights of that. */
    int lone_solid;        /* From 1, where that is all that went into it; else 0. */
    GBytes *bytes;         /* NULL if it has no ground. */
    bool is_within_bounds; /* All of it is known to be. */
    bool has_lost_floor;
    vec3s lost_floor; /* On the lowest that has too many below it. */
} GessoNavPlot;

typedef struct {
    int x, z, width, depth; /* In tiles, of which tile 0, 0 begins at the origin. */
    int tile_cells;
    GessoNavPlot *plots; /* By Z, then X. On a terrain, only some of those squares have one. */
    int count;
} GessoNavGrid;

struct GessoNavMesh {
    GessoNavFacts facts;
    GessoTileLayout layout;
    GessoNavTile *tiles; /* By Z, then X. */
    GessoNavPolygon *polygons;
    uint32_t polygon_count;
    GArray *portals;      /* Of GessoNavPortal, by the polygon that they leave. */
    GArray *jumps;        /* Of GessoNavJump. */
    GArray *island_areas; /* Of double. */
    float costs[GESSO_NAV_AREAS];
    struct dtNavMesh *detour;
    char *linked_tiles;
    uint64_t key;      /* Of all that went into it. */
    GessoNavGrid grid; /* Empty for one from a file. */
};

/* `tiles` are GBytes that are known to be sound; it sorts them. The layout's counts are worked out. NULL, with a static
 * `fault`, if Detour cannot hold them. */
GessoNavMesh *gesso_nav_mesh_assemble(GessoTileLayout layout, GPtrArray *tiles, const char **fault);
void gesso_nav_mesh_connect(GessoNavMesh *mesh); /* Finds its portals, jumps and islands. */
/* Switches off the islands that are smaller than that, and than any with a jump, before the mesh is shared. */
void gesso_nav_mesh_drop_specks(GessoNavMesh *mesh, double area);

/* Gives it a plot for each square of that width that touches one of the GessoBounds. False if they are too many. */
bool gesso_nav_grid_cover(GessoNavGrid *grid, const GArray *boxes, double width);
GessoNavPlot *gesso_nav_grid_find(const GessoNavGrid *grid, int x, int z); /* NULL if it has none there. */
int gesso_nav_grid_find_from(const GessoNavGrid *grid, int x, int z); /* The first that is not before that place. */
void gesso_nav_grid_clear(GessoNavGrid *grid);

/* Nearest as seen from above. */
vec3s gesso_nav_mesh_find_nearest_in(const GessoNavMesh *mesh, uint32_t polygon, vec3s near);
float gesso_nav_find_share_nearest(vec3s from, vec3s to, vec3s near); /* 0 at `from`, 1 at `to`. */

/* Twice a triangle's area as seen from above; positive if it is wound as polygons are. */
static inline double gesso_nav_measure_turn(vec3s a, vec3s b, vec3s c)
{
    return ((double)c.x - a.x) * ((double)b.z - a.z) - ((double)b.x - a.x) * ((double)c.z - a.z);
}

static inline float gesso_nav_measure_across(vec3s a, vec3s b)
{
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z));
}

#define gesso_nav_mesh_get_portal(mesh, index) (&g_array_index((mesh)->portals, GessoNavPortal, index))
