#include "runtime/level/editing/height-export.h"

#include "resources/core/disk-facts.h"
#include "resources/core/paths.h"
#include "runtime/level/ground-checks.h"
#include "runtime/level/terrains.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <png.h>
#include <stdlib.h>
#include <unistd.h>

#define UNFINISHED ".gesso-heights-"
#define BAND GESSO_RELIEF_PAGE /* Rows that are read at once. */
#define EFFORT 2               /* zlib's level. Heights gain little from more. */

typedef struct {
    const GessoTerrain *terrain;
    const GessoHeightExport *export;
    FILE *file;
    png_structp png; /* NULL for RAW. */
    png_infop info;
    uint16_t *band;
    bool was_given_up;
} Writer;

bool gesso_path_takes_heights(const char *path)
{
    return gesso_path_has_suffix(path, ".png") || gesso_path_has_suffix(path, ".raw") ||
           gesso_path_has_suffix(path, ".r16");
}

static bool write_band(Writer *writer, GessoSampleArea area)
{
    const size_t count = gesso_sample_area_count(area);
    gesso_terrain_read_heights(writer->terrain, 0, area, writer->band);
    for (size_t i = 0; i < count; i++)
        writer->band[i] = writer->png ? GUINT16_TO_BE(writer->band[i]) : GUINT16_TO_LE(writer->band[i]);
    if (!writer->png)
        return fwrite(writer->band, sizeof *writer->band, count, writer->file) == count;
    for (size_t at = 0; at < count; at += (size_t)area.width)
        png_write_row(writer->png, (png_const_bytep)(writer->band + at));
    return true;
}

static bool write_rows(Writer *writer)
{
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(writer->terrain);
    const GessoHeightExport *export = writer->export;
    for (int z = 0; z < grid->depth; z += BAND) {
        writer->was_given_up = export->progress && !export->progress(z, grid->depth, export->data);
        if (writer->was_given_up ||
            !write_band(writer, (GessoSampleArea){0, z, grid->width, MIN(BAND, grid->depth - z)}))
            return false;
    }
    return true;
}

static void fail(png_structp png, const char *reason)
{
    png_longjmp(png, 1);
}

static bool try_writing_png(Writer *writer)
{
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(writer->terrain);
    if (setjmp(png_jmpbuf(writer->png)) != 0)
        return false;
    png_init_io(writer->png, writer->file);
    png_set_compression_level(writer->png, EFFORT);
    png_set_filter(writer->png, 0, PNG_FILTER_PAETH);
    png_set_IHDR(writer->png, writer->info, (png_uint_32)grid->width, (png_uint_32)grid->depth, 16, PNG_COLOR_TYPE_GRAY,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(writer->png, writer->info);
    if (!write_rows(writer))
        return false;
    png_write_end(writer->png, NULL);
    return true;
}

static bool write_png(Writer *writer)
{
    writer->png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, fail, NULL);
    writer->info = png_create_info_struct(writer->png);
    const bool good = writer->info && try_writing_png(writer);
    png_destroy_write_struct(&writer->png, &writer->info);
    return good;
}

/* Where the disk allows, it has no name, so that a process that ends meanwhile leaves nothing. Else `name` is set. */
static int open_unfinished(const char *folder, char **name)
{
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return -1;
    const bool can_name = g_file_test("/proc/self/fd", G_FILE_TEST_IS_DIR);
    const int nameless = can_name ? g_open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666) : -1;
    if (nameless >= 0)
        return nameless;
    *name = g_build_filename(folder, UNFINISHED "XXXXXX", NULL);
    return g_mkstemp_full(*name, O_WRONLY | O_CLOEXEC, 0666);
}

/* A link replaces no file, so it is made under another name first. */
static bool give_name(int descriptor, const char *folder, char **name)
{
    g_autofree char *nameless = g_strdup_printf("/proc/self/fd/%d", descriptor);
    *name = g_strdup_printf("%s/" UNFINISHED "%08x%08x", folder, g_random_int(), g_random_int());
    return linkat(AT_FDCWD, nameless, AT_FDCWD, *name, AT_SYMLINK_FOLLOW) == 0;
}

/* Returns the system's error, or 0. */
static int write_file(Writer *writer, const char *target)
{
    g_autofree char *folder = g_path_get_dirname(target);
    g_autofree char *unfinished = NULL;
    const int descriptor = open_unfinished(folder, &unfinished);
    writer->file = descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
    if (!writer->file)
        return errno;
    const bool is_written =
        gesso_path_has_suffix(writer->export->path, ".png") ? write_png(writer) : write_rows(writer);
    const bool is_in_place = is_written && fflush(writer->file) == 0 && fsync(descriptor) == 0 &&
                             (unfinished || give_name(descriptor, folder, &unfinished)) &&
                             g_rename(unfinished, target) == 0;
    const int fault = is_in_place ? 0 : MAX(errno, 1);
    fclose(writer->file);
    if (!is_in_place && unfinished)
        g_unlink(unfinished);
    return fault;
}

static const char *find_obstacle(const char *path)
{
    GStatBuf status;
    if (!gesso_path_takes_heights(path))
        return "its name must end in .png, .raw or .r16";
    if (g_stat(path, &status) != 0)
        return NULL;
    if (!S_ISREG(status.st_mode))
        return "it is not a plain file";
    return (status.st_mode & 0222) == 0 ? "it is read-only" : NULL;
}

bool gesso_terrain_export_heights(const GessoTerrain *terrain, const GessoHeightExport *export,
                                  GessoDiagnostics *problems)
{
    g_autofree uint16_t *band = g_new(uint16_t, BAND * (size_t)gesso_terrain_get_grid(terrain)->width);
    g_autofree char *linked = realpath(export->path, NULL);
    Writer writer = {.terrain = terrain, .export = export, .band = band};
    const char *obstacle = find_obstacle(export->path);
    const int fault = obstacle ? 0 : write_file(&writer, linked ? linked : export->path);
    if (obstacle || (fault != 0 && !writer.was_given_up))
        gesso_diagnostics_error(problems, GESSO_IN_FILE(export->path), "cannot write this file: %s",
                                obstacle ? obstacle : g_strerror(fault));
    return !obstacle && fault == 0;
}

bool gesso_entity_export_heights(const GessoEntity *entity, const GessoHeightExport *export, GessoDiagnostics *problems)
{
    const char *own = gesso_entity_get_text(entity, "file");
    if (*own && gesso_paths_lead_to_same(own, export->path)) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(export->path),
                                "that is the terrain's own height map, so its sculpting would count twice; choose "
                                "another name");
        return false;
    }
    return gesso_ground_check_whole(entity, problems) &&
           gesso_terrain_export_heights(gesso_entity_get_terrain(entity), export, problems);
}

char *gesso_terrain_describe_heights(const GessoTerrain *terrain)
{
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(terrain);
    return g_strdup_printf("%d x %d samples, %.4g m apart, from %.6g m to %.6g m", grid->width, grid->depth,
                           grid->spacing, grid->corner.y, grid->corner.y + grid->step * UINT16_MAX);
}
