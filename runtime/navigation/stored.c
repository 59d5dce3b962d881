/* Only the plots are stored. They are read as an earlier bake, from which a new one takes all that still fits. */
#include "runtime/navigation/stored.h"

#include "runtime/navigation/mesh-private.h"
#include "runtime/navigation/meshes-private.h"

#include <string.h>

#define SIGNATURE "GESSONAV"
enum { SIGNATURE_SIZE = 8, MOST_PLOTS = GESSO_NAV_MOST_PLOTS, FURTHEST_PLOT = 1 << 24, LEAST_PLOT_BYTES = 8 };

static void write_plot(const GessoNavPlot *plot, GByteArray *out)
{
    gesso_write_u64(out, plot->key);
    if (!plot->key)
        return;
    gesso_write_u32(out, plot->has_lost_floor);
    if (plot->has_lost_floor)
        gesso_write_raw(out, plot->lost_floor.raw, sizeof plot->lost_floor.raw);
    size_t size = 0;
    const void *tile = plot->bytes ? g_bytes_get_data(plot->bytes, &size) : "";
    gesso_write_block(out, tile, size);
}

/* A rectangle of plots. */
static void write_part(const GessoAgentMesh *entry, GessoNavGrid part, GByteArray *out)
{
    const float tile_width = entry->mesh ? entry->mesh->layout.tile_width : 0;
    gesso_write_string(out, entry->agent.text);
    gesso_write_raw(out, &tile_width, sizeof tile_width);
    gesso_write_u32(out, (uint32_t)part.x);
    gesso_write_u32(out, (uint32_t)part.z);
    gesso_write_u32(out, (uint32_t)part.width);
    gesso_write_u32(out, (uint32_t)part.depth);
    for (int i = 0; i < part.width * part.depth; i++)
        write_plot(&part.plots[i], out);
}

/* A grid with gaps is written as a part for each run of plots in a row. Returns how many parts it has. */
static uint32_t write_mesh(const GessoAgentMesh *entry, GByteArray *out)
{
    const GessoNavGrid grid = entry->mesh ? entry->mesh->grid : (GessoNavGrid){0};
    if (grid.count == (int64_t)grid.width * grid.depth) {
        write_part(entry, grid, out);
        return 1;
    }
    uint32_t parts = 0;
    for (int done = 0; done < grid.count; parts++) {
        GessoNavPlot *first = &grid.plots[done];
        int run = 1;
        while (done + run < grid.count && first[run].z == first->z && first[run].x == first->x + run)
            run++;
        write_part(entry, (GessoNavGrid){first->x, first->z, run, 1, .plots = first}, out);
        done += run;
    }
    return parts;
}

GBytes *gesso_nav_meshes_encode(const GessoNavMeshes *meshes)
{
    g_autoptr(GByteArray) parts = g_byte_array_new();
    uint32_t count = 0;
    for (guint i = 0; i < meshes->entries->len; i++)
        count += write_mesh(&g_array_index(meshes->entries, GessoAgentMesh, i), parts);
    GByteArray *out = g_byte_array_new();
    gesso_write_raw(out, SIGNATURE, SIGNATURE_SIZE);
    gesso_write_u32(out, GESSO_NAV_STORED_VERSION);
    gesso_write_u32(out, count);
    gesso_write_raw(out, parts->data, parts->len);
    return g_byte_array_free_to_bytes(out);
}

/* Each reader gives a static fault, or NULL. */
static const char *read_tile(const void *data, size_t size, int x, int z, float width, GBytes **bytes)
{
    g_autofree void *aligned = g_memdup2(data, size);
    GessoTileParts tile = {0};
    const GessoTileHeader *header = &tile.header;
    if (!gesso_tile_open(aligned, size, sizeof(GessoTileLink), &tile))
        return "a tile's length is not that of its parts";
    if (header->magic != GESSO_TILE_MAGIC || header->version != GESSO_TILE_VERSION || header->jumps != 0)
        return "a tile is not as a bake makes it";
    if (header->x != x || header->z != z || header->layer != 0 || !(fabs((double)header->min[0] / width - x) < 0.5) ||
        !(fabs((double)header->min[2] / width - z) < 0.5))
        return "a tile does not lie where it says";
    const char *fault = gesso_tile_find_fault(&tile);
    *bytes = fault ? NULL : gesso_tile_pack(&tile);
    return fault;
}

static const char *read_plot(GessoReader *in, GessoNavPlot *plot, float tile_width)
{
    plot->key = gesso_read_u64(in);
    if (!plot->key)
        return NULL;
    plot->has_lost_floor = gesso_read_u32(in) != 0;
    if (plot->has_lost_floor)
        gesso_read_raw(in, plot->lost_floor.raw, sizeof plot->lost_floor.raw);
    if (!(glms_vec3_norm(plot->lost_floor) < 1e8F))
        return "a floor lies nowhere";
    size_t size = 0;
    const void *tile = gesso_read_block(in, &size);
    if (!tile || size == 0)
        return NULL;
    return read_tile(tile, size, plot->x, plot->z, tile_width, &plot->bytes);
}

/* A part that follows one of the same agent, and lies after it, goes on with its grid. */
static GessoNavGrid *find_grid(GArray *entries, const char *agent, int x, int z, int count)
{
    const GessoAgentMesh *last = entries->len ? &g_array_index(entries, GessoAgentMesh, entries->len - 1) : NULL;
    GessoNavGrid *grid = last && g_str_equal(last->agent.text, agent) ? &last->mesh->grid : NULL;
    if (grid && grid->count + count <= MOST_PLOTS && gesso_nav_grid_find_from(grid, x, z) == grid->count)
        return grid;
    GessoAgentMesh entry = {.mesh = g_atomic_rc_box_new0(GessoNavMesh)};
    g_strlcpy(entry.agent.text, agent, sizeof entry.agent.text);
    g_array_append_val(entries, entry);
    return &entry.mesh->grid;
}

static const char *read_part(GessoReader *in, GArray *entries)
{
    const char *agent = gesso_read_string(in);
    float tile_width = 0;
    gesso_read_raw(in, &tile_width, sizeof tile_width);
    const int32_t x = (int32_t)gesso_read_u32(in);
    const int32_t z = (int32_t)gesso_read_u32(in);
    const uint64_t width = gesso_read_u32(in);
    const uint64_t depth = gesso_read_u32(in);
    if (in->failed)
        return NULL;
    if (!agent || llabs(x) > FURTHEST_PLOT || llabs(z) > FURTHEST_PLOT || MAX(width, depth) > MOST_PLOTS ||
        width * depth > MOST_PLOTS || (width * depth > 0 && !(tile_width > 0)))
        return "its grid makes no sense";
    in->failed = width * depth > in->left / LEAST_PLOT_BYTES;
    if (in->failed || width * depth == 0)
        return NULL;
    const int count = (int)(width * depth);
    GessoNavGrid *grid = find_grid(entries, agent, x, z, count);
    grid->plots = g_renew(GessoNavPlot, grid->plots, grid->count + count);
    const char *fault = NULL;
    for (int i = 0; i < count && !fault; i++) {
        GessoNavPlot *plot = &grid->plots[grid->count++];
        *plot = (GessoNavPlot){.x = x + i % (int)width, .z = z + i / (int)width};
        fault = read_plot(in, plot, tile_width);
    }
    return fault;
}

GessoNavMeshes *gesso_nav_meshes_decode(GBytes *bytes, GessoGeometry *geometry, const GessoNavOptions *options,
                                        const char *path, GessoDiagnostics *problems)
{
    GessoReader in = gesso_reader_of(bytes);
    char signature[SIGNATURE_SIZE] = {0};
    gesso_read_raw(&in, signature, sizeof signature);
    const char *fault = memcmp(signature, SIGNATURE, SIGNATURE_SIZE) == 0 ? NULL : "they do not begin as they should";
    const uint32_t version = gesso_read_u32(&in);
    if (!fault && !in.failed && version != GESSO_NAV_STORED_VERSION) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path),
                                "its nav-meshes are of version %u, and this Gesso reads version %d", version,
                                GESSO_NAV_STORED_VERSION);
        return NULL;
    }
    g_autoptr(GessoNavMeshes) earlier = gesso_nav_meshes_new_empty(geometry);
    for (uint32_t left = gesso_read_count(&in); left > 0 && !fault && !in.failed; left--)
        fault = read_part(&in, earlier->entries);
    if (!fault && (in.failed || in.left > 0))
        fault = in.failed ? "they are cut off" : "something follows their end";
    if (fault) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "its nav-meshes are damaged: %s", fault);
        return NULL;
    }
    return gesso_nav_meshes_bake(geometry, earlier, options);
}
