#include "editor/cli/guard.h"
#include "editor/cli/sources/particles.h"
#include "editor/cli/sources/subject.h"
#include "resources/core/paths.h"
#include "runtime/render/land/lands.h"
#include "runtime/render/sea/sea.h"

static void clear_look(gpointer data)
{
    GessoEmitterLook *look = data;
    g_clear_pointer(&look->material, gesso_material_unref);
    g_clear_pointer(&look->texture, gesso_image_unref);
}

/* No value can keep the loops of the stock ocean and terrain from ending, and in software a trial takes seconds. */
static bool needs_trial(const GessoMaterial *material)
{
    return !gesso_path_is_shipped(material->effect->path) ||
           !(gesso_material_draws_sea(material) || gesso_material_draws_land(material));
}

GessoMaterial *gesso_cli_load_material(const GessoRun *run, const char *path, GessoVertexFormat format,
                                       GessoGraphics *graphics)
{
    const GessoSourceKind *kind = gesso_source_find_kind(path, run->problems);
    if (kind && kind != &gesso_source_effect && kind != &gesso_source_material) {
        gesso_diagnostics_error(run->problems, GESSO_IN_FILE(path), "this is %s, not an effect or a material",
                                kind->phrase);
        return NULL;
    }
    g_autoptr(GessoSubject) subject =
        kind ? gesso_subject_load(run, &(GessoSourceFile){kind, path}, NULL, format) : NULL;
    if (!subject)
        return NULL;
    gesso_subject_load_textures(subject, run->problems);
    if (!needs_trial(subject->material))
        return gesso_material_ref(subject->material);
    gesso_guard_begin(&gesso_activity_draw, subject->material->effect->path);
    const bool good = gesso_renderer_link(graphics->renderer, subject->material->effect, run->problems) &&
                      gesso_trial_check_loops(graphics, subject->material, run->problems);
    gesso_guard_end();
    return good ? gesso_material_ref(subject->material) : NULL;
}

static void report_unusable(const GessoEmitterInfo *emitter, const char *property, const char *file,
                            GessoDiagnostics *problems)
{
    g_autofree char *name = gesso_path_for_display(file);
    gesso_diagnostics_error(problems, emitter->place, "Emitter \"%s\", %s: '%s' cannot be used", emitter->name,
                            property, name);
}

static GessoEmitterLook load_look(const GessoRun *run, const GessoParticleSystem *system, const GArray *earlier,
                                  GessoGraphics *graphics)
{
    const GessoEmitterInfo *emitter = gesso_particle_system_get_emitter(system, earlier->len);
    GessoEmitterLook look = {0};
    for (guint i = 0; i < earlier->len; i++) {
        const GessoEmitterInfo *other = gesso_particle_system_get_emitter(system, i);
        const GessoEmitterLook *known = &g_array_index(earlier, GessoEmitterLook, i);
        if (!look.material && known->material && g_str_equal(other->material, emitter->material))
            look.material = gesso_material_ref(known->material);
        if (!look.texture && known->texture && g_strcmp0(other->texture, emitter->texture) == 0)
            look.texture = gesso_image_ref(known->texture);
    }
    g_autofree char *stock = gesso_path_in_stock("effects/sprite.fx");
    const char *material = gesso_file_exists(NULL, emitter->material) ? emitter->material : stock;
    if (!look.material)
        look.material = gesso_cli_load_material(run, material, GESSO_PARTICLE_FORMAT, graphics);
    if (!look.material)
        report_unusable(emitter, "material", material, run->problems);
    if (look.texture || !emitter->texture || !gesso_file_exists(NULL, emitter->texture))
        return look;
    look.texture = gesso_cli_load_image(emitter->texture, run->problems);
    if (!look.texture)
        report_unusable(emitter, "texture", emitter->texture, run->problems);
    return look;
}

GArray *gesso_particle_looks_load(const GessoRun *run, const GessoParticleSystem *system, GessoGraphics *graphics,
                                  bool disabled_too)
{
    GArray *looks = g_array_new(FALSE, FALSE, sizeof(GessoEmitterLook));
    g_array_set_clear_func(looks, clear_look);
    for (size_t i = 0; i < gesso_particle_system_count_emitters(system); i++) {
        const bool wanted = disabled_too || gesso_particle_system_get_emitter(system, i)->enabled;
        const GessoEmitterLook look = wanted ? load_look(run, system, looks, graphics) : (GessoEmitterLook){0};
        g_array_append_val(looks, look);
    }
    return looks;
}
