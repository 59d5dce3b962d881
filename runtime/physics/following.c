/* Bodies follow an edit of their level. */
#include "runtime/physics/body.h"

#include <string.h>

static bool are_same(const float *a, const float *b, int count)
{
    for (int i = 0; i < count; i++)
        if (a[i] != b[i])
            return false;
    return true;
}

static bool is_same_body(const GessoEntity *a, const GessoEntity *b)
{
    static const char *const properties[] = {"size", "radius", "mass", "velocity", "collides"};
    bool is_same = a->kind == b->kind && are_same(a->world, b->world, 16);
    for (size_t i = 0; is_same && a != b && i < G_N_ELEMENTS(properties); i++)
        is_same = glms_vec3_eqv(gesso_entity_get_vector(a, properties[i]), gesso_entity_get_vector(b, properties[i]));
    return is_same;
}

static bool have_same_solids(const GessoGeometry *before, const GessoGeometry *after)
{
    size_t count, other_count;
    const GessoSolid *a = gesso_geometry_get_solids(before, &count);
    const GessoSolid *b = gesso_geometry_get_solids(after, &other_count);
    bool is_same = count == other_count;
    for (size_t i = 0; is_same && i < count; i++)
        is_same = a[i].mesh == b[i].mesh && a[i].collides == b[i].collides && a[i].is_dynamic == b[i].is_dynamic &&
                  are_same(a[i].world, b[i].world, 16);
    return is_same;
}

/* What lay on something that has gone is to fall. */
static void wake_all(GessoPhysics *physics)
{
    for (guint i = 0; i < physics->bodies->len; i++) {
        GessoBody *body = physics->bodies->pdata[i];
        if (body->mass > 0)
            gesso_body_push(body, (GessoVector){0});
    }
}

/* Takes the set. */
static void remove_bodies(GessoPhysics *physics, GHashTable *doomed)
{
    g_autoptr(GPtrArray) all = physics->bodies;
    g_ptr_array_set_free_func(all, NULL);
    physics->bodies = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(physics->sorted, 0);
    gesso_ode_lock();
    for (guint i = 0; i < all->len; i++) {
        GessoBody *body = all->pdata[i];
        if (g_hash_table_contains(doomed, body->ignored))
            body->ignored = NULL;
        if (g_hash_table_contains(doomed, body))
            dBodyDestroy(body->id);
        else
            gesso_physics_add_body(physics, body);
    }
    gesso_ode_unlock();
    if (g_hash_table_size(doomed) > 0)
        wake_all(physics);
    g_hash_table_unref(doomed);
}

static GHashTable *new_doomed(void)
{
    return g_hash_table_new_full(NULL, NULL, g_free, NULL);
}

void gesso_physics_remove_figure(GessoPhysics *physics, GessoBody *figure)
{
    GHashTable *doomed = new_doomed();
    g_hash_table_add(doomed, figure);
    remove_bodies(physics, doomed);
}

void gesso_physics_follow(GessoPhysics *physics, GessoGeometry *geometry, GHashTable *put_back, GessoFindings *findings)
{
    const GessoLevel *level = gesso_geometry_get_level(geometry);
    g_autoptr(GHashTable) kept = g_hash_table_new(NULL, NULL);
    GHashTable *doomed = new_doomed();
    for (guint i = 0; i < physics->bodies->len; i++) {
        GessoBody *body = physics->bodies->pdata[i];
        const GessoEntity *successor = body->entity ? gesso_level_find(level, body->entity->id) : NULL;
        if (successor && is_same_body(body->entity, successor) &&
            !(put_back && g_hash_table_contains(put_back, successor->id.text))) {
            body->entity = successor;
            g_hash_table_add(kept, (gpointer)successor);
        } else if (body->entity) {
            g_hash_table_add(doomed, body);
        }
    }
    remove_bodies(physics, doomed);
    if (!have_same_solids(physics->geometry, geometry))
        wake_all(physics);
    gesso_physics_follow_grounds(physics, geometry);
    gesso_geometry_ref(geometry);
    gesso_geometry_unref(physics->geometry);
    physics->geometry = geometry;
    gesso_physics_add_shapes(physics, kept, findings);
}
