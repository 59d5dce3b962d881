#include "tests/runtime/play/levels.h"

#include "resources/xml/xml.h"

#include <string.h>

enum { CELLS = 12 };

static GessoMesh *make_sheet(void)
{
    GessoMesh *mesh = gesso_mesh_new(0, (CELLS + 1) * (CELLS + 1), CELLS * CELLS * 9 + 3);
    float *position = mesh->streams[GESSO_STREAM_POSITION];
    uint32_t *index = mesh->indices;
    for (uint32_t z = 0; z <= CELLS; z++) {
        for (uint32_t x = 0; x <= CELLS; x++, position += 3) {
            position[0] = (float)x / CELLS - 0.5F;
            position[2] = (float)z / CELLS - 0.5F;
            const uint32_t near = z * (CELLS + 1) + x;
            const uint32_t far = near + CELLS + 1;
            const uint32_t corners[] = {near, far, far + 1, near, far + 1, near + 1, near, near, far};
            for (size_t i = 0; x < CELLS && z < CELLS && i < G_N_ELEMENTS(corners); i++)
                *index++ = corners[i];
        }
    }
    memcpy(index, (uint32_t[]){0, CELLS / 2, CELLS}, 3 * sizeof *index);
    gesso_mesh_update_bounds(mesh);
    return mesh;
}

static GessoModel *find_sheet(const char *path, const GessoEntity *asker, void *model)
{
    return model;
}

GessoGeometry *make_geometry(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *entities = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *text = g_strconcat("<level version='1'>", entities, "</level>", NULL);
    const char *path = test_path("a.level.xml");
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoNode) root = gesso_xml_parse(text, path, problems);
    test_assert_no_problems(problems);
    g_autoptr(GessoLevel) level = gesso_level_from_node(root, path, problems);

    g_autoptr(GessoModel) model = gesso_model_new();
    const GessoModelNode node = {g_strdup("Sheet"), -1, .rest = gesso_no_local_transform};
    const GessoChunk chunk = {g_strdup("Sheet"), make_sheet(), .material = -1};
    const GessoModelPart part = {0, 0, -1};
    g_array_append_val(model->nodes, node);
    g_array_append_val(model->chunks, chunk);
    g_array_append_val(model->parts, part);
    return gesso_geometry_new(level, find_sheet, model, NULL);
}

void assert_finding(const GessoFindings *findings, const char *text)
{
    for (guint i = 0; i < findings->len; i++)
        if (strstr(gesso_findings_get(findings, i)->message, text))
            return;
    g_error("none of %u findings has %s", findings->len, text);
}

void assert_no_findings(const GessoFindings *findings)
{
    g_assert_cmpstr(findings->len > 0 ? gesso_findings_get(findings, 0)->message : NULL, ==, NULL);
}
