/* Where each public field lies with 64-bit pointers. Games have been built against these numbers, so no offset ever
 * changes. Only a struct that begins with `size` may grow, and a new field's offset must be at least the size that is
 * recorded here before it is added. */
#include "tests/runtime/world/games.h"

#define SIZE(bytes)                                                                                                    \
    {                                                                                                                  \
        "sizeof " G_STRINGIFY(STRUCT), sizeof(STRUCT), bytes                                                           \
    }
#define AT(field, bytes)                                                                                               \
    {                                                                                                                  \
        G_STRINGIFY(STRUCT) "." #field, offsetof(STRUCT, field), bytes                                                 \
    }

static const struct {
    const char *name;
    size_t found, recorded;
} layouts[] = {
// clang-format off
#define STRUCT GessoActorId
    SIZE(8), AT(index, 0), AT(generation, 4),
#undef STRUCT
#define STRUCT GessoTextId
    SIZE(8), AT(index, 0), AT(generation, 4),
#undef STRUCT
#define STRUCT GessoTextMeasures
    SIZE(24), AT(width, 8), AT(height, 12), AT(baseline, 16), AT(line_count, 20),
#undef STRUCT
#define STRUCT GessoTextOptions
    SIZE(192), AT(text, 8), AT(letter_colours, 16), AT(letter_colour_count, 24), AT(font, 32), AT(font_letters, 40),
    AT(font_columns, 48), AT(font_rows, 52), AT(texture, 56), AT(place, 64), AT(em, 68), AT(anchor, 72), AT(offset, 76),
    AT(screen_side, 84), AT(pose, 88), AT(angle, 116), AT(alignment, 120), AT(snap, 124), AT(wrap, 128),
    AT(spacing, 132), AT(line_spacing, 136), AT(weight, 140), AT(colour, 144), AT(outline, 148),
    AT(outline_colour, 152), AT(shadow, 156), AT(shadow_colour, 164), AT(background, 168), AT(padding, 172),
    AT(rounding, 176), AT(fade, 180), AT(glow, 184), AT(is_on_top, 188),
#undef STRUCT
#define STRUCT GessoActorOptions
    SIZE(48), AT(path, 8), AT(pose, 16), AT(scale, 44),
#undef STRUCT
#define STRUCT GessoMaterialOptions
    SIZE(104), AT(path, 8), AT(pose, 16), AT(scale, 44), AT(shape, 48), AT(triangles, 56), AT(uvs, 96),
#undef STRUCT
#define STRUCT GessoClipFacts
    SIZE(40), AT(name, 8), AT(seconds, 16), AT(speed, 24), AT(loops, 32),
#undef STRUCT
#define STRUCT GessoPackedAsset
    SIZE(32), AT(name, 8), AT(kind, 16), AT(bytes, 24),
#undef STRUCT
#define STRUCT GessoTextureFacts
    SIZE(32), AT(width, 8), AT(height, 12), AT(mips, 16), AT(planes, 20), AT(is_float, 24),
#undef STRUCT
#define STRUCT GessoMaterialValue
    SIZE(64), AT(name, 8), AT(effect, 16), AT(is_texture, 24), AT(texture, 32), AT(count, 40), AT(numbers, 48),
    AT(is_srgb, 56), AT(is_colour_texture, 57),
#undef STRUCT
#define STRUCT GessoDrawOptions
    SIZE(192), AT(view, 8), AT(projection, 72), AT(depth_is_from_zero, 136), AT(depth_is_reversed, 137),
    AT(is_linear, 138), AT(antialiasing, 140), AT(omits_sky, 144), AT(exposure, 148), AT(has_sun, 152), AT(to_sun, 156),
    AT(sun_colour, 168), AT(quality, 184),
#undef STRUCT
#define STRUCT GessoLevelOptions
    SIZE(32), AT(path, 8), AT(player, 16), AT(is_stopped, 20), AT(omits_particles, 21), AT(player_feet, 24),
#undef STRUCT
#define STRUCT GessoLevelStatus
    SIZE(40), AT(name, 8), AT(state, 16), AT(time, 24), AT(baked_tiles, 32),
#undef STRUCT
#define STRUCT GessoEntityId
    SIZE(8), AT(index, 0), AT(generation, 4),
#undef STRUCT
#define STRUCT GessoEntityFacts
    SIZE(88), AT(name, 8), AT(id, 16), AT(type, 24), AT(parent, 32), AT(pose, 40), AT(scale, 68), AT(particles, 80),
#undef STRUCT
#define STRUCT GessoEntityProperty
    SIZE(72), AT(name, 8), AT(text, 16), AT(count, 24), AT(numbers, 32), AT(entity, 64),
#undef STRUCT
#define STRUCT GessoLevelActor
    SIZE(48), AT(name, 8), AT(spawner, 16), AT(feet, 24), AT(heading, 36), AT(speed, 40), AT(is_jumping, 44),
#undef STRUCT
#define STRUCT GessoLevelBody
    SIZE(64), AT(entity, 8), AT(pose, 16), AT(velocity, 44), AT(is_asleep, 56),
#undef STRUCT
#define STRUCT GessoPlayerControls
    SIZE(40), AT(walk, 8), AT(aim, 20), AT(runs, 32), AT(jumps, 33), AT(throws, 34),
#undef STRUCT
#define STRUCT GessoLevelPlayer
    SIZE(40), AT(feet, 8), AT(eye, 20), AT(start_heading, 32),
#undef STRUCT
#define STRUCT GessoLevelEvent
    SIZE(64), AT(type, 8), AT(time, 16), AT(entity, 24), AT(entity_name, 32), AT(text, 40), AT(position, 48),
    AT(actor, 60),
#undef STRUCT
#define STRUCT GessoPathQuery
    SIZE(40), AT(from, 8), AT(to, 20), AT(agent, 32),
#undef STRUCT
#define STRUCT GessoPathCorner
    SIZE(16), AT(position, 0), AT(jumps, 12),
#undef STRUCT
#define STRUCT GessoLevelPath
    SIZE(32), AT(is_complete, 8), AT(length, 12), AT(corners, 16), AT(corner_count, 24),
#undef STRUCT
#define STRUCT GessoLevelHit
    SIZE(48), AT(entity, 8), AT(position, 16), AT(normal, 28), AT(distance, 40),
#undef STRUCT
#define STRUCT GessoCoverQuery
    SIZE(40), AT(position, 8), AT(radius, 20), AT(threat, 24), AT(agent, 32),
#undef STRUCT
#define STRUCT GessoLinkOptions
    SIZE(24), AT(name, 8), AT(project, 16),
#undef STRUCT
#define STRUCT GessoParticleRecord
    SIZE(32), AT(position, 0), AT(size, 12), AT(colour, 16), AT(rotation, 24), AT(frame, 26), AT(life, 28),
    AT(random, 30),
#undef STRUCT
#define STRUCT GessoLongParticleRecord
    SIZE(48), AT(base, 0), AT(direction, 32), AT(joins_next, 38), AT(custom, 40),
#undef STRUCT
#define STRUCT GessoParticleLight
    SIZE(28), AT(position, 0), AT(radius, 12), AT(colour, 16),
#undef STRUCT
#define STRUCT GessoParticlesId
    SIZE(8), AT(index, 0), AT(generation, 4),
#undef STRUCT
#define STRUCT GessoParticlesOptions
    SIZE(56), AT(path, 8), AT(seed, 16), AT(pose, 24),
#undef STRUCT
#define STRUCT GessoParticlesParameter
    SIZE(40), AT(name, 8), AT(count, 16), AT(numbers, 20),
#undef STRUCT
#define STRUCT GessoParticlesEvent
    SIZE(72), AT(name, 8), AT(emitter, 16), AT(time, 24), AT(position, 32), AT(velocity, 44), AT(normal, 56),
#undef STRUCT
#define STRUCT GessoParticlesBatch
    SIZE(184), AT(emitter, 8), AT(material, 16), AT(texture, 24), AT(offset, 32), AT(count, 40), AT(stride, 44),
    AT(drawn_as, 48), AT(facing, 52), AT(axis, 56), AT(aspect, 68), AT(stretch, 72), AT(pivot, 76), AT(columns, 84),
    AT(rows, 88), AT(frames, 92), AT(blend_frames, 96), AT(blend, 100), AT(softness, 104), AT(strip_length, 108),
    AT(mesh, 112), AT(model, 152), AT(mesh_uvs, 160), AT(mesh_tangents, 168), AT(mesh_colours, 176),
#undef STRUCT
#define STRUCT GessoPose
    SIZE(28), AT(position, 0), AT(rotation, 12),
#undef STRUCT
#define STRUCT GessoMessage
    SIZE(32), AT(is_error, 0), AT(file, 8), AT(line, 16), AT(text, 24),
#undef STRUCT
#define STRUCT GessoParticleHit
    SIZE(16), AT(fraction, 0), AT(normal, 4),
#undef STRUCT
#define STRUCT GessoTriangles
    SIZE(40), AT(positions, 0), AT(normals, 8), AT(vertex_count, 16), AT(indices, 24), AT(index_count, 32),
#undef STRUCT
#define STRUCT GessoWorldOptions
    SIZE(96), AT(threads, 8), AT(log, 16), AT(trace, 24), AT(load_model, 32), AT(data, 40), AT(open_file, 48),
    AT(size_file, 56), AT(read_file, 64), AT(close_file, 72), AT(run_jobs, 80), AT(reads_on_any_thread, 88),
#undef STRUCT
#define STRUCT GessoLevelGround
    SIZE(48), AT(terrain, 8), AT(height, 16), AT(normal, 20), AT(layer, 32), AT(layer_name, 40),
#undef STRUCT
#define STRUCT GessoTerrainFacts
    SIZE(40), AT(columns, 8), AT(rows, 12), AT(corner, 16), AT(spacing, 28), AT(highest, 32),
#undef STRUCT
#define STRUCT GessoTerrainArea
    SIZE(16), AT(column, 0), AT(row, 4), AT(columns, 8), AT(rows, 12),
#undef STRUCT
#define STRUCT GessoTerrainMemory
    SIZE(32), AT(budget, 8), AT(used, 16), AT(altered, 24),
#undef STRUCT
#define STRUCT GessoLevelWater
    SIZE(48), AT(entity, 8), AT(height, 16), AT(normal, 20), AT(velocity, 32),
#undef STRUCT
    // clang-format on
};

static void test_layouts_are_as_recorded(void)
{
    if (sizeof(void *) != 8) {
        g_test_skip("pointers have another size");
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++)
        if (layouts[i].found != layouts[i].recorded)
            g_error("%s is %zu, and was %zu", layouts[i].name, layouts[i].found, layouts[i].recorded);
}

static void test_the_headers_have_the_librarys_version(void)
{
    g_autofree char *version =
        g_strdup_printf("%d.%d.%d", GESSO_VERSION_MAJOR, GESSO_VERSION_MINOR, GESSO_VERSION_PATCH);
    g_assert_cmpstr(version, ==, gesso_get_version());
}

void add_layout_tests(void)
{
    g_test_add_func("/layouts/are-as-recorded", test_layouts_are_as_recorded);
    g_test_add_func("/layouts/version", test_the_headers_have_the_librarys_version);
}
