/* The tab of an effect, a material or an include: the preview on the left and the code on the right. */
#pragma once

#include "panels/widgets/session/session.h"
#include "viewport/viewport.h"

#define GESSO_TYPE_SHADER_PAGE (gesso_shader_page_get_type())
G_DECLARE_FINAL_TYPE(GessoShaderPage, gesso_shader_page, GESSO, SHADER_PAGE, GessoPage)

GessoPage *gesso_shader_page_new_for_effect(const GessoServices *services, GessoTextDocument *effect);
GessoPage *gesso_shader_page_new_for_material(const GessoServices *services, GessoPropertyDocument *material);

/* It previews the material of `user`, a shader page whose effect includes it. With NULL it shows the code alone. */
GessoPage *gesso_shader_page_new_for_include(const GessoServices *services, GessoTextDocument *include,
                                             GessoPage *user);

/* A material that is not well-formed, as text to mend. */
GessoPage *gesso_shader_page_new_for_broken_xml(const GessoServices *services, GessoTextDocument *text);

/* Gives `page` the mesh, camera and lighting of `from`. */
void gesso_shader_page_copy_view(GessoPage *page, GessoPage *from);

/* An open shader page whose effect includes `path`, or NULL. `preferred`, which may be NULL, is tried first. */
GessoPage *gesso_shader_page_find_user(const char *path, GessoPage *preferred);

GessoSession *gesso_shader_page_get_session(GessoShaderPage *page);
GessoViewport *gesso_shader_page_get_viewport(GessoShaderPage *page);
