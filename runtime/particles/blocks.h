/* An emitter's particles, oldest first, in blocks that are small enough to pass through all modules while they are in
 * the nearest cache. A block is an array of GESSO_BLOCK_SIZE floats for each channel. */
#pragma once

#include "runtime/particles/span.h"

typedef struct {
    float *channels;
    int count;
    int dying;         /* Of those, how many are dead by the end of the last step. The next one removes them. */
    int shown;         /* How many live at the moment that is being drawn. */
    float first_death; /* No particle dies earlier, */
    float last_birth;  /* and none was born later. */
} GessoBlock;

typedef struct {
    GessoBlock *items;
    size_t count;
    int channel_count;

    float **spare;
    size_t spare_count;
    size_t owned; /* In use and spare. Both arrays have room for all. */
    GPtrArray *slabs;
} GessoBlocks;

GESSO_INLINE float *gesso_block_get_channel(const GessoBlock *block, int channel)
{
    return block->channels + (size_t)channel * GESSO_BLOCK_SIZE;
}

void gesso_blocks_init(GessoBlocks *blocks, int channel_count);
void gesso_blocks_init_copy(GessoBlocks *blocks, const GessoBlocks *original);
void gesso_blocks_clear(GessoBlocks *blocks);
size_t gesso_blocks_measure(const GessoBlocks *blocks); /* Bytes. */

/* Adds the particles of `born` as the newest. */
void gesso_blocks_append(GessoBlocks *blocks, const GessoBlock *born, int death_channel, float clock);

/* Joins neighbours that fit in one, so that blocks stay over half full on average. */
void gesso_blocks_tidy(GessoBlocks *blocks);

void gesso_blocks_set_clock_back(GessoBlocks *blocks, int death_channel, float seconds);
