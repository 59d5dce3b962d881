#include "runtime/render/smoothing.h"

#include <glib.h>
#include <stdbool.h>
#include <stdlib.h>

enum { REACH = 12, LEAST_CONTRAST = 24 };

#define DIAGONAL_SHARE 0.2f /* For steps of one pixel, and for specks. */

/* The line between a pixel and the neighbour that differs most from it. */
typedef struct {
    ptrdiff_t across, along; /* To that neighbour, and to the next pixel beside the line. */
    int room[2];             /* Pixels before and after it, up to REACH. */
} Edge;

/* Follows the edge one way. Returns its length, and how much brighter both sides together are where it ends. */
static int follow(const uint8_t *level, const Edge *edge, int way, int *change)
{
    const int pair = level[0] + level[edge->across];
    const int contrast = abs(level[0] - level[edge->across]);
    for (int length = 1; length <= edge->room[way > 0]; length++) {
        const uint8_t *next = level + edge->along * way * length;
        *change = next[0] + next[edge->across] - pair;
        if (2 * abs(*change) > contrast)
            return length;
    }
    *change = 0;
    return REACH;
}

/* The true edge crosses the middle of this row of pixels at the end where the neighbour's side steps into it. */
static float find_share_of_neighbour(const uint8_t *level, const Edge *edge)
{
    int changes[2] = {0};
    const int lengths[] = {follow(level, edge, -1, &changes[0]), follow(level, edge, 1, &changes[1])};
    const int nearer = lengths[1] < lengths[0];
    const int towards_neighbour = level[edge->across] - level[0];
    if (lengths[0] == lengths[1])
        return lengths[0] == 1 ? DIAGONAL_SHARE : 0;
    if (changes[nearer] * towards_neighbour <= 0)
        return 0;
    return 0.5f - ((float)lengths[nearer] - 0.5f) / (float)(lengths[0] + lengths[1] - 1);
}

static int measure_bend(const uint8_t *level, ptrdiff_t across, ptrdiff_t along)
{
    int bend = 0;
    for (const uint8_t *at = level - along; at <= level + along; at += along)
        bend += (at == level ? 2 : 1) * abs(at[-across] + at[across] - 2 * at[0]);
    return bend;
}

static Edge find_edge(const uint8_t *level, int x, int y, int width, int height)
{
    const bool is_level = measure_bend(level, width, 1) >= measure_bend(level, 1, width);
    Edge edge = is_level ? (Edge){width, 1, {MIN(x, REACH), MIN(width - 1 - x, REACH)}}
                         : (Edge){1, width, {MIN(y, REACH), MIN(height - 1 - y, REACH)}};
    if (abs(level[-edge.across] - level[0]) > abs(level[edge.across] - level[0]))
        edge.across = -edge.across;
    return edge;
}

static bool has_contrast(const uint8_t *level, int width)
{
    const int most = MAX(MAX(level[-1], level[1]), MAX(level[-width], level[width]));
    const int least = MIN(MIN(level[-1], level[1]), MIN(level[-width], level[width]));
    return MAX(most - level[0], level[0] - least) >= LEAST_CONTRAST;
}

void gesso_smooth_edges(uint8_t *premultiplied_rgba, int width, int height)
{
    const size_t count = (size_t)width * height;
    g_autofree uint8_t *sharp = g_memdup2(premultiplied_rgba, 4 * count);
    g_autofree uint8_t *levels = g_malloc0(count);
    for (size_t i = 0; i < count; i++) /* Alpha counts, so that black has an edge against nothing. */
        levels[i] = (uint8_t)((2 * sharp[4 * i] + 3 * sharp[4 * i + 1] + 2 * sharp[4 * i + 2] + sharp[4 * i + 3]) / 8);
    for (int y = 1; y < height - 1; y++) {
        for (int x = 1; x < width - 1; x++) {
            const ptrdiff_t at = (ptrdiff_t)y * width + x;
            if (!has_contrast(levels + at, width))
                continue;
            const Edge edge = find_edge(levels + at, x, y, width, height);
            const float share = find_share_of_neighbour(levels + at, &edge);
            for (ptrdiff_t i = 4 * at; i < 4 * at + 4; i++)
                premultiplied_rgba[i] =
                    (uint8_t)(0.5f + sharp[i] + share * (float)(sharp[i + 4 * edge.across] - sharp[i]));
        }
    }
}
