#include "resources/cache/streaming.h"

#include "resources/formats/txb.h"

#include <string.h>

typedef struct {
    GessoStreamedTexture *texture; /* NULL once it is not wanted. Not for the streamer's thread. */
    gint is_cancelled;
    char *path;
    int side;
    GessoImage *image, whole;
    GessoDiagnostics *problems;
} Order;

struct GessoStreamedTexture {
    GessoStreamer *streamer;
    char *path;
    GessoImage shape;
    GessoImage *small, *image;
    Order *order;
    int wanted_side; /* 0: out of view. */
    uint64_t last_seen;
    bool has_failed;
};

struct GessoStreamer {
    size_t budget;
    void (*arrived)(void *data);
    void *data;
    GHashTable *by_path; /* Of textures, not owned. */
    uint64_t frame;

    GThreadPool *reader;
    GMutex lock;
    GCond idle;
    int unread; /* These two are under the lock. */
    GPtrArray *arrivals;
};

/* Reading */

static void free_order(gpointer data)
{
    Order *order = data;
    gesso_image_unref(order->image);
    gesso_diagnostics_free(order->problems);
    g_free(order->path);
    g_free(order);
}

static void read_order(gpointer job, gpointer data)
{
    Order *order = job;
    GessoStreamer *streamer = data;
    if (!g_atomic_int_get(&order->is_cancelled))
        order->image = gesso_txb_load_tail(order->path, order->side, &order->whole, order->problems);
    g_mutex_lock(&streamer->lock);
    g_ptr_array_add(streamer->arrivals, order);
    streamer->unread--;
    g_cond_broadcast(&streamer->idle);
    g_mutex_unlock(&streamer->lock);
    if (streamer->arrived)
        streamer->arrived(streamer->data);
}

static void place_order(GessoStreamedTexture *texture, int side)
{
    GessoStreamer *streamer = texture->streamer;
    texture->order = g_new(Order, 1);
    *texture->order =
        (Order){texture, .path = g_strdup(texture->path), .side = side, .problems = gesso_diagnostics_new()};
    g_mutex_lock(&streamer->lock);
    streamer->unread++;
    g_mutex_unlock(&streamer->lock);
    g_thread_pool_push(streamer->reader, texture->order, NULL);
}

static void cancel_order(GessoStreamedTexture *texture)
{
    Order *order = g_steal_pointer(&texture->order);
    if (!order)
        return;
    order->texture = NULL;
    g_atomic_int_set(&order->is_cancelled, 1);
}

/* Takes `image`. */
static void show(GessoStreamedTexture *texture, GessoImage *image)
{
    gesso_image_unref(texture->image);
    texture->image = image;
}

static bool take_in(Order *order, GessoDiagnostics *problems)
{
    GessoStreamedTexture *texture = order->texture;
    texture->order = NULL;
    if (order->image && gesso_image_shape_measure(&order->whole) == gesso_image_shape_measure(&texture->shape)) {
        show(texture, g_steal_pointer(&order->image));
        return true;
    }
    texture->has_failed = true;
    if (order->image)
        gesso_diagnostics_warning(problems, GESSO_IN_FILE(texture->path), "it changed size while in use; reload it");
    gesso_diagnostics_append(problems, order->problems);
    return false;
}

static bool take_in_arrivals(GessoStreamer *streamer, GessoDiagnostics *problems)
{
    g_mutex_lock(&streamer->lock);
    gsize count = 0;
    g_autofree Order **orders = (Order **)g_ptr_array_steal(streamer->arrivals, &count);
    g_mutex_unlock(&streamer->lock);
    bool changed = false;
    for (gsize i = 0; i < count; i++) {
        if (orders[i]->texture)
            changed |= take_in(orders[i], problems);
        free_order(orders[i]);
    }
    return changed;
}

/* Sizes. A level of a texture is known by the longer side of its largest mip. */

static int get_side(const GessoImage *image)
{
    return MAX(image->width, image->height);
}

static GessoImage find_tail_shape(const GessoImage *image, int side)
{
    GessoImage tail = *image;
    while (get_side(&tail) > side && tail.mips > 1) {
        tail.width = MAX(tail.width / 2, 1);
        tail.height = MAX(tail.height / 2, 1);
        tail.depth = MAX(tail.depth / 2, 1);
        tail.mips--;
    }
    return tail;
}

static size_t measure_level(const GessoStreamedTexture *texture, int side)
{
    const GessoImage tail = find_tail_shape(&texture->shape, side);
    return side > get_side(texture->small) ? gesso_image_shape_measure(&tail) : 0;
}

/* The least level that has the wanted texels, or the greatest up to `limit`. */
static int choose_level(const GessoStreamedTexture *texture, int limit)
{
    const int least = get_side(texture->small);
    int side = get_side(&texture->shape);
    while (side > least && (side / 2 >= texture->wanted_side || side > limit || texture->has_failed))
        side /= 2;
    return side;
}

static int get_held_level(const GessoStreamedTexture *texture)
{
    return texture->order ? texture->order->side : get_side(texture->image);
}

/* The largest give way first, until all that is in view fits. */
static int find_limit(const GessoStreamer *streamer, const GPtrArray *textures)
{
    for (int limit = GESSO_MAX_IMAGE_SIDE;; limit /= 2) {
        size_t bytes = 0;
        for (guint i = 0; i < textures->len; i++)
            bytes += measure_level(textures->pdata[i], choose_level(textures->pdata[i], limit));
        if (bytes <= streamer->budget)
            return limit;
    }
}

/* True if that changes its image. */
static bool cut_down(GessoStreamedTexture *texture, int side)
{
    cancel_order(texture);
    const GessoImage *image = texture->image;
    if (get_side(image) <= side)
        return false;
    const GessoImage shape = find_tail_shape(image, side);
    GessoImage *tail = side > get_side(texture->small) ? gesso_image_new_shaped(&shape) : NULL;
    if (tail)
        memcpy(tail->pixels, gesso_image_get_pixels(image, image->mips - tail->mips, 0), tail->size);
    show(texture, tail ? tail : gesso_image_ref(texture->small));
    return true;
}

/* `textures` begins with those that have been out of view the longest. */
static bool make_room(const GessoStreamer *streamer, const GPtrArray *textures, int limit)
{
    size_t bytes = 0;
    for (guint i = 0; i < textures->len; i++) {
        const GessoStreamedTexture *texture = textures->pdata[i];
        bytes += measure_level(texture, MAX(get_held_level(texture), choose_level(texture, limit)));
    }
    bool changed = false;
    for (guint i = 0; i < textures->len && bytes > streamer->budget; i++) {
        GessoStreamedTexture *texture = textures->pdata[i];
        const int held = get_held_level(texture);
        const int needed = choose_level(texture, limit);
        if (held <= needed)
            continue;
        bytes -= measure_level(texture, held) - measure_level(texture, needed);
        changed |= cut_down(texture, needed);
    }
    return changed;
}

static int compare_last_seen(gconstpointer first, gconstpointer second)
{
    const GessoStreamedTexture *a = *(GessoStreamedTexture *const *)first;
    const GessoStreamedTexture *b = *(GessoStreamedTexture *const *)second;
    return a->last_seen == b->last_seen ? strcmp(a->path, b->path) : (a->last_seen > b->last_seen) * 2 - 1;
}

static GPtrArray *list_textures(const GessoStreamer *streamer)
{
    GPtrArray *textures = g_ptr_array_sized_new(g_hash_table_size(streamer->by_path));
    GHashTableIter each;
    gpointer texture = NULL;
    g_hash_table_iter_init(&each, streamer->by_path);
    while (g_hash_table_iter_next(&each, NULL, &texture))
        g_ptr_array_add(textures, texture);
    g_ptr_array_sort(textures, compare_last_seen);
    return textures;
}

bool gesso_streamer_update(GessoStreamer *streamer, GessoDiagnostics *problems)
{
    bool changed = take_in_arrivals(streamer, problems);
    g_autoptr(GPtrArray) textures = list_textures(streamer);
    const int limit = find_limit(streamer, textures);
    changed |= make_room(streamer, textures, limit);
    for (guint i = 0; i < textures->len; i++) {
        GessoStreamedTexture *texture = textures->pdata[i];
        const int needed = choose_level(texture, limit);
        if (needed > get_held_level(texture)) {
            cancel_order(texture);
            place_order(texture, needed);
        }
        texture->wanted_side = 0;
    }
    streamer->frame++;
    return changed;
}

/* Textures */

bool gesso_streamed_texture_reload(GessoStreamedTexture *texture, GessoDiagnostics *problems)
{
    GessoImage shape = {0};
    GessoImage *small = gesso_txb_load_tail(texture->path, GESSO_FIRST_STREAMED_SIDE, &shape, problems);
    if (!small)
        return false;
    cancel_order(texture);
    gesso_image_unref(texture->small);
    texture->small = small;
    texture->shape = shape;
    texture->has_failed = false;
    show(texture, gesso_image_ref(small));
    return true;
}

GessoStreamedTexture *gesso_streamer_open(GessoStreamer *streamer, const char *path, GessoDiagnostics *problems)
{
    GessoStreamedTexture *texture = g_hash_table_lookup(streamer->by_path, path);
    if (texture)
        return g_rc_box_acquire(texture);
    texture = g_rc_box_new(GessoStreamedTexture);
    *texture = (GessoStreamedTexture){streamer, .path = g_strdup(path)};
    g_hash_table_insert(streamer->by_path, texture->path, texture);
    if (!gesso_streamed_texture_reload(texture, problems))
        g_clear_pointer(&texture, gesso_streamed_texture_unref);
    return texture;
}

static void clear_texture(gpointer data)
{
    GessoStreamedTexture *texture = data;
    cancel_order(texture);
    g_hash_table_remove(texture->streamer->by_path, texture->path);
    gesso_image_unref(texture->image);
    gesso_image_unref(texture->small);
    g_free(texture->path);
}

void gesso_streamed_texture_unref(GessoStreamedTexture *texture)
{
    if (texture)
        g_rc_box_release_full(texture, clear_texture);
}

GessoImage *gesso_streamed_texture_get_image(GessoStreamedTexture *texture)
{
    return texture->image;
}

const GessoImage *gesso_streamed_texture_get_shape(GessoStreamedTexture *texture)
{
    return &texture->shape;
}

void gesso_streamed_texture_want(GessoStreamedTexture *texture, int side)
{
    texture->wanted_side = MAX(texture->wanted_side, side);
    texture->last_seen = texture->streamer->frame;
}

/* The streamer */

GessoStreamer *gesso_streamer_new(size_t budget_bytes, void (*arrived)(void *data), void *data)
{
    GessoStreamer *streamer = g_new(GessoStreamer, 1);
    *streamer = (GessoStreamer){
        .budget = budget_bytes,
        .arrived = arrived,
        .data = data,
        .by_path = g_hash_table_new(g_str_hash, g_str_equal),
        .frame = 1,
        .reader = g_thread_pool_new(read_order, streamer, 1, FALSE, NULL),
        .arrivals = g_ptr_array_new_with_free_func(free_order),
    };
    g_mutex_init(&streamer->lock);
    g_cond_init(&streamer->idle);
    return streamer;
}

void gesso_streamer_free(GessoStreamer *streamer)
{
    if (!streamer)
        return;
    g_assert(g_hash_table_size(streamer->by_path) == 0);
    g_thread_pool_free(streamer->reader, FALSE, TRUE);
    g_ptr_array_unref(streamer->arrivals);
    g_hash_table_unref(streamer->by_path);
    g_mutex_clear(&streamer->lock);
    g_cond_clear(&streamer->idle);
    g_free(streamer);
}

bool gesso_streamer_is_busy(GessoStreamer *streamer)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&streamer->lock);
    return streamer->unread > 0 || streamer->arrivals->len > 0;
}

void gesso_streamer_wait(GessoStreamer *streamer)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&streamer->lock);
    while (streamer->unread > 0)
        g_cond_wait(&streamer->idle, &streamer->lock);
}

size_t gesso_streamer_measure(GessoStreamer *streamer)
{
    g_autoptr(GPtrArray) textures = list_textures(streamer);
    size_t bytes = 0;
    for (guint i = 0; i < textures->len; i++) {
        const GessoStreamedTexture *texture = textures->pdata[i];
        bytes += texture->small->size + (texture->image != texture->small ? texture->image->size : 0);
    }
    return bytes;
}

size_t gesso_streamer_count_textures(GessoStreamer *streamer)
{
    return g_hash_table_size(streamer->by_path);
}
