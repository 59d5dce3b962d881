#include "editor/app/gallery.h"

#include "panels/shader/shader-page.h"
#include "resources/core/paths.h"
#include "resources/xml/xml.h"
#include "runtime/level/opening-view.h"

#include <string.h>

static void free_exhibit(gpointer data)
{
    GessoExhibit *exhibit = data;
    char *const texts[] = {exhibit->id,   exhibit->section, exhibit->title, exhibit->about,
                           exhibit->file, exhibit->picture, exhibit->mesh,  exhibit->camera};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_free(exhibit);
}

static const char *get_text(const GessoNode *node, const char *attribute)
{
    const char *text = gesso_node_get(node, attribute);
    return text ? text : "";
}

static GessoExhibit *read_exhibit(const GessoNode *entry)
{
    GessoExhibit *exhibit = g_new0(GessoExhibit, 1);
    exhibit->section = g_strdup(get_text(entry->parent, "title"));
    exhibit->title = g_strdup(get_text(entry, "title"));
    exhibit->about = g_strdup(get_text(entry, "about"));
    exhibit->id = g_strcanon(g_ascii_strdown(exhibit->title, -1), G_CSET_a_2_z G_CSET_DIGITS, '-');
    g_autofree char *picture = g_strdup_printf("gallery/%s.jpg", exhibit->id);
    exhibit->picture = gesso_path_in_stock(picture);
    exhibit->file = gesso_path_in_examples(get_text(entry, "file"));
    const char *mesh = gesso_node_get(entry, "mesh");
    exhibit->mesh = mesh && strchr(mesh, '.') ? gesso_path_in_examples(mesh) : g_strdup(mesh);
    exhibit->camera = g_strdup(gesso_node_get(entry, "camera"));
    exhibit->moves = gesso_node_get(entry, "time") != NULL;
    return exhibit;
}

GPtrArray *gesso_gallery_read(void)
{
    GPtrArray *exhibits = g_ptr_array_new_with_free_func(free_exhibit);
    g_autofree char *path = gesso_path_in_stock("gallery/gallery.xml");
    g_autoptr(GessoNode) root = gesso_xml_read(NULL, path, (GessoPlace){0}, NULL);
    for (guint i = 0; root && i < root->children->len; i++) {
        const GessoNode *section = root->children->pdata[i];
        for (guint j = 0; gesso_node_is(section, "section") && j < section->children->len; j++)
            if (gesso_node_is(section->children->pdata[j], "entry"))
                g_ptr_array_add(exhibits, read_exhibit(section->children->pdata[j]));
    }
    return exhibits;
}

static void change_state(GessoPage *page, const char *action, GVariant *state)
{
    g_autoptr(GVariant) owned = g_variant_ref_sink(state);
    GActionGroup *actions = G_ACTION_GROUP(gesso_page_get_actions(page));
    if (g_action_group_has_action(actions, action))
        g_action_group_change_action_state(actions, action, owned);
}

static void aim(GessoViewport *viewport, const char *text)
{
    const GessoOpeningView view = gesso_opening_view_parse(text, NULL);
    if (!view.is_given)
        return;
    GessoCamera camera = gesso_viewport_get_camera(viewport);
    memcpy(camera.eye, view.eye, sizeof view.eye);
    memcpy(camera.target, view.target, sizeof view.target);
    gesso_viewport_set_camera(viewport, camera);
}

/* As its picture shows it. */
static void present(GessoPage *page, const GessoExhibit *exhibit)
{
    if (exhibit->mesh && g_path_is_absolute(exhibit->mesh))
        gesso_page_take_file(page, exhibit->mesh);
    else if (exhibit->mesh)
        change_state(page, "shape", g_variant_new_string(exhibit->mesh));
    if (exhibit->camera && GESSO_IS_SHADER_PAGE(page))
        aim(gesso_shader_page_get_viewport(GESSO_SHADER_PAGE(page)), exhibit->camera);
    if (!gesso_path_has_suffix(exhibit->file, ".level.xml"))
        return;
    change_state(page, "show-overlays", g_variant_new_boolean(FALSE));
    change_state(page, "animate", g_variant_new_boolean(exhibit->moves));
    gesso_page_announce(page, "Icons and the grid are hidden. Press O over the view to show them.", NULL);
}

void gesso_window_open_exhibit(GessoWindow *window, const char *id)
{
    g_autoptr(GPtrArray) exhibits = gesso_gallery_read();
    for (guint i = 0; i < exhibits->len; i++) {
        const GessoExhibit *exhibit = exhibits->pdata[i];
        if (g_str_equal(exhibit->id, id) &&
            gesso_window_open_paths(window, (const char *[]){exhibit->file, NULL}, NULL))
            present(gesso_window_get_active_page(window), exhibit);
    }
}
