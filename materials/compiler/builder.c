#include "materials/compiler/builder.h"

#include "materials/compiler/cache.h"
#include "materials/compiler/endless.h"
#include "materials/compiler/hlsl.h"
#include "materials/compiler/spirv.h"

#include <string.h>

/* Part of every key. Raise the revision when the same text compiles to something else. */
#define VERSION GESSO_VERSION " revision 8 " GESSO_TOOLCHAIN

enum { MEMORY_CACHE_BYTES = 32 << 20, DISK_CACHE_BYTES = 128 << 20, MAX_THREADS = 6 };

struct GessoBuilder {
    GessoHlsl *hlsl; /* Made at first need, which a warm cache may put off for good. */
    GessoCache *cache;
};

/* Orders that the threads take in turn. */
typedef struct {
    GessoHlsl *hlsl;
    GPtrArray *orders;
    int next;
} Queue;

GessoBuilder *gesso_builder_new(const char *cache_folder)
{
    GessoBuilder *builder = g_new0(GessoBuilder, 1);
    builder->cache = gesso_cache_new(cache_folder, MEMORY_CACHE_BYTES, DISK_CACHE_BYTES);
    return builder;
}

void gesso_builder_free(GessoBuilder *builder)
{
    g_clear_pointer(&builder->hlsl, gesso_hlsl_free);
    gesso_cache_free(builder->cache);
    g_free(builder);
}

static char *make_key(const GessoOrder *order)
{
    const char *purpose = order->only_check ? "check" : gesso_stage_get_name(order->stage);
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)VERSION, -1);
    g_checksum_update(checksum, (const guchar *)purpose, -1);
    g_checksum_update(checksum, (const guchar *)order->text, -1);
    return g_strdup(g_checksum_get_string(checksum));
}

/* Lines slow every step, so they are asked for only once there is something to point at. */
static void check_loops(GessoHlsl *hlsl, const GessoOrder *order)
{
    uint32_t line = 0;
    if (!gesso_spirv_find_endless_loop(order->code, &line))
        return;
    g_autoptr(GessoCode) lined = gesso_code_new();
    gesso_hlsl_compile(hlsl, order->stage, order->text, true, lined);
    if (!lined->failed)
        gesso_spirv_find_endless_loop(lined, &line);
    gesso_code_fail(order->code, line, GESSO_ENDLESS_LOOP);
}

static void compile(GessoHlsl *hlsl, GessoOrder *order)
{
    GessoCode *code = order->code = gesso_code_new();
    gesso_hlsl_compile(hlsl, order->stage, order->text, false, code);
    if (order->only_check)
        return;
    if (strstr(code->log->str, "operand to be vector bool"))
        code->remedies |= GESSO_REMEDY_SCALAR_TESTS;
    if (!code->failed)
        check_loops(hlsl, order);
    if (!code->failed && order->stage != GESSO_STAGE_COMPUTE)
        gesso_spirv_remove_storage(code);
    if (!code->failed)
        gesso_spirv_split_arrays(code);
    if (!code->failed)
        gesso_spirv_lay_out_blocks(code, order->stage);
    if (!code->failed) {
        gesso_spirv_mend_remainders(code);
        gesso_spirv_check_offsets(code);
        gesso_spirv_count(code);
        gesso_spirv_make_glsl(code, order->stage);
    }
}

static gpointer work(gpointer data)
{
    Queue *queue = data;
    for (guint next; (next = (guint)g_atomic_int_add(&queue->next, 1)) < queue->orders->len;)
        compile(queue->hlsl, queue->orders->pdata[next]);
    return NULL;
}

/* The calling thread works too, so a single order starts no other. */
static void compile_all(GessoBuilder *builder, GPtrArray *orders)
{
    if (!builder->hlsl)
        builder->hlsl = gesso_hlsl_new();
    Queue queue = {builder->hlsl, orders, 0};
    GThread *threads[MAX_THREADS] = {0};
    const guint count = MIN(MIN(orders->len, g_get_num_processors()), MAX_THREADS);
    for (guint i = 1; i < count; i++)
        threads[i] = g_thread_try_new("compiler", work, &queue, NULL);
    work(&queue);
    for (guint i = 1; i < count; i++)
        if (threads[i])
            g_thread_join(threads[i]);
}

size_t gesso_builder_fill(GessoBuilder *builder, const GPtrArray *orders)
{
    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < orders->len; i++) {
        GessoOrder *order = orders->pdata[i];
        if (order->code)
            continue;
        g_autofree char *key = make_key(order);
        g_autoptr(GBytes) bytes = gesso_cache_find(builder->cache, key);
        order->code = bytes ? gesso_code_read(bytes) : NULL;
        if (!order->code) {
            g_ptr_array_add(missing, order);
            g_ptr_array_add(keys, g_steal_pointer(&key));
        }
    }
    if (missing->len > 0)
        compile_all(builder, missing);
    size_t stages = 0;
    for (guint i = 0; i < missing->len; i++) {
        const GessoOrder *order = missing->pdata[i];
        g_autoptr(GBytes) bytes = gesso_code_write(order->code);
        /* A failure is usually half-typed text, which no other process will meet. */
        gesso_cache_add(builder->cache, keys->pdata[i], bytes, !order->code->failed || order->code->remedies);
        stages += !order->only_check;
    }
    return stages;
}
