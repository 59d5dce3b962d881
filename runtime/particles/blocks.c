#include "runtime/particles/state.h"

#include <string.h>

#ifdef G_OS_UNIX
#include <sys/mman.h>
#endif

#define ALIGNMENT 64
#define LARGE_PAGE ((size_t)2 << 20)
#define BLOCKS_IN_A_SHARE 16

/* Large pages make fewer faults and shorter lookups, which tells with a million particles. It may round `bytes` up. */
static void *allocate(size_t *bytes)
{
#ifdef MADV_HUGEPAGE
    if (*bytes >= LARGE_PAGE / 2) {
        *bytes = (*bytes + LARGE_PAGE - 1) / LARGE_PAGE * LARGE_PAGE;
        void *memory = g_aligned_alloc(*bytes, 1, LARGE_PAGE);
        madvise(memory, *bytes, MADV_HUGEPAGE);
        return memory;
    }
#endif
    return g_aligned_alloc(*bytes, 1, ALIGNMENT);
}

void *gesso_buffer_reserve(GessoBuffer *buffer, size_t bytes, size_t bytes_to_keep)
{
    if (bytes <= buffer->room)
        return buffer->data;
    size_t room = bytes + bytes / 3 + 1024;
    uint8_t *data = allocate(&room);
    if (bytes_to_keep > 0)
        memcpy(data, buffer->data, bytes_to_keep);
    g_aligned_free(buffer->data);
    *buffer = (GessoBuffer){data, room};
    return data;
}

void gesso_buffer_clear(GessoBuffer *buffer)
{
    g_aligned_free(buffer->data);
    *buffer = (GessoBuffer){0};
}

GessoRaisedEvent *gesso_event_list_extend(GessoEventList *list, size_t count)
{
    if (list->count + count > list->limit) {
        list->overflowed = true;
        return NULL;
    }
    const size_t size = sizeof(GessoRaisedEvent);
    GessoRaisedEvent *events = gesso_buffer_reserve(&list->buffer, (list->count + count) * size, list->count * size);
    list->count += count;
    return events + list->count - count;
}

static size_t measure_block(const GessoBlocks *blocks)
{
    return (size_t)blocks->channel_count * GESSO_BLOCK_SIZE * sizeof(float);
}

void gesso_blocks_init(GessoBlocks *blocks, int channel_count)
{
    *blocks = (GessoBlocks){.channel_count = channel_count, .slabs = g_ptr_array_new_with_free_func(g_aligned_free)};
}

static void add_slab(GessoBlocks *blocks, size_t count)
{
    size_t bytes = count * measure_block(blocks);
    float *slab = allocate(&bytes);
    count = bytes / measure_block(blocks);
    g_ptr_array_add(blocks->slabs, slab);
    blocks->owned += count;
    blocks->items = g_renew(GessoBlock, blocks->items, blocks->owned);
    blocks->spare = g_renew(float *, blocks->spare, blocks->owned);
    while (count-- > 0)
        blocks->spare[blocks->spare_count++] = slab + count * (size_t)blocks->channel_count * GESSO_BLOCK_SIZE;
}

static GessoBlock *open_block(GessoBlocks *blocks)
{
    if (blocks->spare_count == 0)
        add_slab(blocks, 1 + blocks->owned / 4);
    GessoBlock *block = &blocks->items[blocks->count++];
    *block = (GessoBlock){blocks->spare[--blocks->spare_count], .first_death = INFINITY, .last_birth = -INFINITY};
    return block;
}

/* Lanes past the last particle are worked on too, and must not hold what is slow to work on, or was never set. */
static void clear_last_group(const GessoBlocks *blocks, const GessoBlock *block, int count)
{
    const int first = count / 8 * 8;
    for (int channel = 0; first < count && first >= block->count && channel < blocks->channel_count; channel++)
        memset(gesso_block_get_channel(block, channel) + first, 0, 8 * sizeof(float));
}

static void move_particles(const GessoBlocks *blocks, GessoBlock *to, const GessoBlock *from, int first, int count)
{
    clear_last_group(blocks, to, to->count + count);
    for (int channel = 0; channel < blocks->channel_count; channel++)
        memcpy(gesso_block_get_channel(to, channel) + to->count, gesso_block_get_channel(from, channel) + first,
               (size_t)count * sizeof(float));
    to->count += count;
    to->first_death = MIN(to->first_death, from->first_death);
    to->last_birth = MAX(to->last_birth, from->last_birth);
}

void gesso_blocks_init_copy(GessoBlocks *blocks, const GessoBlocks *original)
{
    gesso_blocks_init(blocks, original->channel_count);
    if (original->count > 0)
        add_slab(blocks, original->count);
    for (size_t i = 0; i < original->count; i++) {
        GessoBlock *block = open_block(blocks);
        move_particles(blocks, block, &original->items[i], 0, original->items[i].count);
        block->dying = original->items[i].dying;
    }
}

void gesso_blocks_clear(GessoBlocks *blocks)
{
    g_free(blocks->items);
    g_free(blocks->spare);
    g_ptr_array_unref(blocks->slabs);
}

size_t gesso_blocks_measure(const GessoBlocks *blocks)
{
    return blocks->owned * (measure_block(blocks) + sizeof(GessoBlock) + sizeof(float *));
}

void gesso_blocks_append(GessoBlocks *blocks, const GessoBlock *born, int death_channel, float clock)
{
    const float *deaths = gesso_block_get_channel(born, death_channel);
    for (int first = 0; first < born->count;) {
        const bool has_room = blocks->count > 0 && blocks->items[blocks->count - 1].count < GESSO_BLOCK_SIZE;
        GessoBlock *last = has_room ? &blocks->items[blocks->count - 1] : open_block(blocks);
        const int count = MIN(born->count - first, GESSO_BLOCK_SIZE - last->count);
        move_particles(blocks, last, born, first, count);
        for (int i = first; born->dying > 0 && i < first + count; i++)
            last->dying += deaths[i] <= clock;
        first += count;
    }
}

void gesso_blocks_tidy(GessoBlocks *blocks)
{
    size_t kept = 0;
    for (size_t i = 0; i < blocks->count; i++) {
        const GessoBlock *block = &blocks->items[i];
        GessoBlock *last = kept > 0 ? &blocks->items[kept - 1] : NULL;
        if (block->count > 0 && (!last || last->count + block->count > GESSO_BLOCK_SIZE)) {
            blocks->items[kept++] = *block;
            continue;
        }
        if (block->count > 0) {
            move_particles(blocks, last, block, 0, block->count);
            last->dying += block->dying;
        }
        blocks->spare[blocks->spare_count++] = block->channels;
    }
    blocks->count = kept;
}

static void lower_channel(const GessoBlock *block, int channel, float amount)
{
    float *numbers = gesso_block_get_channel(block, channel);
    for (int i = 0; i < block->count; i++)
        numbers[i] -= amount;
}

void gesso_blocks_set_clock_back(GessoBlocks *blocks, int death_channel, float seconds)
{
    for (size_t i = 0; i < blocks->count; i++) {
        GessoBlock *block = &blocks->items[i];
        lower_channel(block, GESSO_CHANNEL_BIRTH, seconds);
        lower_channel(block, GESSO_CHANNEL_EXPIRY, seconds);
        if (death_channel != GESSO_CHANNEL_EXPIRY)
            lower_channel(block, death_channel, seconds);
        block->first_death -= seconds;
        block->last_birth -= seconds;
    }
}

int gesso_blocks_count_shares(const GessoBlocks *blocks)
{
    return (int)MIN((blocks->count + BLOCKS_IN_A_SHARE - 1) / BLOCKS_IN_A_SHARE, GESSO_MAX_SHARES);
}

GessoShare gesso_blocks_get_share(const GessoBlocks *blocks, int share)
{
    const size_t shares = (size_t)MAX(gesso_blocks_count_shares(blocks), 1);
    return (GessoShare){blocks->count * (size_t)share / shares, blocks->count * ((size_t)share + 1) / shares};
}
