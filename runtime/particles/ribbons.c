#include "runtime/particles/ribbons.h"

#include "resources/formats/image.h"
#include "runtime/particles/radix-sort.h"
#include "runtime/particles/strips.h"

#define MARKS_WRAP 1024.0F /* Repeats. */
#define PIECE_BEND 0.12F   /* Radians. */

/* ---- Marks */

enum { REMEMBERED_STRANDS = 2048 };

typedef struct {
    vec3s position;
    float mark;
    uint32_t source;
    bool is_known;
} StrandEnd;

static float find_mark(const StrandEnd *end, uint32_t source, vec3s position, float tile)
{
    const float repeats = glms_vec3_distance(end->position, position) / tile;
    return end->is_known && end->source == source && isfinite(repeats) ? fmodf(end->mark + repeats, MARKS_WRAP) : 0;
}

void gesso_ribbons_mark(const GessoLineUp *line, float tile)
{
    /* Sources are counted up, so only one that lives very long meets another here, and then its texture slips. */
    StrandEnd ends[REMEMBERED_STRANDS] = {0};
    for (size_t index = 0; index < line->run_count; index++) {
        const GessoParticleRun run = gesso_line_up_get_run(line, index);
        float *marks = run.state[GESSO_RIBBON_MARK];
        for (int i = 0; i < run.count; i++) {
            StrandEnd *end = &ends[run.source[i] % REMEMBERED_STRANDS];
            const vec3s position = gesso_vec3(run.position[0][i], run.position[1][i], run.position[2][i]);
            if (run.id[i] - line->first_new_id < line->new_count)
                marks[i] = find_mark(end, run.source[i], position, tile);
            *end = (StrandEnd){position, marks[i], run.source[i], true};
        }
    }
}

/* ---- Knots: the particles of a strand, oldest first, and its source */

typedef struct {
    GessoLongParticleRecord record;
    vec3s tangent;
    float u;
    int pieces; /* From here to the next; 0 at a strand's end. */
} Knot;

typedef struct {
    const GessoDrawing *drawing;
    GessoRibbonStyle style;
    const GessoSortEntry *members;
    size_t member_count;
    float quiet; /* Seconds since the emitter's latest birth. */
    Knot *knots;
    size_t count;
} Strand;

static vec3s get_position(const Knot *knot)
{
    return gesso_vec3_load(knot->record.base.position);
}

static const GessoParticleTag *get_tag(const Strand *strand, size_t member)
{
    return &strand->drawing->tags[strand->members[member].index];
}

static uint16_t mix_halves(uint16_t from, uint16_t to, float share, float least)
{
    if (from == to)
        return from;
    const float mixed = glm_lerp(gesso_half_to_float(from), gesso_half_to_float(to), share);
    return gesso_half_from_float(MAX(mixed, least));
}

/* How it looks between two records, or beyond the second. Its position is left as the first's. */
static GessoLongParticleRecord mix_looks(const GessoLongParticleRecord *from, const GessoLongParticleRecord *to,
                                         float share)
{
    GessoLongParticleRecord mixed = *from;
    mixed.base.size = fmaxf(glm_lerp(from->base.size, to->base.size, share), 0);
    mixed.base.life = (uint16_t)glm_clamp(glm_lerp(from->base.life, to->base.life, share), 0, UINT16_MAX);
    for (int i = 0; i < 4; i++) {
        mixed.base.colour[i] = mix_halves(from->base.colour[i], to->base.colour[i], share, 0);
        mixed.custom[i] = mix_halves(from->custom[i], to->custom[i], share, -GESSO_MAX_HALF);
    }
    return mixed;
}

static void gather_knots(Strand *strand)
{
    float last_mark = 0;
    for (size_t i = 0; i < strand->member_count; i++) {
        Knot *knot = &strand->knots[i];
        *knot = (Knot){.record = strand->drawing->particles[strand->members[i].index]};
        if (strand->style.tile == 0)
            continue;
        const float mark = gesso_drawing_recall(strand->drawing, strand->members[i].index).state[GESSO_RIBBON_MARK];
        knot->u = i == 0 ? mark - floorf(mark) : knot[-1].u + remainderf(mark - last_mark, MARKS_WRAP);
        last_mark = mark;
    }
    strand->count = strand->member_count;
}

/* From 1 down to 0 as the next birth becomes overdue, both by the clock and by the way that the source has gone. */
static float measure_hold(const Strand *strand, float distance)
{
    const size_t newest = strand->member_count - 1;
    if (newest == 0) /* The first of its strand, or the last? */
        return get_tag(strand, 0)->life < 0.5F ? 1 : 0;
    const float interval = get_tag(strand, newest - 1)->age - get_tag(strand, newest)->age;
    if (interval <= 0) /* A burst is not a trail. */
        return 0;
    const float spacing =
        glms_vec3_distance(get_position(&strand->knots[newest - 1]), get_position(&strand->knots[newest]));
    return glm_clamp_zo(4 - fminf(strand->quiet / interval, distance / spacing));
}

/* Where a particle would be if it were born now, so that the gap from the latest one does not flicker. */
static void add_head(Strand *strand)
{
    const size_t newest = strand->member_count - 1;
    const GessoDrawing *drawing = strand->drawing;
    vec3s source;
    if (!gesso_drawing_find_source(drawing, get_tag(strand, newest)->source, source.raw))
        return;

    /* Whatever displaces the latest particle from its path, such as an orbit, displaces the head as well. */
    GessoParticleMemory memory = gesso_drawing_recall(drawing, strand->members[newest].index);
    vec3s offset;
    gesso_transform_apply_to_direction(&drawing->system_to_world, &memory.state[GESSO_RIBBON_OFFSET], offset.raw);
    const vec3s way = glms_vec3_sub(glms_vec3_add(source, offset), gesso_vec3_load(memory.position));
    const float hold = measure_hold(strand, glms_vec3_norm(way));
    if (!(hold > 0))
        return;

    const Knot *last = &strand->knots[newest];
    Knot *head = &strand->knots[strand->count++];
    *head = *last;
    if (newest > 0) {
        const float age = get_tag(strand, newest)->age;
        const float beyond = hold * MIN(age / (get_tag(strand, newest - 1)->age - age), 1);
        head->record = mix_looks(&last->record, &last[-1].record, -beyond);
    }
    gesso_vec3_store(gesso_vec3_add_scaled(get_position(last), way, hold), head->record.base.position);
    if (strand->style.tile > 0)
        head->u += hold * glms_vec3_norm(way) / strand->style.tile;
}

/* The oldest slides up to the next as it dies, so that the tail does not drop off in pieces. */
static void draw_in_tail(Strand *strand)
{
    const GessoParticleTag *oldest = get_tag(strand, 0);
    if (strand->member_count < 2 || oldest->life <= 0)
        return;
    const float time_left = oldest->age * (1 - oldest->life) / oldest->life;
    const float interval = MIN(oldest->age - get_tag(strand, 1)->age, oldest->age + time_left);
    if (!(time_left < interval))
        return;
    const float share = MIN(1 - time_left / interval, 1);
    Knot *tail = &strand->knots[0];
    gesso_vec3_store(glms_vec3_lerp(get_position(tail), get_position(tail + 1), share), tail->record.base.position);
    tail->u = glm_lerp(tail->u, tail[1].u, share);
}

/* U is 0 at the head. A stretched texture ends at the tail, and a tiled one runs the same way. */
static void lay_texture(Strand *strand)
{
    Knot *knots = strand->knots;
    const size_t last = strand->count - 1;
    if (strand->style.tile > 0) {
        float top = 0;
        for (size_t i = 0; i <= last; i++)
            top = MAX(top, ceilf(knots[i].u));
        for (size_t i = 0; i <= last; i++)
            knots[i].u = top - knots[i].u;
        return;
    }
    for (size_t i = 1; i <= last; i++)
        knots[i].u = knots[i - 1].u + glms_vec3_distance(get_position(&knots[i - 1]), get_position(&knots[i]));
    const float length = knots[last].u;
    for (size_t i = 0; i <= last; i++)
        knots[i].u = length > 0 ? 1 - knots[i].u / length : 0;
}

/* Zero where the two are no further apart than rounding could make them. */
static vec3s find_direction(vec3s from, vec3s to)
{
    const vec3s chord = glms_vec3_sub(to, from);
    const float square = glms_vec3_norm2(chord);
    return square > 1e-12F * (1 + glms_vec3_norm2(from)) ? glms_vec3_scale(chord, 1 / sqrtf(square)) : glms_vec3_zero();
}

static bool has_tangent(const Knot *knot)
{
    return glms_vec3_norm2(knot->tangent) > 0;
}

/* Where knots coincide they take their neighbours' tangents. */
static void find_tangents(Strand *strand)
{
    Knot *knots = strand->knots;
    const size_t last = strand->count - 1;
    for (size_t i = 0; i <= last; i++) {
        knots[i].tangent =
            find_direction(get_position(&knots[i > 0 ? i - 1 : 0]), get_position(&knots[MIN(i + 1, last)]));
        if (i > 0 && !has_tangent(&knots[i]))
            knots[i].tangent = knots[i - 1].tangent;
    }
    for (size_t i = last; i-- > 0;)
        if (!has_tangent(&knots[i]))
            knots[i].tangent = knots[i + 1].tangent;
}

static void count_pieces(Strand *strand)
{
    for (size_t i = 0; i + 1 < strand->count; i++) {
        Knot *knot = &strand->knots[i];
        const vec3s chord = find_direction(get_position(knot), get_position(knot + 1));
        const float bend = glms_vec3_distance(knot->tangent, chord) + glms_vec3_distance(knot[1].tangent, chord);
        const bool has_length = glms_vec3_norm2(chord) > 0;
        knot->pieces = 1 + (has_length ? (int)fminf(bend / PIECE_BEND, (float)strand->style.smoothing) : 0);
    }
}

static void tie_knots(Strand *strand)
{
    gather_knots(strand);
    if (strand->style.attached)
        add_head(strand);
    if (strand->count < 2) {
        strand->count = 0;
        return;
    }
    draw_in_tail(strand);
    lay_texture(strand);
    find_tangents(strand);
    count_pieces(strand);
}

/* ---- Records */

/* A Hermite curve whose tangents are as long as its chord, which does not loop however unevenly knots are spaced. */
static void write_between(const Knot *knot, float share, float per_repeat, GessoLongParticleRecord *record)
{
    const vec3s chord = glms_vec3_sub(get_position(knot + 1), get_position(knot));
    const float length = glms_vec3_norm(chord);
    const vec3s leaving = gesso_vec3_add_scaled(glms_vec3_negate(chord), knot->tangent, length);
    const vec3s arriving = gesso_vec3_add_scaled(chord, knot[1].tangent, -length);
    const vec3s bulge = glms_vec3_lerp(leaving, arriving, share);
    const vec3s straight = gesso_vec3_add_scaled(get_position(knot), chord, share);
    const vec3s slope = gesso_vec3_add_scaled(chord, bulge, 1 - 2 * share);

    *record = mix_looks(&knot->record, &knot[1].record, share);
    gesso_strip_place(record, gesso_vec3_add_scaled(straight, bulge, share * (1 - share)),
                      gesso_vec3_add_scaled(slope, glms_vec3_sub(arriving, leaving), share * (1 - share)),
                      glm_lerp(knot->u, knot[1].u, share) * per_repeat, true);
}

static void write_knots(GessoDrawing *drawing, const Knot *knots, size_t count)
{
    size_t room = 0;
    float longest = 0;
    for (size_t i = 0; i < count; i++) {
        room += (size_t)MAX(knots[i].pieces, 1);
        longest = MAX(longest, knots[i].u);
    }
    GessoLongParticleRecord *records = gesso_drawing_reserve(drawing, &room);
    drawing->batch->strip_length = gesso_strip_round_length(longest);
    const float per_repeat = 1 / drawing->batch->strip_length;

    size_t written = 0;
    for (const Knot *knot = knots; written < room; knot++) {
        records[written] = knot->record;
        gesso_strip_place(&records[written++], get_position(knot), knot->tangent, knot->u * per_repeat,
                          knot->pieces > 0);
        for (int piece = 1; piece < knot->pieces && written < room; piece++)
            write_between(knot, (float)piece / (float)knot->pieces, per_repeat, &records[written++]);
    }
    if (room > 0)
        records[room - 1].joins_next = 0;
}

/* By source, and then oldest first. `entries` has room for twice the particles. */
static const GessoSortEntry *sort_into_strands(const GessoDrawing *drawing, GessoSortEntry *entries, float *quiet)
{
    const size_t count = drawing->count;
    for (size_t i = 0; i < count; i++)
        entries[i] = (GessoSortEntry){gesso_sort_key_descending(fabsf(drawing->tags[i].age)), (uint32_t)i};
    GessoSortEntry *by_age = gesso_radix_sort(entries, entries + count, count);
    *quiet = drawing->tags[by_age[count - 1].index].age;
    for (size_t i = 0; i < count; i++)
        by_age[i].key = drawing->tags[by_age[i].index].source;
    return gesso_radix_sort(by_age, by_age == entries ? entries + count : entries, count);
}

void gesso_ribbons_write(GessoDrawing *drawing, GessoRibbonStyle style)
{
    const size_t count = drawing->count;
    if (count == 0)
        return;
    /* At most, each particle is a strand with a head. */
    GessoSortEntry *entries = gesso_drawing_borrow(drawing, 2 * count * (sizeof(GessoSortEntry) + sizeof(Knot)));
    Knot *knots = (Knot *)(entries + 2 * count);
    Strand strand = {.drawing = drawing, .style = style, .knots = knots};
    const GessoSortEntry *sorted = sort_into_strands(drawing, entries, &strand.quiet);

    for (size_t first = 0; first < count; first += strand.member_count) {
        strand.members = sorted + first;
        strand.member_count = 1;
        while (first + strand.member_count < count && strand.members[strand.member_count].key == strand.members[0].key)
            strand.member_count++;
        tie_knots(&strand);
        strand.knots += strand.count;
    }
    write_knots(drawing, knots, (size_t)(strand.knots - knots));
}
