#include "runtime/navigation/crowd.h"

#include "runtime/navigation/shim/crowd.h"

#define GRAVITY 9.81F
#define PATIENCE 1.5F /* Seconds in one place, after which a walker squeezes past the others for as long. */

typedef struct {
    vec3s start, from, to; /* It runs up from `start`. */
    float run_up, flight;  /* Seconds. */
    float rise;            /* Metres a second, as it leaves the ground. */
    float elapsed;
} Jump;

typedef struct {
    GessoDetourMember detour;
    GessoCrowdMember shown;
    bool has_path; /* For a stranger, that it moves. */
    bool is_stranger;
    Jump jump;
    vec3s stuck_at;
    float stuck, squeezing; /* Seconds so far, and seconds left. */
} Member;

struct GessoCrowd {
    GessoNavMesh *mesh;
    GessoDetourCrowd *detour;
    GessoDetourManner manner;
    GArray *members;
};

static Member *get_member(const GessoCrowd *crowd, int index)
{
    return &g_array_index(crowd->members, Member, index);
}

static vec3s make_vector(const float numbers[3])
{
    return (vec3s){{numbers[0], numbers[1], numbers[2]}};
}

static vec3s flatten(vec3s vector)
{
    return (vec3s){{vector.x, 0, vector.z}};
}

GessoCrowd *gesso_crowd_new(const GessoNavMesh *mesh, const GessoLevel *level, const GessoEntity *agent, int capacity)
{
    const float radius = gesso_entity_get_number(agent, "radius");
    const float speed = gesso_entity_get_number(agent, "speed");
    GessoDetourCrowd *detour = gesso_detour_crowd_new(mesh, capacity, radius);
    if (!detour)
        return NULL;
    GessoCrowd *crowd = g_new0(GessoCrowd, 1);
    crowd->mesh = gesso_nav_mesh_ref(mesh);
    crowd->detour = detour;
    crowd->members = g_array_new(false, true, sizeof(Member));
    crowd->manner = (GessoDetourManner){
        .radius = radius,
        .height = gesso_entity_get_number(agent, "height"),
        .speed = speed,
        .acceleration = MAX(12, MAX(4 * speed, speed * speed / 2)),
        .cuts_corners = !gesso_level_list(level, GESSO_ENTITY_NAV_AREA)[0],
    };
    return crowd;
}

void gesso_crowd_free(GessoCrowd *crowd)
{
    if (!crowd)
        return;
    gesso_detour_crowd_free(crowd->detour);
    gesso_nav_mesh_unref(crowd->mesh);
    g_array_unref(crowd->members);
    g_free(crowd);
}

static void read_member(GessoCrowd *crowd, int index)
{
    Member *member = get_member(crowd, index);
    gesso_detour_crowd_read(crowd->detour, index, &member->detour);
    member->shown.position = make_vector(member->detour.position);
    member->shown.velocity = make_vector(member->detour.velocity);
}

int gesso_crowd_add(GessoCrowd *crowd, vec3s point)
{
    const int index = gesso_detour_crowd_add(crowd->detour, point.raw, &crowd->manner);
    if (index < 0)
        return -1;
    g_array_set_size(crowd->members, index + 1);
    read_member(crowd, index);
    return index;
}

void gesso_crowd_move_stranger(GessoCrowd *crowd, int member, vec3s position, vec3s velocity)
{
    Member *stranger = get_member(crowd, member);
    stranger->shown = (GessoCrowdMember){.position = position, .velocity = flatten(velocity)};
    stranger->has_path = glms_vec3_norm(stranger->shown.velocity) > 0.5F;
    gesso_detour_crowd_carry(crowd->detour, member, position.raw, stranger->shown.velocity.raw);
}

int gesso_crowd_add_stranger(GessoCrowd *crowd, vec3s point, float radius, float height)
{
    const int index = gesso_crowd_add(crowd, point);
    if (index < 0)
        return -1;
    get_member(crowd, index)->is_stranger = true;
    gesso_detour_crowd_set_manner(crowd->detour, index, &(GessoDetourManner){.radius = radius, .height = height});
    gesso_crowd_move_stranger(crowd, index, point, GLMS_VEC3_ZERO);
    return index;
}

void gesso_crowd_halt(GessoCrowd *crowd, int member)
{
    get_member(crowd, member)->has_path = false;
}

GessoNavOutcome gesso_crowd_send(GessoCrowd *crowd, int member, vec3s goal, vec3s *end)
{
    Member *walker = get_member(crowd, member);
    g_autoptr(GessoNavPath) path = gesso_nav_path_find(crowd->mesh, walker->shown.position, goal);
    walker->has_path = path->corners->len > 0 && path->polygons->len > 0;
    if (!walker->has_path)
        return path->outcome;
    g_autofree uint32_t *references = g_new(uint32_t, path->polygons->len);
    for (guint i = 0; i < path->polygons->len; i++)
        references[i] = gesso_nav_mesh_get_reference(crowd->mesh, g_array_index(path->polygons, uint32_t, i));
    const GessoNavCorner *corners = (const GessoNavCorner *)path->corners->data;
    *end = corners[path->corners->len - 1].point;
    gesso_detour_crowd_follow(crowd->detour, member, references, (int)path->polygons->len, corners[0].point.raw,
                              end->raw);
    walker->stuck = 0;
    walker->stuck_at = walker->shown.position;
    return path->outcome;
}

/* It clears the higher end by more the further it goes. */
static Jump plan_jump(vec3s start, vec3s from, vec3s to, float speed)
{
    const float clearance = CLAMP(glms_vec3_norm(flatten(glms_vec3_sub(to, from))) / 5, 0.4F, 20);
    const float top = MAX(from.y, to.y) + clearance;
    const float rise = sqrtf(2 * GRAVITY * (top - from.y));
    const float flight = rise / GRAVITY + sqrtf(2 * (top - to.y) / GRAVITY);
    return (Jump){start, from, to, glms_vec3_distance(start, from) / speed, flight, .rise = rise};
}

static void continue_jump(GessoCrowd *crowd, int index, float seconds)
{
    Member *member = get_member(crowd, index);
    Jump *jump = &member->jump;
    GessoCrowdMember *shown = &member->shown;
    const vec3s before = shown->position;
    jump->elapsed += seconds;
    shown->airborne = CLAMP(jump->elapsed - jump->run_up, 0, jump->flight);
    if (jump->elapsed < jump->run_up) {
        shown->position = glms_vec3_lerp(jump->start, jump->from, jump->elapsed / jump->run_up);
    } else {
        shown->position = glms_vec3_lerp(jump->from, jump->to, shown->airborne / jump->flight);
        shown->position.y = jump->from.y + shown->airborne * (jump->rise - GRAVITY * shown->airborne / 2);
    }
    shown->velocity = glms_vec3_divs(glms_vec3_sub(shown->position, before), seconds);
    if (shown->airborne == jump->flight) {
        const vec3s onward = glms_vec3_normalize(flatten(glms_vec3_sub(jump->to, jump->from)));
        *shown = (GessoCrowdMember){.position = jump->to, .velocity = glms_vec3_scale(onward, crowd->manner.speed / 2)};
        member->detour.neighbour_count = 0;
        member->stuck = 0;
    }
    gesso_detour_crowd_carry(crowd->detour, index, shown->position.raw, flatten(shown->velocity).raw);
    if (!shown->is_on_link)
        gesso_detour_crowd_land(crowd->detour, index);
}

/* Away from whoever comes towards it, and to the side of their way. */
static vec3s find_way_out(const GessoCrowd *crowd, const Member *member)
{
    const float reach = 4 * crowd->manner.radius;
    vec3s out = {0};
    for (int i = 0; i < member->detour.neighbour_count; i++) {
        const Member *other = get_member(crowd, member->detour.neighbours[i]);
        const vec3s apart = flatten(glms_vec3_sub(member->shown.position, other->shown.position));
        const vec3s heading = glms_vec3_normalize(flatten(other->shown.velocity));
        const float nearness = 1 - glms_vec3_norm(apart) / (other->has_path ? reach : 0.6F * reach);
        if (nearness <= 0 || (other->has_path && glms_vec3_dot(apart, heading) <= 0))
            continue;
        vec3s away = glms_vec3_normalize(apart);
        if (other->has_path) {
            const vec3s side = {{heading.z, 0, -heading.x}};
            away = glms_vec3_add(away, glms_vec3_scale(side, glms_vec3_dot(apart, side) < 0 ? -1 : 1));
        }
        out = glms_vec3_add(out, glms_vec3_scale(away, 2 * nearness));
    }
    const float urge = glms_vec3_norm(out);
    return urge < 0.1F ? (vec3s){0} : glms_vec3_scale(out, MIN(crowd->manner.speed, 4) / MAX(urge, 1));
}

/* Two that meet in a door would otherwise wait for each other for ever. */
static void watch_progress(const GessoCrowd *crowd, Member *member, float seconds)
{
    member->squeezing = MAX(member->squeezing - seconds, 0);
    member->stuck += seconds;
    if (glms_vec3_distance(member->shown.position, member->stuck_at) > crowd->manner.speed * PATIENCE / 6) {
        member->stuck_at = member->shown.position;
        member->stuck = 0;
    } else if (member->stuck > PATIENCE) {
        member->squeezing = PATIENCE;
    }
}

static void steer(GessoCrowd *crowd, int index, float seconds)
{
    Member *member = get_member(crowd, index);
    GessoDetourManner manner = crowd->manner;
    if (member->has_path) {
        watch_progress(crowd, member, seconds);
        for (int i = 0; i < member->detour.neighbour_count; i++) {
            const Member *other = get_member(crowd, member->detour.neighbours[i]);
            manner.avoids |= other->has_path || other->is_stranger;
        }
        /* What is very fast slows for corners, or it would overshoot them within one step. */
        manner.speed = MIN(manner.speed, MAX(member->detour.to_corner / (2 * seconds), 10));
    } else {
        gesso_detour_crowd_drift(crowd->detour, index, find_way_out(crowd, member).raw);
    }
    if (member->has_path && member->squeezing > 0) {
        manner.avoids = false;
        manner.radius /= 4;
    }
    gesso_detour_crowd_set_manner(crowd->detour, index, &manner);
    vec3s from;
    vec3s to;
    if (gesso_nav_mesh_get_facts(crowd->mesh)->links > 0 &&
        gesso_detour_crowd_take_off(crowd->detour, index, from.raw, to.raw)) {
        member->jump = plan_jump(member->shown.position, from, to, crowd->manner.speed);
        member->shown.is_on_link = true;
    }
}

void gesso_crowd_step(GessoCrowd *crowd, float seconds)
{
    const int count = (int)crowd->members->len;
    for (int i = 0; i < count; i++)
        if (!get_member(crowd, i)->shown.is_on_link && !get_member(crowd, i)->is_stranger)
            steer(crowd, i, seconds);
    gesso_detour_crowd_update(crowd->detour, seconds);
    for (int i = 0; i < count; i++) {
        if (get_member(crowd, i)->shown.is_on_link)
            continue_jump(crowd, i, seconds);
        else if (!get_member(crowd, i)->is_stranger)
            read_member(crowd, i);
    }
}

GessoCrowdMember gesso_crowd_get_member(const GessoCrowd *crowd, int member)
{
    return get_member(crowd, member)->shown;
}
