#include "materials/material-files.h"

#include "resources/core/paths.h"
#include "resources/xml/xml.h"

#include <string.h>

void gesso_material_report_missing_texture(const GessoMaterial *material, size_t variable, GessoDiagnostics *problems)
{
    const GessoBinding *binding = &material->bindings[variable];
    g_autofree char *file = gesso_path_for_display(binding->file);
    gesso_diagnostics_warning(problems, binding->place, "cannot find '%s' for %s, so a stand-in is drawn", file,
                              material->effect->variables[variable].property.name);
}

void gesso_material_bind_image(GessoMaterial *material, size_t variable, GessoImage *image, GessoDiagnostics *problems)
{
    const GessoVariable *texture = &material->effect->variables[variable];
    GessoBinding *binding = &material->bindings[variable];
    binding->image = gesso_image_ref(image);
    if (!gesso_texture_can_read(texture->shape, image))
        gesso_diagnostics_warning(problems, binding->place,
                                  "%s is a %s and cannot read this flat image, so a stand-in is drawn",
                                  texture->property.name, texture->type);
}

bool gesso_material_may_overwrite(const char *path, GessoDiagnostics *problems)
{
    g_autofree char *text = gesso_file_read_text(NULL, path, (GessoPlace){0}, NULL);
    const bool is_free = !gesso_file_exists(NULL, path) || (text && text[strspn(text, " \t\n")] == '\0');
    if (is_free || (text && strstr(text, "<material")))
        return true;
    gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "this is not a material, so it is not overwritten");
    return false;
}

bool gesso_material_write(const GessoNode *root, const char *path, GessoDiagnostics *problems)
{
    if (!gesso_xml_check(root, path, problems))
        return false;
    g_autofree char *text = gesso_xml_format(root, GESSO_ENCODING_UTF8);
    return gesso_file_write(path, text, strlen(text), problems);
}
