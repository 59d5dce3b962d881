#include "runtime/particles/modules/shared-properties.h"
#include "runtime/particles/strips.h"

enum { TARGET, SEGMENTS, NOISE, FREQUENCY, FLICKER, TAPER, TILE };
enum { MOST_SEGMENTS = 256, MOST_OCTAVES = 6 };

static const GessoProperty properties[] = {
    [TARGET] = GESSO_POINT_PROPERTY(
        "target", "Target", "0 3 0",
        "Where beams end, from the system's origin. A range scatters them, and a game can aim a parameter"),
    [SEGMENTS] = {"segments", GESSO_VALUE_UINT, .initial = "48", .limits = {1, MOST_SEGMENTS}, .slider = {1, 128},
                  .label = "Segments", .tip = "Straight pieces in each beam. More show finer kinks"},
    [NOISE] = {"noise", .initial = "0.3", .forms = GESSO_ALL_FORMS, .limits = {0, INFINITY}, .slider = {0, 2},
               .unit = "m", .label = "Noise", .tip = "How far it strays, like lightning. At 0 it is a laser"},
    [FREQUENCY] = {"frequency", .initial = "4", .forms = GESSO_ALL_FORMS, .limits = {0, MOST_SEGMENTS},
                   .slider = {1, 20}, .label = "Bends",
                   .tip = "How many large bends it has. Smaller kinks are added to those"},
    [FLICKER] = {"flicker", .initial = "12", .forms = GESSO_ALL_FORMS, .limits = {0, 1000}, .slider = {0, 60},
                 .unit = "/s", .label = "Flicker", .tip = "How often it strikes along a new path. At 0 it keeps one"},
    [TAPER] = {"taper", .initial = "0", .forms = GESSO_ALL_FORMS, .limits = {-1, 1}, .slider = {-1, 1},
               .widget = GESSO_WIDGET_SLIDER, .label = "Taper",
               .tip = "At 1 it narrows to a point at the target, and at -1 at its start"},
    [TILE] = GESSO_TILE_PROPERTY,
};

typedef struct {
    vec3s start, line;
    float length;
    float noise, bends, taper;
    uint64_t strike; /* The key of its present path. */
    int segments;
} Beam;

static Beam find_beam(const GessoDrawing *drawing, size_t particle)
{
    Beam beam = {.start = gesso_vec3_load(drawing->particles[particle].base.position),
                 .segments = (int)gesso_module_get_number(drawing->module, SEGMENTS)};
    vec3s target;
    float flicker = 0;
    gesso_drawing_sample(drawing, TARGET, particle, target.raw);
    gesso_drawing_sample(drawing, NOISE, particle, &beam.noise);
    gesso_drawing_sample(drawing, FREQUENCY, particle, &beam.bends);
    gesso_drawing_sample(drawing, FLICKER, particle, &flicker);
    gesso_drawing_sample(drawing, TAPER, particle, &beam.taper);
    gesso_transform_apply_to_point(&drawing->system_to_world, target.raw, target.raw);
    beam.line = glms_vec3_sub(target, beam.start);
    beam.length = glms_vec3_norm(beam.line);

    const GessoParticleTag *tag = &drawing->tags[particle];
    const uint64_t strikes = (uint64_t)CLAMP(tag->age * flicker, 0, 1e9F);
    beam.strike = drawing->stream + (strikes << 32 | tag->id) * 0x9e3779b97f4a7c15U;
    return beam;
}

/* Each layer is a zigzag with twice the corners of the last, and a little over half its height. */
GESSO_INLINE void stray(const Beam *beam, GessoWide along, GessoWide *right, GessoWide *up)
{
    float corners = MAX(beam->bends, 1);
    float height = beam->noise;
    *right = *up = gesso_wide(0);
    for (uint32_t octave = 0; octave < MOST_OCTAVES && (octave == 0 || corners <= beam->segments); octave++) {
        const GessoWide shift = gesso_wide_to_unit(gesso_wide_hash((GessoWideBits){0} + ~octave, beam->strike));
        const GessoWide place = along * corners + shift;
        const GessoWideBits corner = (GessoWideBits)gesso_wide_to_int(place) + (octave << 16);
        const GessoWideBits last = gesso_wide_hash(corner, beam->strike);
        const GessoWideBits next = gesso_wide_hash(corner + 1, beam->strike);
        const GessoWide share = gesso_wide_fract(place);
        *right += height * (2.0F * gesso_wide_mix(gesso_wide_to_unit(last), gesso_wide_to_unit(next), share) - 1.0F);
        *up += height *
               (2.0F * gesso_wide_mix(gesso_wide_to_unit(last << 16), gesso_wide_to_unit(next << 16), share) - 1.0F);
        corners *= 2;
        height *= 0.6F;
    }
    const GessoWide freedom = gesso_wide_min(5.0F * gesso_wide_min(along, 1.0F - along), gesso_wide(1));
    *right *= freedom;
    *up *= freedom;
}

/* `points` has room for a whole group beyond the last. */
static void lay_path(const Beam *beam, vec3s *points)
{
    const GessoWide3 line = gesso_wide3_from(beam->line.raw);
    const GessoWide3 axis = gesso_wide3_normalise(line, gesso_wide3(0, 1, 0));
    const GessoWide3 sideways = gesso_wide3_around(axis, gesso_wide(0), gesso_wide(1), gesso_wide(0));
    const GessoWide3 upward = gesso_wide3_cross(axis, sideways);

    for (int first = 0; first <= beam->segments; first += GESSO_LANES) {
        const GessoWide along = gesso_wide_from_int(gesso_wide_count_lanes() + first) / (float)beam->segments;
        GessoWide3 point = gesso_wide3_add_scaled(gesso_wide3_from(beam->start.raw), line, along);
        if (beam->noise > 0) {
            GessoWide right;
            GessoWide up;
            stray(beam, along, &right, &up);
            point = gesso_wide3_add_scaled(gesso_wide3_add_scaled(point, sideways, right), upward, up);
        }
        for (int lane = 0; lane < GESSO_LANES; lane++)
            gesso_wide3_get_lane(point, lane, points[first + lane].raw);
    }
}

static void write_beam(const Beam *beam, const GessoLongParticleRecord *particle, float repeats,
                       GessoLongParticleRecord *records)
{
    vec3s points[MOST_SEGMENTS + GESSO_LANES];
    lay_path(beam, points);

    /* Tangents look as far as the beam is wide, so that its edges do not cross at a kink that is smaller than that. */
    const float widths = particle->base.size * (float)beam->segments / MAX(beam->length, 1e-6F);
    const int reach = (int)CLAMP(widths + 0.5F, 1, beam->segments);
    for (int i = 0; i <= beam->segments; i++) {
        const float along = (float)i / (float)beam->segments;
        const vec3s chord = glms_vec3_sub(points[MIN(i + reach, beam->segments)], points[MAX(i - reach, 0)]);
        records[i] = *particle;
        records[i].base.size *= beam->taper >= 0 ? 1 - beam->taper * along : 1 + beam->taper * (1 - along);
        gesso_strip_place(&records[i], points[i], chord, along * repeats, i < beam->segments);
    }
}

static float count_repeats(const GessoDrawing *drawing, const Beam *beam)
{
    const float tile = gesso_module_get_number(drawing->module, TILE);
    return tile > 0 ? beam->length / tile : 1;
}

static void write_beams(GessoDrawing *drawing)
{
    const size_t points = (size_t)gesso_module_get_number(drawing->module, SEGMENTS) + 1;
    size_t room = drawing->count * points;
    GessoLongParticleRecord *records = gesso_drawing_reserve(drawing, &room);
    const size_t count = room / points;
    Beam *beams = gesso_drawing_borrow(drawing, count * sizeof *beams);

    float longest = 0;
    for (size_t i = 0; i < count; i++) {
        beams[i] = find_beam(drawing, i);
        longest = MAX(longest, count_repeats(drawing, &beams[i]));
    }
    drawing->batch->count = (uint32_t)(count * points);
    drawing->batch->strip_length = gesso_strip_round_length(longest);
    for (size_t i = 0; i < count; i++)
        write_beam(&beams[i], &drawing->particles[i], count_repeats(drawing, &beams[i]) / drawing->batch->strip_length,
                   records + i * points);
}

GESSO_MODULE(beam) = {
    .info = {GESSO_MODULE_SCHEMA("beam", "Beam", "Draws a bolt or a ray from each particle to a target", properties),
             GESSO_FAMILY_DRAW,
             "lightning laser arc electric ray line",
             {GESSO_GUIDE_LINE, .end = "target"}},
    .draws = true,
    .describe = gesso_strip_describe,
    .write = write_beams,
};
