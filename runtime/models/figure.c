/* A wooden mannequin, of tapered capsules. */
#include "resources/formats/shape-builder.h"
#include "runtime/models/staging-private.h"

enum { COLUMNS = 16, CAP_STEPS = 5 };

typedef struct {
    vec3s top, bottom; /* The middles of its round ends. One off the middle of the body has a twin across it. */
    float top_radius, bottom_radius;
} Limb;

static const Limb limbs[] = {
    {{{0, 1.712f, 0.005f}}, {{0, 1.642f, 0.005f}}, 0.088f, 0.066f},          /* Head */
    {{{0, 1.6f, -0.01f}}, {{0, 1.48f, -0.02f}}, 0.045f, 0.052f},             /* Neck */
    {{{0.06f, 1.46f, -0.02f}}, {{0.17f, 1.44f, -0.02f}}, 0.062f, 0.058f},    /* Shoulder */
    {{{0.062f, 1.37f, 0}}, {{0.04f, 1.13f, 0}}, 0.11f, 0.088f},              /* Chest */
    {{{0, 1.37f, 0}}, {{0, 1.13f, 0}}, 0.11f, 0.088f},                       /* Between its halves */
    {{{0.04f, 1.13f, 0}}, {{0.062f, 0.96f, -0.005f}}, 0.088f, 0.1f},         /* Hip */
    {{{0, 1.13f, 0}}, {{0, 0.96f, -0.005f}}, 0.088f, 0.1f},                  /* Between them */
    {{{0.19f, 1.43f, -0.02f}}, {{0.235f, 1.15f, -0.03f}}, 0.054f, 0.04f},    /* Upper arm */
    {{{0.235f, 1.14f, -0.03f}}, {{0.262f, 0.9f, 0.02f}}, 0.042f, 0.027f},    /* Forearm */
    {{{0.264f, 0.86f, 0.028f}}, {{0.262f, 0.77f, 0.04f}}, 0.035f, 0.024f},   /* Hand */
    {{{0.085f, 0.91f, 0}}, {{0.1f, 0.52f, 0.01f}}, 0.085f, 0.054f},          /* Thigh */
    {{{0.1f, 0.5f, 0.01f}}, {{0.104f, 0.37f, -0.01f}}, 0.052f, 0.057f},      /* Calf */
    {{{0.104f, 0.37f, -0.01f}}, {{0.11f, 0.08f, -0.02f}}, 0.057f, 0.034f},   /* Shin */
    {{{0.11f, 0.046f, -0.03f}}, {{0.135f, 0.032f, 0.13f}}, 0.0455f, 0.032f}, /* Foot */
};

static void add_limb(GessoShapeBuilder *shape, Limb limb)
{
    const float length = glms_vec3_distance(limb.top, limb.bottom);
    const GessoAxes facing = gesso_axes_facing(gesso_vec3_unit(glms_vec3_sub(limb.top, limb.bottom)));
    shape->axes = (GessoAxes){facing.y, facing.z, facing.x};
    shape->origin = limb.bottom;

    const float side = 90 + glm_deg(asinf((limb.top_radius - limb.bottom_radius) / length));
    GessoOutline outline = {0};
    gesso_outline_add_arc(&outline, 0, length, limb.top_radius, 0, side, CAP_STEPS);
    gesso_outline_add_arc(&outline, 0, 0, limb.bottom_radius, side, 180, CAP_STEPS);
    gesso_shape_add_turned(shape, &outline, COLUMNS, 1, 1);
}

GessoMesh *gesso_figure_new(void)
{
    GessoShapeBuilder shape = gesso_shape_begin();
    for (size_t i = 0; i < G_N_ELEMENTS(limbs); i++) {
        Limb twin = limbs[i];
        twin.top.x *= -1;
        twin.bottom.x *= -1;
        add_limb(&shape, limbs[i]);
        if (twin.top.x != 0)
            add_limb(&shape, twin);
    }
    return gesso_shape_finish(&shape);
}
