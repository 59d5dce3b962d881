#include "runtime/scenery/post-effects.h"

#include "materials/fillings.h"
#include "resources/formats/vector.h"
#include "runtime/level/post.h"
#include "runtime/render/post/stack.h"

/* Each view of a scene has an eye of its own, so the renderer asks. */
typedef struct {
    GessoEntity *post, *region;
} Place;

static void clear_place(gpointer data)
{
    gesso_entity_unref(((Place *)data)->post);
    gesso_entity_unref(((Place *)data)->region);
}

static float reach(const void *data, const float eye[3])
{
    const Place *place = data;
    return gesso_post_weigh_at(place->post, place->region, gesso_vec3_load(eye));
}

static GessoMaterial *find_material(const GessoScenerySupplier *supplier, const GessoEntity *post)
{
    return gesso_post_get_look(post)->wearer ? supplier->find_post(post, supplier->data) : NULL;
}

/* Returns whether it shows. One whose region is not in the level shows nowhere. */
static bool add_effect(GessoScene *scene, const GessoLevel *level, const GessoEntity *post, GessoMaterial *material,
                       GessoFade fade)
{
    const bool is_local = *gesso_entity_get_text(post, "region") && !fade.counts_region;
    const GessoEntity *region = is_local ? gesso_level_follow(level, post, "region") : NULL;
    g_autofree char *label = gesso_post_make_label(post);
    GessoPostEffect effect = {label, post->id.text, material,
                              .strength = fade.share * gesso_entity_get_number(post, "strength")};
    if (effect.strength <= 0 || (is_local && !region))
        return false;
    if (region) {
        effect.reach = reach;
        effect.place = g_atomic_rc_box_dup(sizeof(Place), (&(Place){gesso_entity_ref(post), gesso_entity_ref(region)}));
        effect.clear_place = clear_place;
    }
    gesso_scene_add_post_effect(scene, &effect);
    if (region)
        g_atomic_rc_box_release_full(effect.place, clear_place);
    return true;
}

/* Those that are off are asked for too, so that none keeps its fade waiting. */
bool gesso_scene_add_post(GessoScene *scene, const GessoScenerySupplier *supplier, const GessoLevel *level,
                          const GessoLevelMoment *moment)
{
    const GessoEntity *const *posts = gesso_level_list(level, GESSO_ENTITY_POST);
    bool is_lively = false;
    for (int i = 0; i < GESSO_MOST_POST_EFFECTS && posts[i]; i++) {
        GessoMaterial *material = find_material(supplier, posts[i]);
        if (material && !gesso_material_find_post_fault(material) &&
            add_effect(scene, level, posts[i], material,
                       gesso_post_find_fade(posts[i], moment->fades, moment->fade_count)))
            is_lively |= gesso_material_reads_supply(material, GESSO_SUPPLY_TIME);
    }
    return is_lively;
}

static void check_order(const GessoEntity *post, GessoPostKind kind, const GessoEntity **mapper,
                        GessoFindings *findings)
{
    if (*mapper && kind != GESSO_POST_SHOWN) {
        g_autofree char *label = gesso_post_make_label(*mapper);
        gesso_findings_warning(
            findings, post,
            "it needs linear light, but \"%s\" runs first and leaves nothing brighter than white. Move it above \"%s\"",
            label, label);
    }
    if (!*mapper && kind != GESSO_POST_LINEAR)
        *mapper = post;
}

void gesso_post_check_material(const GessoEntity *post, const GessoMaterial *material, const GessoEntity **mapper,
                               GessoFindings *findings)
{
    const char *fault = gesso_material_find_post_fault(material);
    g_autofree char *file = g_filename_display_basename(material->effect->path);
    if (fault)
        gesso_findings_warning(findings, post, "%s is left out, as %s", file, fault);
    else
        check_order(post, gesso_effect_get_post_kind(material->effect), mapper, findings);
}

void gesso_supplier_check_post(const GessoScenerySupplier *supplier, const GessoLevel *level, GessoFindings *findings)
{
    const GessoEntity *const *posts = gesso_level_list(level, GESSO_ENTITY_POST);
    const GessoEntity *mapper = NULL;
    for (int i = 0; i < GESSO_MOST_POST_EFFECTS && posts[i]; i++) {
        const GessoMaterial *material = find_material(supplier, posts[i]);
        if (material)
            gesso_post_check_material(posts[i], material, &mapper, findings);
    }
}
