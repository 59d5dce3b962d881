/* Where particles go. The formulas are those of Starling for a .pex and of cocos2d-x for a .plist. */
#include "resources/import/particles/parts.h"

#include <math.h>

enum { GRAVITY_MODE = 0, RADIAL_MODE = 1, SAME_AS_START = -1, HALF_TURN = 180 };

/* What the file's axes are multiplied by to be ours, in which Y is up. */
typedef struct {
    double x, y;
} Mirror;

/* A file carries the settings of both modes. */
static const char *const keys_of_either_mode[] = {
    "speed",
    "speedVariance",
    "gravityx",
    "gravityy",
    "radialAcceleration",
    "radialAccelVariance",
    "tangentialAcceleration",
    "tangentialAccelVariance",
    "sourcePositionVariancex",
    "sourcePositionVariancey",
    "maxRadius",
    "maxRadiusVariance",
    "minRadius",
    "minRadiusVariance",
    "rotatePerSecond",
    "rotatePerSecondVariance",
};

static GessoSpread read_length(GessoDesign *design, const char *key, const char *variance_key)
{
    return gesso_spread_scale(gesso_spread_read(design, key, variance_key), GESSO_METRES_PER_PIXEL);
}

static double read_metres(GessoDesign *design, const char *key)
{
    return gesso_design_get_number(design, key) * GESSO_METRES_PER_PIXEL;
}

static GessoSpread read_angle(GessoDesign *design, Mirror mirror)
{
    GessoSpread angle = gesso_spread_read(design, "angle", "angleVariance");
    if (angle.reach > HALF_TURN && fmod(angle.reach, HALF_TURN) != 0)
        gesso_design_report(design, GESSO_SEVERITY_WARNING, "angleVariance",
                            "past 180 degrees the fan overlaps itself; here it is even all round");
    angle.middle = (mirror.x < 0 ? HALF_TURN - angle.middle : angle.middle) * mirror.y;
    return (GessoSpread){remainder(angle.middle, 2 * HALF_TURN), MIN(angle.reach, HALF_TURN)};
}

static void add_location(GessoDesign *design, GessoNode *emitter)
{
    const double width = 2 * fabs(read_metres(design, "sourcePositionVariancex"));
    const double height = 2 * fabs(read_metres(design, "sourcePositionVariancey"));
    if (width > 0 || height > 0)
        gesso_node_set_flat_vector(gesso_node_append(emitter, "location-box"), "size", width, height);
}

static void add_velocity(GessoDesign *design, GessoNode *emitter, GessoSpread angle)
{
    const GessoSpread speed = read_length(design, "speed", "speedVariance");
    if (gesso_spread_is_zero(speed))
        return;
    const double radians = angle.middle * G_PI / HALF_TURN;
    GessoNode *fan = gesso_node_append(emitter, "velocity-cone");
    gesso_node_set_spread(fan, "speed", speed);
    gesso_node_set_number(fan, "angle", angle.reach);
    gesso_node_set_flat_vector(fan, "direction", cos(radians), sin(radians));
    gesso_node_set(fan, "flat", "true");
}

static bool add_gravity(GessoDesign *design, GessoNode *emitter, Mirror mirror)
{
    const double x = read_metres(design, "gravityx") * mirror.x;
    const double y = read_metres(design, "gravityy") * mirror.y;
    if (x != 0 || y != 0)
        gesso_node_set_flat_vector(gesso_node_append(emitter, "acceleration"), "value", x, y);
    return x != 0 || y != 0;
}

/* The radial and the tangential acceleration are multiplied by `outward` and by `anticlockwise`. */
static bool add_swirl(GessoDesign *design, GessoNode *emitter, double outward, double anticlockwise)
{
    const GessoSpread radial = read_length(design, "radialAcceleration", "radialAccelVariance");
    const GessoSpread tangential = read_length(design, "tangentialAcceleration", "tangentialAccelVariance");
    if (gesso_spread_is_zero(radial) && gesso_spread_is_zero(tangential))
        return false;
    GessoNode *vortex = gesso_node_append(emitter, "vortex");
    gesso_node_set_spread(vortex, "strength", gesso_spread_scale(tangential, anticlockwise));
    gesso_node_set_spread(vortex, "pull", gesso_spread_scale(radial, -outward));
    gesso_node_set(vortex, "axis", "0 0 1");
    gesso_node_set(vortex, "radius", "0");
    return true;
}

/* Where cocos2d-x is told to flip Y, it moves particles against their velocity, so every term changes sign. */
static GessoHeading import_gravity_mode(GessoDesign *design, GessoNode *emitter, bool flipped)
{
    const bool reversed = flipped && !design->is_pex;
    const Mirror mirror = {reversed ? -1 : 1, flipped ? -1 : 1};
    const GessoSpread angle = read_angle(design, mirror);
    add_location(design, emitter);
    add_velocity(design, emitter, angle);
    const bool falls = add_gravity(design, emitter, mirror);
    const bool swirls = add_swirl(design, emitter, mirror.x, mirror.y);
    return (GessoHeading){angle, falls || swirls, true};
}

/* A particle stands opposite its angle. */
static void import_radial_mode(GessoDesign *design, GessoNode *emitter, bool flipped)
{
    const Mirror mirror = {-1, flipped ? 1 : -1};
    const GessoSpread speed = gesso_spread_read(design, "rotatePerSecond", "rotatePerSecondVariance");
    const GessoSpread start = read_length(design, "maxRadius", "maxRadiusVariance");
    const GessoSpread end = read_length(design, "minRadius", "minRadiusVariance");
    GessoNode *orbit = gesso_node_append(emitter, "orbit");
    gesso_node_set_spread(orbit, "radius", gesso_spread_clamp(start, 0, INFINITY));
    gesso_node_set_spread(orbit, "speed", gesso_spread_scale(speed, flipped ? -1 : 1));
    gesso_node_set_spread(orbit, "phase", read_angle(design, mirror));
    gesso_node_set(orbit, "axis", "0 0 1");
    if (gesso_design_get_number(design, "minRadius") == SAME_AS_START)
        return;
    gesso_node_set(orbit, "spiral", "true");
    gesso_node_set_spread(orbit, "end-radius", gesso_spread_clamp(end, 0, INFINITY));
    if (start.middle < start.reach || end.middle < end.reach)
        gesso_design_report(design, GESSO_SEVERITY_WARNING,
                            start.middle < start.reach ? "maxRadiusVariance" : "minRadiusVariance",
                            "a radius cannot be below 0 here, so no particle crosses the centre");
}

GessoHeading gesso_import_motion(GessoDesign *design, GessoNode *emitter)
{
    for (size_t i = 0; i < G_N_ELEMENTS(keys_of_either_mode); i++)
        gesso_design_has(design, keys_of_either_mode[i]);
    /* 1 means that Y is up. With no word, it is down in Starling and up in cocos2d. */
    const double y_direction = gesso_design_get_number(design, "yCoordFlipped");
    const bool flipped = y_direction < 0 || (y_direction == 0 && design->is_pex);
    const double mode = gesso_design_get_number(design, "emitterType");
    if (mode == GRAVITY_MODE)
        return import_gravity_mode(design, emitter, flipped);
    if (mode == RADIAL_MODE)
        import_radial_mode(design, emitter, flipped);
    else
        gesso_design_report(design, GESSO_SEVERITY_ERROR, "emitterType", "this should be 0 (gravity) or 1 (radial)");
    return (GessoHeading){0};
}
