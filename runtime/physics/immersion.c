#include "runtime/physics/immersion.h"

static GessoImmersion immerse_sphere(GessoVector centre, double radius, GessoVector point, GessoVector up)
{
    const double depth = CLAMP(radius + gesso_dot(gesso_subtract(point, centre), up), 0, 2 * radius);
    const double dry = 2 * radius - depth;
    const double sink = 3 * dry * dry / (4 * (3 * radius - depth));
    return (GessoImmersion){G_PI * depth * depth * (radius - depth / 3), gesso_add_scaled(centre, up, -sink)};
}

/* The corners of a face's wet part, from `point`. Returns how many. */
static int clip_face(const GessoConvex *shape, const GessoFace *face, GessoVector point, GessoVector up,
                     GessoVector wet[8])
{
    int count = 0;
    for (int i = 0; i < face->count; i++) {
        const GessoVector from = gesso_subtract(shape->corners[face->corners[i]], point);
        const GessoVector to = gesso_subtract(shape->corners[face->corners[(i + 1) % face->count]], point);
        const double before = gesso_dot(from, up);
        const double after = gesso_dot(to, up);
        if (before < 0)
            wet[count++] = from;
        if ((before < 0) != (after < 0))
            wet[count++] = gesso_add_scaled(from, gesso_subtract(to, from), before / (before - after));
    }
    return count;
}

/* A sum of cones from a point on the plane to each wet face. That to the cut itself would have no height. */
static GessoImmersion immerse_hull(const GessoConvex *shape, GessoVector point, GessoVector up)
{
    point = gesso_add_scaled(shape->corners[0], up, gesso_dot(gesso_subtract(point, shape->corners[0]), up));
    double volume = 0;
    GessoVector moment = {0};
    for (int face = 0; face < shape->form->face_count; face++) {
        GessoVector wet[8];
        const int count = clip_face(shape, &shape->form->faces[face], point, up, wet);
        for (int i = 2; i < count; i++) {
            const GessoVector area = gesso_cross(gesso_subtract(wet[i - 1], wet[0]), gesso_subtract(wet[i], wet[0]));
            const double cone = gesso_length(area) * gesso_dot(wet[0], shape->normals[face]) / 6;
            volume += cone;
            moment = gesso_add_scaled(moment, gesso_add(wet[0], gesso_add(wet[i - 1], wet[i])), cone / 4);
        }
    }
    return volume > 0 ? (GessoImmersion){volume, gesso_add_scaled(point, moment, 1 / volume)} : (GessoImmersion){0};
}

GessoImmersion gesso_convex_immerse(const GessoConvex *shape, GessoVector point, GessoVector up)
{
    return gesso_convex_is_round(shape) ? immerse_sphere(shape->corners[0], shape->radius, point, up)
                                        : immerse_hull(shape, point, up);
}

double gesso_convex_find_volume(const GessoConvex *shape)
{
    const GessoVector above = gesso_add(gesso_convex_find_extent(shape).max, GESSO_UP);
    return gesso_convex_immerse(shape, above, GESSO_UP).volume;
}
