/* Points and placings, between their text and matrices. */
#include "resources/core/numbers.h"
#include "resources/formats/model-rest.h"
#include "runtime/level/types/rows.h"

#include "runtime/level/entity.h"

#include <string.h>

static bool add_point(GArray *points, const char *text, int width)
{
    if (!text[strspn(text, " \t\n")])
        return true;
    g_autoptr(GArray) numbers = gesso_numbers_parse(text);
    if (!numbers || numbers->len != (guint)width)
        return false;
    vec3s point = {{0, 0, 0}};
    for (int i = 0; i < width; i++) {
        const double number = g_array_index(numbers, double, i);
        if (fabs(number) > GESSO_FURTHEST)
            return false;
        point.raw[width == 2 ? 2 * i : i] = (float)number;
    }
    g_array_append_val(points, point);
    return true;
}

GArray *gesso_points_parse(const char *text, int width)
{
    g_auto(GStrv) parts = g_strsplit(text, ";", -1);
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(vec3s));
    for (char **part = parts; *part; part++)
        if (!add_point(points, *part, width))
            return NULL;
    return g_steal_pointer(&points);
}

char *gesso_points_format(const vec3s *points, size_t count, int width)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        double numbers[3];
        for (int axis = 0; axis < width; axis++)
            numbers[axis] = round(points[i].raw[width == 2 ? 2 * axis : axis] * 1e4) / 1e4 + 0.0;
        g_autofree char *point = gesso_numbers_format(numbers, (size_t)width);
        g_string_append_printf(text, "%s%s", i > 0 ? "; " : "", point);
    }
    return g_string_free(text, FALSE);
}

int gesso_property_get_point_width(const GessoProperty *property)
{
    if (property->type != GESSO_VALUE_TEXT)
        return 0;
    if (property == gesso_schema_find(&gesso_volume_schema, "corners"))
        return 2;
    return property == gesso_schema_find(&gesso_type_route.schema, "points") ? 3 : 0;
}

/* Exact at right angles, so that turned walls still meet. */
static void get_sine_and_cosine(float degrees, double *sine, double *cosine)
{
    const bool is_square = fmodf(degrees, 90) == 0;
    const double radians = degrees * G_PI / 180;
    *sine = is_square ? round(sin(radians)) : sin(radians);
    *cosine = is_square ? round(cos(radians)) : cos(radians);
}

void gesso_placing_compose(const GessoPlacing *placing, float matrix[16])
{
    double s[3];
    double c[3];
    for (int axis = 0; axis < 3; axis++)
        get_sine_and_cosine(placing->rotation.raw[axis], &s[axis], &c[axis]);
    const double axes[3][3] = {
        {c[1] * c[2] + s[1] * s[0] * s[2], c[0] * s[2], c[1] * s[0] * s[2] - s[1] * c[2]},
        {s[1] * s[0] * c[2] - c[1] * s[2], c[0] * c[2], s[1] * s[2] + c[1] * s[0] * c[2]},
        {s[1] * c[0], -s[0], c[1] * c[0]},
    };
    for (int row = 0; row < 3; row++) {
        for (int axis = 0; axis < 3; axis++)
            matrix[row * 4 + axis] = (float)(axes[row][axis] * placing->scale.raw[row] + 0.0);
        matrix[row * 4 + 3] = 0;
        matrix[12 + row] = placing->position.raw[row];
    }
    matrix[15] = 1;
}

static float to_degrees(double y, double x)
{
    return (float)(atan2(y, x) * 180 / G_PI);
}

GessoPlacing gesso_placing_split(const float matrix[16])
{
    const GessoLocalTransform split = gesso_rest_matrix_split(gesso_rest_matrix_load(matrix));
    GessoLocalTransform turn = gesso_no_local_transform;
    memcpy(turn.rotation, split.rotation, sizeof turn.rotation);
    const GessoAxes axes = gesso_rest_matrix_get_axes(gesso_rest_matrix_compose(&turn));
    const double level = hypot((double)axes.z.x, (double)axes.z.z);
    const bool faces_up_or_down = level < 1e-4;
    const vec3s rotation =
        gesso_vec3(to_degrees(-axes.z.y, faces_up_or_down ? 0 : level),
                   faces_up_or_down ? to_degrees(-axes.x.z, axes.x.x) : to_degrees(axes.z.x, axes.z.z),
                   faces_up_or_down ? 0 : to_degrees(axes.x.y, axes.y.y));
    return (GessoPlacing){gesso_vec3_load(split.translation), rotation, gesso_vec3_load(split.scale)};
}
