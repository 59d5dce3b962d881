#include "runtime/terrain/files/pyramid.h"

#include "resources/core/checksum.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#define PAGE GESSO_RELIEF_PAGE
#define PAGE_SAMPLES ((size_t)PAGE * PAGE)
#define PAGE_BYTES (sizeof(uint16_t) * PAGE_SAMPLES)

struct GessoPyramidWriter {
    int descriptor;
    GessoMapFacts facts;
    uint16_t *bands[GESSO_TERRAIN_LEVELS]; /* A row of pages. */
    int filled[GESSO_TERRAIN_LEVELS];      /* Rows of samples so far. */
    uint16_t *line;
};

/* The last of them has the first sample that lies on the far edge. */
static int count_pages(int samples, int level)
{
    return ((samples - 1 + (1 << level) - 1) >> level) / PAGE + 1;
}

static uint64_t find_page(int width, int depth, int level, int column, int row)
{
    uint64_t index = (uint64_t)row * (uint64_t)count_pages(width, level) + (uint64_t)column;
    for (int finer = 0; finer < level; finer++)
        index += (uint64_t)count_pages(width, finer) * (uint64_t)count_pages(depth, finer);
    return index * PAGE_BYTES;
}

/* Of the page at that offset. */
static uint64_t find_checksum(int width, int depth, uint64_t page)
{
    return find_page(width, depth, GESSO_TERRAIN_LEVELS, 0, 0) + page / PAGE_BYTES * sizeof(uint64_t);
}

static uint64_t make_checksum(const uint16_t *samples)
{
    return gesso_checksum_of(samples, PAGE_BYTES).low;
}

uint64_t gesso_pyramid_measure(int width, int depth)
{
    return find_checksum(width, depth, find_page(width, depth, GESSO_TERRAIN_LEVELS, 0, 0));
}

bool gesso_pyramid_read_page(int descriptor, int width, int depth, int level, int column, int row, uint16_t *samples)
{
    if (level >= GESSO_TERRAIN_LEVELS || column >= count_pages(width, level) || row >= count_pages(depth, level))
        return false;
    const uint64_t page = find_page(width, depth, level, column, row);
    uint64_t checksum = 0;
    return pread(descriptor, samples, PAGE_BYTES, (off_t)page) == PAGE_BYTES &&
           pread(descriptor, &checksum, sizeof checksum, (off_t)find_checksum(width, depth, page)) == sizeof checksum &&
           checksum == make_checksum(samples);
}

GessoPyramidWriter *gesso_pyramid_writer_new(int descriptor, GessoMapFacts facts)
{
    GessoPyramidWriter *writer = g_new0(GessoPyramidWriter, 1);
    writer->descriptor = descriptor;
    writer->facts = facts;
    writer->line = g_new(uint16_t, (size_t)facts.width);
    for (int level = 0; level < GESSO_TERRAIN_LEVELS; level++)
        writer->bands[level] = g_new(uint16_t, PAGE_SAMPLES * (size_t)count_pages(facts.width, level));
    return writer;
}

void gesso_pyramid_writer_free(GessoPyramidWriter *writer)
{
    for (int level = 0; level < GESSO_TERRAIN_LEVELS; level++)
        g_free(writer->bands[level]);
    g_free(writer->line);
    g_free(writer);
}

static bool write_at(int descriptor, const void *data, size_t size, uint64_t offset)
{
    for (size_t done = 0; done < size;) {
        const ssize_t written = pwrite(descriptor, (const char *)data + done, size - done, (off_t)(offset + done));
        if (written < 0 && errno != EINTR)
            return false;
        done += (size_t)MAX(written, 0);
    }
    return true;
}

static bool write_band(const GessoPyramidWriter *writer, int level, int row)
{
    const GessoMapFacts *facts = &writer->facts;
    const size_t columns = (size_t)count_pages(facts->width, level);
    const uint64_t first = find_page(facts->width, facts->depth, level, 0, row);
    g_autofree uint64_t *checksums = g_new(uint64_t, columns);
    for (size_t column = 0; column < columns; column++)
        checksums[column] = make_checksum(writer->bands[level] + column * PAGE_SAMPLES);
    return write_at(writer->descriptor, writer->bands[level], PAGE_BYTES * columns, first) &&
           write_at(writer->descriptor, checksums, sizeof *checksums * columns,
                    find_checksum(facts->width, facts->depth, first));
}

static bool add_to_level(GessoPyramidWriter *writer, int level, const uint16_t *samples)
{
    const int width = writer->facts.width;
    const int columns = count_pages(width, level);
    const int z = writer->filled[level]++;
    for (int column = 0; column < columns; column++) {
        uint16_t *line = writer->bands[level] + (size_t)column * PAGE_SAMPLES + (size_t)(z % PAGE) * PAGE;
        if (level == 0 && column < columns - 1) {
            memcpy(line, samples + (size_t)column * PAGE, sizeof *line * PAGE);
            continue;
        }
        for (int x = 0; x < PAGE; x++)
            line[x] = samples[gesso_sample_locate(column * PAGE + x, level, width)];
    }
    return z % PAGE < PAGE - 1 || write_band(writer, level, z / PAGE);
}

/* The last row fills what is left of each level. */
static bool add_whole_row(GessoPyramidWriter *writer, int z, const uint16_t *samples)
{
    const int depth = writer->facts.depth;
    for (int level = 0; level < GESSO_TERRAIN_LEVELS; level++)
        while (writer->filled[level] < PAGE * count_pages(depth, level) &&
               gesso_sample_locate(writer->filled[level], level, depth) == z)
            if (!add_to_level(writer, level, samples))
                return false;
    return true;
}

/* An interlaced map is first pieced together behind the pyramid. */
static uint64_t find_loose_row(const GessoPyramidWriter *writer, int z)
{
    const GessoMapFacts *facts = &writer->facts;
    return gesso_pyramid_measure(facts->width, facts->depth) + sizeof(uint16_t) * (uint64_t)facts->width * (uint64_t)z;
}

static bool read_loose_row(GessoPyramidWriter *writer, int z)
{
    const size_t size = sizeof *writer->line * (size_t)writer->facts.width;
    memset(writer->line, 0, size);
    return pread(writer->descriptor, writer->line, size, (off_t)find_loose_row(writer, z)) >= 0;
}

bool gesso_pyramid_writer_add(GessoPyramidWriter *writer, const GessoMapRow *row)
{
    if (!writer->facts.is_interlaced)
        return add_whole_row(writer, row->z, row->samples);
    if (!read_loose_row(writer, row->z))
        return false;
    for (int i = 0; i < row->count; i++)
        writer->line[row->first_x + i * row->step_x] = row->samples[i];
    return write_at(writer->descriptor, writer->line, sizeof *writer->line * (size_t)writer->facts.width,
                    find_loose_row(writer, row->z));
}

bool gesso_pyramid_writer_finish(GessoPyramidWriter *writer)
{
    for (int z = 0; writer->facts.is_interlaced && z < writer->facts.depth; z++)
        if (!read_loose_row(writer, z) || !add_whole_row(writer, z, writer->line))
            return false;
    return ftruncate(writer->descriptor, (off_t)find_loose_row(writer, 0)) == 0;
}
