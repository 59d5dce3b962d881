#include "editor/cli/sources/level-post.h"

#include "editor/cli/guard.h"
#include "editor/cli/sources/actor.h"
#include "runtime/render/post/stack.h"
#include "runtime/scenery/post-effects.h"

static GessoSubject *compile(const GessoRun *run, const GessoEntity *post, GessoDiagnostics *problems)
{
    const GessoPostLook *look = gesso_post_get_look(post);
    const GessoRun own = {.defines = run->defines, .include_folders = run->include_folders, .problems = problems};
    if (!look->wearer || !gesso_file_exists(NULL, gesso_entity_get_text(post, "effect")))
        return NULL;
    return gesso_subject_of_wearer(&own, look->wearer, look->file, GESSO_POST_FORMAT);
}

GessoMaterial *gesso_cli_load_post(const GessoRun *run, const GessoEntity *post, GessoGraphics *graphics,
                                   GessoDiagnostics *problems)
{
    g_autoptr(GessoSubject) subject = compile(run, post, problems);
    if (!subject)
        return NULL;
    gesso_subject_load_textures(subject, problems);
    if (!graphics)
        return gesso_material_ref(subject->material);
    gesso_guard_begin(&gesso_activity_draw, subject->material->effect->path);
    const bool good = gesso_renderer_link(graphics->renderer, subject->material->effect, problems) &&
                      gesso_trial_check_loops(graphics, subject->material, problems);
    gesso_guard_end();
    return good ? gesso_material_ref(subject->material) : NULL;
}

void gesso_cli_check_post(const GessoRun *run, const GessoLevel *level, GessoFindings *findings)
{
    const GessoEntity *const *posts = gesso_level_list(level, GESSO_ENTITY_POST);
    const GessoEntity *mapper = NULL;
    for (int i = 0; i < GESSO_MOST_POST_EFFECTS && posts[i]; i++) {
        g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
        g_autoptr(GessoMaterial) material = gesso_cli_load_post(run, posts[i], NULL, problems);
        gesso_findings_adopt(findings, posts[i], problems);
        if (material)
            gesso_post_check_material(posts[i], material, &mapper, findings);
    }
}

bool gesso_cli_set_post_value(GessoPropertyDocument *document, const GessoNode *node, const GessoEntity *post,
                              const char *parameter, const char *text, GessoDiagnostics *problems)
{
    g_autoptr(GessoDiagnostics) found = gesso_diagnostics_new();
    g_autoptr(GessoSubject) subject = compile(&(GessoRun){0}, post, found);
    if (subject)
        return gesso_cli_set_material_value(document, node, subject->material, parameter, text, problems);
    gesso_diagnostics_append(problems, found);
    gesso_diagnostics_error(problems, (GessoPlace){gesso_post_get_look(post)->file, node->line, 0},
                            "'%s' cannot be set until this <post> has an effect that compiles", parameter);
    return false;
}
