/* A person is in a region when the line from their feet to their head is. */
#include "runtime/play/play-private.h"

#include "runtime/physics/vector.h"

#define FOOT_HEIGHT 0.01F /* So that a region which ends at the ground does not hold who stands on it. */

void gesso_regions_prepare(GessoPlay *play, const GessoOverlay *overlay)
{
    for (const GessoEntity *const *entity = gesso_level_list(play->level, GESSO_ENTITY_REGION); *entity; entity++) {
        g_autofree char *text = gesso_script_read(*entity, overlay, play->findings);
        const GessoRegion region = {gesso_volume_of(*entity),
                                    .script = text ? gesso_script_new(play->world, *entity, text) : NULL};
        g_array_append_val(play->regions, region);
    }
}

static GessoVector to_volume(const GessoVolume *volume, vec3s point)
{
    GessoVector local = {0};
    for (int i = 0; i < 4; i++) {
        const float *row = volume->from_world + 4 * i;
        local = gesso_add_scaled(local, (GessoVector){row[0], row[1], row[2]}, i < 3 ? point.raw[i] : 1);
    }
    return local;
}

/* Narrows `range`, which is in shares of the move, to where it lies between `min` and `max`. */
static bool clip_axis(double from, double move, double min, double max, double range[2])
{
    if (move == 0)
        return from >= min && from <= max;
    range[0] = fmax(range[0], ((move > 0 ? min : max) - from) / move);
    range[1] = fmin(range[1], ((move > 0 ? max : min) - from) / move);
    return range[0] <= range[1];
}

static double find_distance_from_middle(GessoVector from, GessoVector to)
{
    const GessoVector move = gesso_subtract(to, from);
    const double square = gesso_dot(move, move);
    return gesso_length(gesso_add_scaled(from, move, square > 0 ? CLAMP(-gesso_dot(from, move) / square, 0, 1) : 0));
}

static bool parts(GessoVector from, GessoVector to, GessoVector a, GessoVector b)
{
    const GessoVector along = gesso_subtract(to, from);
    return (gesso_cross(along, gesso_subtract(a, from)).y > 0) != (gesso_cross(along, gesso_subtract(b, from)).y > 0);
}

static bool crosses_outline(const GessoEntity *entity, GessoVector from, GessoVector to)
{
    for (uint32_t i = 0; i < entity->point_count; i++) {
        const GessoVector a = gesso_vector_widen(entity->points[i]);
        const GessoVector b = gesso_vector_widen(entity->points[(i + 1) % entity->point_count]);
        if (parts(from, to, a, b) && parts(a, b, from, to))
            return true;
    }
    return false;
}

static bool meets_line(const GessoVolume *volume, vec3s world_from, vec3s world_to)
{
    const GessoVector start = to_volume(volume, world_from);
    const GessoVector end = to_volume(volume, world_to);
    const GessoVector move = gesso_subtract(end, start);
    double range[2] = {0, 1};
    if (!clip_axis(start.y, move.y, volume->min.y, volume->max.y, range))
        return false;
    const GessoVector from = gesso_add_scaled(start, move, range[0]);
    const GessoVector to = gesso_add_scaled(start, move, range[1]);
    switch (volume->shape) {
    case GESSO_VOLUME_SPHERE:
        return find_distance_from_middle(from, to) <= volume->max.x;
    case GESSO_VOLUME_CYLINDER:
        return find_distance_from_middle(gesso_flatten(from), gesso_flatten(to)) <= volume->max.x;
    case GESSO_VOLUME_POLYGON:
        return crosses_outline(volume->entity, from, to) ||
               gesso_volume_holds(volume, glms_vec3_lerp(world_from, world_to, (float)(range[0] + range[1]) / 2));
    default:
        return clip_axis(start.x, move.x, volume->min.x, volume->max.x, range) &&
               clip_axis(start.z, move.z, volume->min.z, volume->max.z, range);
    }
}

static vec3s raise_by(vec3s point, float height)
{
    return (vec3s){{point.x, point.y + height, point.z}};
}

static bool is_near(const GessoVolume *volume, vec3s from, vec3s to, float height)
{
    const vec3s min = glms_vec3_minv(from, to);
    const vec3s max = raise_by(glms_vec3_maxv(from, to), height);
    for (int axis = 0; axis < 3; axis++)
        if (min.raw[axis] > volume->bounds.max[axis] || max.raw[axis] < volume->bounds.min[axis])
            return false;
    return true;
}

static bool holds(const GessoVolume *volume, vec3s feet, float height)
{
    return is_near(volume, feet, feet, height) &&
           meets_line(volume, raise_by(feet, FOOT_HEIGHT), raise_by(feet, height));
}

/* What the person's line swept is tried at several heights, and at that of the region's middle. */
static bool was_passed(const GessoVolume *volume, vec3s from, vec3s to, float height)
{
    enum { LINES = 8 };
    for (int i = 0; i <= LINES + 1; i++) {
        const float wanted = i <= LINES ? height * (float)i / LINES : volume->bounds.centre[1] - (from.y + to.y) / 2;
        const float above = CLAMP(wanted, FOOT_HEIGHT, height);
        if (meets_line(volume, raise_by(from, above), raise_by(to, above)))
            return true;
    }
    return false;
}

static void cross(GessoPlay *play, GessoRegion *region, guint index, bool enters)
{
    GessoPerson *person = gesso_play_get_person(play, index);
    const GessoEntity *entity = region->volume.entity;
    if (enters)
        g_ptr_array_add(person->regions, (gpointer)entity);
    else
        g_ptr_array_remove(person->regions, (gpointer)entity);
    gesso_play_add_event(play, enters ? GESSO_PLAY_ENTER : GESSO_PLAY_LEAVE, person->name, entity);
    if (enters && !region->was_entered)
        gesso_spawners_trigger(play, entity);
    region->was_entered = true;
    gesso_script_tell_crossing(region->script, index, enters);
    gesso_play_obey_scripts(play);
}

/* It leaves one before it enters the next. */
void gesso_regions_follow(GessoPlay *play, guint person, vec3s from, float height)
{
    const vec3s to = gesso_play_get_person(play, person)->feet;
    GPtrArray *inside = gesso_play_get_person(play, person)->regions;
    g_autoptr(GPtrArray) met = NULL;
    for (guint i = 0; i < play->regions->len; i++) {
        GessoRegion *region = &g_array_index(play->regions, GessoRegion, i);
        const GessoVolume *volume = &region->volume;
        if (inside->len > 0 && g_ptr_array_find(inside, volume->entity, NULL)) {
            if (!holds(volume, to, height))
                cross(play, region, person, false);
        } else if (is_near(volume, from, to, height) &&
                   (holds(volume, to, height) || was_passed(volume, from, to, height))) {
            met = met ? met : g_ptr_array_new();
            g_ptr_array_add(met, region);
        }
    }
    for (guint i = 0; met && i < met->len; i++) {
        GessoRegion *region = met->pdata[i];
        cross(play, region, person, true);
        if (!holds(&region->volume, to, height))
            cross(play, region, person, false);
    }
}
