/* How particles look: size, spin, colour and blending. */
#include "resources/import/particles/parts.h"

#include <math.h>

enum { SAME_AS_START = -1, ALPHA = 3, CHANNELS = 4, QUARTER_TURN = 90 };

/* OpenGL's numbers for blend factors. */
enum { ONE = 1, ONE_MINUS_SRC_COLOUR = 769, SRC_ALPHA = 770, ONE_MINUS_SRC_ALPHA = 771, DST_ALPHA = 772 };

static void warn_of_shared_draw(GessoDesign *design, const char *key, const char *what)
{
    gesso_design_report(design, GESSO_SEVERITY_WARNING, key,
                        "a particle's first and last %s come from one random draw here, and not from two", what);
}

/* `scale` makes metres of height from the file's size. */
static void add_size(GessoDesign *design, GessoNode *emitter, double scale)
{
    const GessoSpread given_start = gesso_spread_read(design, "startParticleSize", "startParticleSizeVariance");
    const GessoSpread given_end = gesso_spread_read(design, "finishParticleSize", "finishParticleSizeVariance");
    const GessoSpread start = gesso_spread_clamp(given_start, 0, INFINITY);
    const GessoSpread end = gesso_spread_clamp(given_end, 0, INFINITY);
    const double largest = MAX(start.middle, end.middle);
    GessoNode *size = gesso_node_append(emitter, "size");
    if (given_end.middle == SAME_AS_START || (gesso_spread_equal(start, end) && start.reach == 0)) {
        gesso_node_set_spread(size, "value", gesso_spread_scale(start, scale));
        return;
    }
    gesso_node_set_number(size, "value", largest * scale);
    const GessoSpread ends[] = {gesso_spread_scale(start, 1 / largest), gesso_spread_scale(end, 1 / largest)};
    gesso_node_set_ramp(gesso_node_append(emitter, "size-over-life"), "scale", &ends[0], &ends[1], 1);
    if (start.reach > 0 && end.reach > 0)
        warn_of_shared_draw(design, "finishParticleSizeVariance", "size");
}

/* The file's angles are clockwise. Returns whether sprites must face their velocity. */
static bool add_rotation(GessoDesign *design, GessoNode *emitter, GessoHeading heading)
{
    GessoSpread start = gesso_spread_scale(gesso_spread_read(design, "rotationStart", "rotationStartVariance"), -1);
    const GessoSpread end = gesso_spread_scale(gesso_spread_read(design, "rotationEnd", "rotationEndVariance"), -1);
    const GessoSpread turn = {end.middle - start.middle, hypot(start.reach, end.reach)};
    const bool is_direction = gesso_design_get_number(design, "rotationIsDir") != 0 && heading.exists;
    const bool faces_velocity = is_direction && heading.angle.reach > 0;
    if (start.reach > 0 && !is_direction)
        gesso_design_report(design, GESSO_SEVERITY_WARNING, "rotationStartVariance",
                            "particles turn as far on the whole, but do not all end at rotationEnd");
    if (faces_velocity && heading.curves)
        gesso_design_report(design, GESSO_SEVERITY_WARNING, "rotationIsDir",
                            "sprites follow their path here, and do not keep their first direction");
    /* It is the texture's right that points the way, where a sprite that faces its velocity has its top. */
    if (is_direction)
        start = (GessoSpread){faces_velocity ? QUARTER_TURN : heading.angle.middle, 0};
    if (!gesso_spread_is_zero(start))
        gesso_node_set_spread(gesso_node_append(emitter, "rotation"), "angle", start);
    if (!gesso_spread_is_zero(turn)) {
        GessoNode *rate = gesso_node_append(emitter, "rotation-rate");
        gesso_node_set_spread(rate, "speed", turn);
        gesso_node_set(rate, "per", "life");
    }
    return faces_velocity;
}

typedef struct {
    GessoSpread start[CHANNELS], end[CHANNELS];
} Colours;

static const char *const channel_names[CHANNELS] = {"Red", "Green", "Blue", "Alpha"};

static GessoSpread read_channel(GessoDesign *design, const char *moment, int channel)
{
    g_autofree char *key = g_strconcat(moment, "Color", channel_names[channel], NULL);
    g_autofree char *variance_key = g_strconcat(moment, "ColorVariance", channel_names[channel], NULL);
    return gesso_spread_clamp(gesso_spread_read(design, key, variance_key), 0, 1);
}

static Colours read_colours(GessoDesign *design)
{
    Colours colours;
    for (int i = 0; i < CHANNELS; i++) {
        colours.start[i] = read_channel(design, "start", i);
        colours.end[i] = read_channel(design, "finish", i);
    }
    return colours;
}

static void add_ramp(GessoNode *emitter, const Colours *colours)
{
    gesso_node_set_ramp(gesso_node_append(emitter, "colour-over-life"), "colour", colours->start, colours->end,
                        CHANNELS);
}

/* A module draws once for all channels, which would make greys of a rainbow. So each channel that varies, after the
 * first, is the factor of a module of its own. */
static void add_colours(GessoDesign *design, GessoNode *emitter, Colours colours)
{
    static const Colours white = {{{1, 0}, {1, 0}, {1, 0}, {1, 0}}, {{1, 0}, {1, 0}, {1, 0}, {1, 0}}};
    Colours others[CHANNELS];
    int varying = 0;
    bool warned = false;
    for (int i = 0; i < CHANNELS; i++) {
        if (colours.start[i].reach > 0 && colours.end[i].reach > 0 && !warned) {
            g_autofree char *key = g_strconcat("finishColorVariance", channel_names[i], NULL);
            warn_of_shared_draw(design, key, "colour");
            warned = true;
        }
        if ((colours.start[i].reach == 0 && colours.end[i].reach == 0) || varying++ == 0)
            continue;
        Colours *own = &others[varying - 1];
        *own = white;
        own->start[i] = colours.start[i];
        own->end[i] = colours.end[i];
        colours.start[i] = white.start[i];
        colours.end[i] = white.end[i];
    }
    add_ramp(emitter, &colours);
    for (int i = 1; i < varying; i++)
        add_ramp(emitter, &others[i]);
}

/* On an opaque screen the destination's alpha is 1. Both engines premultiply textures, so a source factor of 1 still
 * heeds the texture's alpha. It ignores the particle's, except in the one pair that they treat as plain blending. */
static void choose_blend(GessoDesign *design, GessoNode *emitter, Colours *colours)
{
    const bool given = gesso_design_has(design, "blendFuncSource") | gesso_design_has(design, "blendFuncDestination");
    const int source = given ? (int)gesso_design_get_number(design, "blendFuncSource") : ONE;
    const int destination = given ? (int)gesso_design_get_number(design, "blendFuncDestination") : ONE_MINUS_SRC_ALPHA;
    const bool whole_source = source == ONE || source == DST_ALPHA;
    const bool adds = destination == ONE || destination == DST_ALPHA;
    const char *blend = adds || destination == ONE_MINUS_SRC_COLOUR ? "additive" : "alpha";
    gesso_node_set(emitter, "blend", blend);
    if (whole_source && adds)
        colours->start[ALPHA] = colours->end[ALPHA] = (GessoSpread){1, 0};
    const bool fades = colours->start[ALPHA].middle < 1 || colours->end[ALPHA].middle < 1;
    const bool source_fits = source == SRC_ALPHA || source == ONE || (source == DST_ALPHA && !fades);
    if (!source_fits || !(adds || destination == ONE_MINUS_SRC_ALPHA))
        gesso_design_report(design, GESSO_SEVERITY_WARNING, source_fits ? "blendFuncDestination" : "blendFuncSource",
                            "there is no blending by the factors %d and %d; the nearest, %s, is used", source,
                            destination, blend);
}

void gesso_import_appearance(GessoDesign *design, GessoNode *emitter, GessoHeading heading, const GessoImage *texture)
{
    /* Starling's size is a width, and keeps the texture's shape. cocos2d draws squares. */
    const double aspect = design->is_pex && texture ? (double)texture->width / texture->height : 1;
    add_size(design, emitter, GESSO_METRES_PER_PIXEL / aspect);
    const bool faces_velocity = add_rotation(design, emitter, heading);
    Colours colours = read_colours(design);
    choose_blend(design, emitter, &colours);
    add_colours(design, emitter, colours);
    GessoNode *sprite = gesso_node_append(emitter, "sprite");
    if (faces_velocity) {
        gesso_node_set(sprite, "facing", "velocity");
        gesso_node_set(sprite, "stretch", "0");
    }
    if (aspect != 1)
        gesso_node_set_number(sprite, "aspect", aspect);
}
