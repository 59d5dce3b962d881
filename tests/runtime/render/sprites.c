#include "tests/runtime/render/sprites.h"

#include "materials/compiler/compiler.h"
#include "resources/core/paths.h"

#include <math.h>
#include <string.h>

static GHashTable *materials; /* By path or by text. */

static GessoMaterial *find_or_compile(const char *key, const char *path)
{
    static GessoCompiler *compiler;
    if (!compiler) {
        compiler = gesso_compiler_new(NULL);
        materials = g_hash_table_new(g_str_hash, g_str_equal);
    }
    if (!g_hash_table_contains(materials, key)) {
        g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
        const GessoCompileRequest request = {.path = path, .format = GESSO_PARTICLE_FORMAT};
        g_autoptr(GessoEffect) effect = gesso_compiler_compile(compiler, &request, problems);
        test_assert_no_problems(problems);
        g_hash_table_insert(materials, g_strdup(key), gesso_material_new(effect, NULL, problems));
    }
    return g_hash_table_lookup(materials, key);
}

GessoMaterial *material_from_file(const char *path)
{
    return find_or_compile(path, path);
}

GessoMaterial *stock_material(const char *name)
{
    g_autofree char *stored = g_strdup_printf("effects/%s.fx", name);
    g_autofree char *path = gesso_path_in_stock(stored);
    return material_from_file(path);
}

GessoMaterial *material_from_text(const char *text)
{
    return find_or_compile(text, test_write("particle.fx", text));
}

GessoMaterial *material_showing(const char *type, const char *semantic, const char *result)
{
    g_autofree char *text =
        g_strdup_printf("float4x4 gWorldViewProj;\n"
                        "float4 VS(float3 p : POSITION, %s given : %s, out %s v : TEXCOORD7) : SV_Position\n"
                        "{ v = given; return mul(float4(p, 1), gWorldViewProj); }\n"
                        "float4 PS(%s v : TEXCOORD7, bool front : SV_IsFrontFace) : SV_Target { return %s; }\n"
                        "technique10 Main { " PASS("PS()", "") "}\n",
                        type, semantic, type, type, result);
    return material_from_text(text);
}

GessoMaterial *colour_material(void)
{
    return material_showing("float4", "COLOR", "v");
}

static GessoLongParticleRecord pack(const Particle *particle)
{
    GessoLongParticleRecord record = {
        .base = {.size = particle->size,
                 .rotation = (uint16_t)MIN(particle->turns * 65536, 65535),
                 .frame = (uint16_t)(particle->frame * 65536),
                 .life = (uint16_t)(particle->life * 65535),
                 .random = (uint16_t)(particle->random * 65535)},
        .joins_next = gesso_half_from_float(particle->joins_next),
    };
    memcpy(record.base.position, particle->position, sizeof particle->position);
    for (int i = 0; i < 4; i++) {
        record.base.colour[i] = gesso_half_from_float(particle->colour[i]);
        record.custom[i] = gesso_half_from_float(particle->custom[i]);
    }
    for (int i = 0; i < 3; i++)
        record.direction[i] = gesso_half_from_float(particle->direction[i]);
    return record;
}

void sketch_add(Sketch *sketch, GessoMaterial *material, GessoParticleBatch batch, const Particle *particles,
                size_t count)
{
    if (!sketch->records)
        sketch->records = g_byte_array_new();
    batch.emitter = (uint32_t)sketch->frame.batch_count++;
    batch.offset = sketch->records->len;
    batch.count = (uint32_t)count;
    batch.stride = batch.stride ? batch.stride : sizeof(GessoLongParticleRecord);
    batch.aspect = batch.aspect != 0 ? batch.aspect : 1;
    sketch->batches[batch.emitter] = batch;
    sketch->looks[batch.emitter].material = material;
    for (size_t i = 0; i < count; i++) {
        const GessoLongParticleRecord record = pack(&particles[i]);
        g_byte_array_append(sketch->records, (const guint8 *)&record, batch.stride);
    }
}

GessoScene *sketch_finish(Sketch *sketch)
{
    g_autoptr(GByteArray) records = sketch->records ? g_steal_pointer(&sketch->records) : g_byte_array_new();
    sketch->frame.records = records->data;
    sketch->frame.size = records->len;
    sketch->frame.batches = sketch->batches;
    g_autoptr(GessoParticleFrame) frozen = gesso_particle_frame_freeze(&sketch->frame);
    GessoScene *scene = gesso_scene_new();
    gesso_scene_add_particles(scene, frozen, sketch->looks, G_N_ELEMENTS(sketch->looks));
    const double half_angle = atan(0.5 * SIDE / PIXELS_A_METRE / EYE);
    scene->camera = (GessoCamera){.eye = {0, 0, EYE}, .field_of_view = (float)(half_angle * 360 / G_PI)};
    scene->backdrop = GESSO_BACKDROP_FLAT;
    return scene;
}

GessoScene *scene_of(GessoMaterial *material, GessoParticleBatch batch, Particle particle)
{
    Sketch sketch = {0};
    sketch_add(&sketch, material, batch, &particle, 1);
    return sketch_finish(&sketch);
}

GessoImage *draw_once(GessoScene *scene)
{
    GessoImage *image = draw(scene, SIDE, SIDE, 1);
    gesso_scene_unref(scene);
    return image;
}

Cover find_cover(const GessoImage *image)
{
    Cover cover = {.left = image->width, .top = image->height};
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            const uint8_t *pixel = pixel_at(image, x, y);
            if (pixel[0] + pixel[1] + pixel[2] > 0)
                cover = (Cover){MIN(cover.left, x), MIN(cover.top, y), MAX(cover.right, x + 1), y + 1, cover.count + 1};
        }
    }
    return cover;
}
