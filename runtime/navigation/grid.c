/* The squares of a bake. */
#include "resources/formats/mesh.h"
#include "runtime/navigation/mesh-private.h"

void gesso_nav_grid_clear(GessoNavGrid *grid)
{
    for (int i = 0; i < grid->count; i++)
        g_clear_pointer(&grid->plots[i].bytes, g_bytes_unref);
    g_clear_pointer(&grid->plots, g_free);
    grid->count = 0;
}

static bool is_whole(const GessoNavGrid *grid)
{
    return grid->count == (int64_t)grid->width * grid->depth;
}

int gesso_nav_grid_find_from(const GessoNavGrid *grid, int x, int z)
{
    if (is_whole(grid) && z >= grid->z && z < grid->z + grid->depth)
        return (z - grid->z) * grid->width + CLAMP(x - grid->x, 0, grid->width);
    int first = 0, last = grid->count;
    while (first < last) {
        const int middle = (first + last) / 2;
        const GessoNavPlot *plot = &grid->plots[middle];
        if (plot->z < z || (plot->z == z && plot->x < x))
            first = middle + 1;
        else
            last = middle;
    }
    return first;
}

GessoNavPlot *gesso_nav_grid_find(const GessoNavGrid *grid, int x, int z)
{
    const int index = gesso_nav_grid_find_from(grid, x, z);
    return index < grid->count && grid->plots[index].x == x && grid->plots[index].z == z ? &grid->plots[index] : NULL;
}

static int compare_plots(const void *a, const void *b)
{
    const GessoNavPlot *first = a, *second = b;
    return first->z != second->z ? first->z - second->z : first->x - second->x;
}

static void take_plots(GessoNavGrid *grid, GArray *plots)
{
    g_array_sort(plots, compare_plots);
    grid->count = (int)plots->len;
    grid->plots = (GessoNavPlot *)(void *)g_array_free(plots, false);
    if (grid->count == 0)
        return;
    int least = INT_MAX, most = INT_MIN;
    for (int i = 0; i < grid->count; i++) {
        least = MIN(least, grid->plots[i].x);
        most = MAX(most, grid->plots[i].x);
    }
    grid->x = least;
    grid->width = most - least + 1;
    grid->z = grid->plots[0].z;
    grid->depth = grid->plots[grid->count - 1].z - grid->z + 1;
}

/* False if they become too many. `seen` holds the places of `plots`. */
static bool add_plots(GArray *plots, GHashTable *seen, const GessoBounds *box, double width)
{
    const double x = floor(box->min[0] / width), z = floor(box->min[2] / width);
    const double across = floor(box->max[0] / width) - x + 1, deep = floor(box->max[2] / width) - z + 1;
    if (across * deep > GESSO_NAV_MOST_PLOTS)
        return false;
    for (int i = 0; i < (int)(across * deep); i++) {
        const GessoNavPlot plot = {.x = (int)x + i % (int)across, .z = (int)z + i / (int)across};
        const int64_t place = plot.z * INT64_C(0x100010001) + plot.x;
        if (g_hash_table_contains(seen, &place))
            continue;
        g_hash_table_add(seen, g_memdup2(&place, sizeof place));
        g_array_append_val(plots, plot);
    }
    return plots->len <= GESSO_NAV_MOST_PLOTS;
}

bool gesso_nav_grid_cover(GessoNavGrid *grid, const GArray *boxes, double width)
{
    g_autoptr(GArray) plots = g_array_new(false, false, sizeof(GessoNavPlot));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    for (guint i = 0; i < boxes->len; i++)
        if (!add_plots(plots, seen, &g_array_index(boxes, GessoBounds, i), width))
            return false;
    take_plots(grid, g_steal_pointer(&plots));
    return true;
}
