#include "data/textures/post/growth.h"

#include "resources/formats/vector.h"

enum { WIDTH = 1280, HEIGHT = 800 };

#define TICKS_OF_GAP 2.0f /* For each texel that a place lies beside the nearest branch. */
#define LATEST_START 0.3f /* In the middle of an edge, as a share of all ticks. Corners come first. */

typedef struct {
    vec2s place;
    float heading, curl, swerve;
    float length, grown, next_fork;
    float radius;
    float start; /* The tick. */
    int rank, side;
    guint id, parent;
} Tip;

typedef struct {
    float thickness, height;
    float arrival; /* The tick. */
    float heading;
    guint owner;
} Spot;

typedef struct {
    const Species *species;
    GRand *random;
    GArray *tips;
    Spot *spots;
    guint born;
    float tick;
} Garden;

static float between(Garden *garden, float least, float most)
{
    return (float)g_rand_double_range(garden->random, least, most);
}

static Spot *get_spot(const Garden *garden, int x, int y)
{
    return &garden->spots[CLAMP(y, 0, HEIGHT - 1) * WIDTH + CLAMP(x, 0, WIDTH - 1)];
}

static void sprout(Garden *garden, Tip tip, float size)
{
    const GrowthRank *rank = &garden->species->ranks[tip.rank];
    tip.length = size * between(garden, rank->length[0], rank->length[1]);
    tip.next_fork = rank->spacing * between(garden, 0.8f, 1.2f);
    tip.id = ++garden->born;
    g_array_append_val(garden->tips, tip);
}

static void sow(Garden *garden)
{
    const Species *species = garden->species;
    for (int i = 0; i < species->stems; i++) {
        const float turn = 2 * GLM_PIf * ((float)i + between(garden, 0.1f, 0.9f)) / (float)species->stems;
        const float reach = 1 / fmaxf(fabsf(cosf(turn)), fabsf(sinf(turn)));
        const vec2s out = {{reach * cosf(turn) * (WIDTH + 12) / 2, reach * sinf(turn) * (HEIGHT + 12) / 2}};
        const float lateness = (GLM_SQRT2f - reach) / (GLM_SQRT2f - 1) * between(garden, 0.3f, 1);
        const float size = between(garden, 0.7f, 1);
        Tip tip = {.place = {{WIDTH / 2.0f + out.x, HEIGHT / 2.0f + out.y}}, .side = i % 2 ? 1 : -1};
        tip.heading = atan2f(-out.y, -out.x) + between(garden, -0.5f, 0.5f);
        tip.curl = species->ranks[0].curl * between(garden, -1, 1);
        tip.radius = species->ranks[0].radius * size;
        tip.start = LATEST_START * (float)species->ticks * lateness;
        sprout(garden, tip, size * (0.4f + 0.6f * glms_vec2_norm(out) / (WIDTH / 2.0f)));
    }
}

static float measure_left(const Tip *tip)
{
    return fmaxf(1 - tip->grown / tip->length, 0);
}

static float measure_radius(const Tip *tip)
{
    return fmaxf(tip->radius * powf(measure_left(tip), 0.7f), 0.5f);
}

/* A branch is as long as there is left of its parent, which gives a leaf its shape. */
static void fork_off(Garden *garden, const Tip *parent, int side)
{
    const GrowthRank *ranks = garden->species->ranks;
    const bool splits = between(garden, 0, 1) < ranks[parent->rank].splits;
    Tip tip = {.place = parent->place, .rank = parent->rank + !splits, .side = side, .parent = parent->id};
    tip.heading = parent->heading + (float)side * ranks[parent->rank].angle * between(garden, 0.92f, 1.08f);
    tip.curl = (float)-side * ranks[tip.rank].curl * between(garden, 0.6f, 1);
    tip.radius = fminf(ranks[tip.rank].radius, 0.85f * measure_radius(parent));
    sprout(garden, tip, splits ? 0.7f * measure_left(parent) : 0.05f + powf(measure_left(parent), 0.7f));
}

/* Part of a round rod. */
static void stamp(Garden *garden, const Tip *tip)
{
    const float radius = measure_radius(tip);
    const float reach = radius + 0.8f;
    const float weight = sqrtf(radius / garden->species->ranks[0].radius);
    for (int y = MAX((int)(tip->place.y - reach), 0); y <= MIN((int)(tip->place.y + reach), HEIGHT - 1); y++) {
        for (int x = MAX((int)(tip->place.x - reach), 0); x <= MIN((int)(tip->place.x + reach), WIDTH - 1); x++) {
            const float off = glms_vec2_distance2(tip->place, (vec2s){{(float)x + 0.5f, (float)y + 0.5f}});
            const float profile = 1 - off / (reach * reach);
            Spot *spot = get_spot(garden, x, y);
            if (weight * profile > spot->thickness)
                *spot = (Spot){weight * profile, radius * profile, garden->tick, tip->heading, tip->id};
        }
    }
}

static bool is_blocked(const Garden *garden, const Tip *tip)
{
    const float gap = garden->species->ranks[tip->rank].gap;
    const float ahead = gap + measure_radius(tip) + 1;
    const guint owner = get_spot(garden, (int)(tip->place.x + ahead * cosf(tip->heading)),
                                 (int)(tip->place.y + ahead * sinf(tip->heading)))
                            ->owner;
    return gap > 0 && tip->grown > 8 * gap && owner != 0 && owner != tip->id && owner != tip->parent;
}

/* False once it has stopped. */
static bool advance(Garden *garden, Tip *tip)
{
    const GrowthRank *rank = &garden->species->ranks[tip->rank];
    if (garden->tick < tip->start)
        return true;
    const float ripeness = 1 - measure_left(tip);
    const float winding = copysignf(rank->coil, tip->curl) * 7 * powf(ripeness, 6) / tip->length;
    tip->swerve = 0.95f * tip->swerve + rank->wander * between(garden, -1, 1);
    tip->heading += rank->speed * (tip->curl + winding + tip->swerve);
    tip->place =
        glms_vec2_add(tip->place, (vec2s){{rank->speed * cosf(tip->heading), rank->speed * sinf(tip->heading)}});
    tip->grown += rank->speed;
    stamp(garden, tip);
    if (rank->spacing > 0 && tip->grown >= tip->next_fork) {
        tip->next_fork += rank->spacing * between(garden, 0.7f, 1.3f);
        tip->side = -tip->side;
        fork_off(garden, tip, tip->side);
        if (garden->species->is_paired)
            fork_off(garden, tip, -tip->side);
    }
    return tip->grown < tip->length && !is_blocked(garden, tip);
}

static void pass_tick(Garden *garden)
{
    for (guint i = garden->tips->len; i-- > 0;) {
        Tip tip = g_array_index(garden->tips, Tip, i);
        const bool lives = advance(garden, &tip);
        g_array_index(garden->tips, Tip, i) = tip;
        if (!lives)
            g_array_remove_index_fast(garden->tips, i);
    }
}

/* The gaps are reached from the nearest branch: one sweep down the picture, with a `way` of 1, and one up it. */
static void reach_gaps(const Garden *garden, int way)
{
    static const int behind[][2] = {{-1, 0}, {-1, -1}, {0, -1}, {1, -1}, {-2, -1}, {-1, -2}, {1, -2}, {2, -1}};
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int at = way > 0 ? i : WIDTH * HEIGHT - 1 - i;
        Spot *spot = &garden->spots[at];
        for (size_t j = 0; !spot->owner && j < G_N_ELEMENTS(behind); j++) {
            const Spot *other = get_spot(garden, at % WIDTH + way * behind[j][0], at / WIDTH + way * behind[j][1]);
            const float distance = sqrtf((float)(behind[j][0] * behind[j][0] + behind[j][1] * behind[j][1]));
            spot->arrival = MIN(spot->arrival, other->arrival + TICKS_OF_GAP * distance);
        }
    }
}

static GessoImage *take_picture(const Garden *garden)
{
    GessoImage *image = gesso_image_new(WIDTH, HEIGHT, 1, 1, GESSO_PIXELS_RGBA8);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int x = i % WIDTH;
        const int y = i / WIDTH;
        const Spot *spot = &garden->spots[i];
        const float tilt = garden->species->tilt * spot->thickness;
        const float right = (get_spot(garden, x - 1, y)->height - get_spot(garden, x + 1, y)->height) / 8;
        const float down = (get_spot(garden, x, y - 1)->height - get_spot(garden, x, y + 1)->height) / 8;
        const float values[] = {0.5f + right + tilt * cosf(2 * spot->heading),
                                0.5f + down + tilt * sinf(2 * spot->heading), spot->thickness,
                                spot->arrival / (float)garden->species->ticks};
        for (int channel = 0; channel < 4; channel++)
            image->pixels[4 * i + channel] = (uint8_t)lrintf(255 * glm_clamp_zo(values[channel]));
    }
    return image;
}

GessoImage *grow(const Species *species)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    g_autoptr(GArray) tips = g_array_new(FALSE, FALSE, sizeof(Tip));
    g_autofree Spot *spots = g_new(Spot, WIDTH * HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        spots[i] = (Spot){.arrival = (float)species->ticks};
    Garden garden = {.species = species, .random = random, .tips = tips, .spots = spots};
    sow(&garden);
    for (int tick = 0; tick < species->ticks; tick++) {
        garden.tick = (float)tick;
        pass_tick(&garden);
    }
    reach_gaps(&garden, 1);
    reach_gaps(&garden, -1);
    return take_picture(&garden);
}
