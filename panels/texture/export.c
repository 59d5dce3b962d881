/* Writes the edited image as a .png, a .dds or a .txb, in the background. */
#include "panels/texture/page-private.h"

#include "panels/widgets/controls.h"
#include "panels/widgets/file-names.h"
#include "resources/core/paths.h"
#include "resources/formats/texels.h"

#include <glib/gstdio.h>

typedef struct {
    GWeakRef page;
    GessoImage *image;
    int mip, plane;     /* For a PNG, */
    bool is_light;      /* which holds light as sRGB. */
    const char *format; /* That was built, or NULL. */
    GessoCompression compression;
    char *source, *path;
    char *edits; /* As text, if the result takes the place of the source. */
    GessoDiagnostics *problems;
} Job;

static void free_job(gpointer data)
{
    Job *job = data;
    g_weak_ref_clear(&job->page);
    gesso_image_unref(job->image);
    g_free(job->source);
    g_free(job->path);
    g_free(job->edits);
    gesso_diagnostics_free(job->problems);
    g_free(job);
}

static GessoImage *make_png_picture(const Job *job)
{
    g_autoptr(GessoImage) plane = gesso_image_extract(job->image, job->mip, job->plane);
    if (plane && gesso_texture_holds_signed_normals(plane))
        return gesso_image_map(plane, GESSO_PIXELS_RGBA16, gesso_texel_remove_normal_signs);
    return plane && job->is_light ? gesso_image_map(plane, GESSO_PIXELS_RGBA16, gesso_texel_encode_srgb)
                                  : g_steal_pointer(&plane);
}

static void write_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    Job *job = data;
    const bool is_png = gesso_path_has_suffix(job->path, ".png");
    g_autoptr(GessoImage) result =
        is_png ? make_png_picture(job)
               : gesso_texture_build_as(job->image, job->compression, job->source, job->problems);
    job->format = result && !is_png ? gesso_pixel_format_get_info(result->format)->name : NULL;
    g_task_return_boolean(task, result && gesso_texture_save(result, job->path, job->problems));
}

/* The source now holds the edits, which must not be made twice. */
static void forget_edits(GessoTexturePage *page, const Job *job)
{
    GessoDocument *document = gesso_texture_edits_get_document(page->edits);
    g_autofree char *edits = document ? gesso_document_to_text(document) : NULL;
    if (job->edits && g_strcmp0(edits, job->edits) == 0)
        gesso_texture_edits_start_over(page->edits, job->source);
}

static void on_written(GObject *source, GAsyncResult *result, gpointer data)
{
    Job *job = data;
    const bool is_written = g_task_propagate_boolean(G_TASK(result), NULL);
    const GessoDiagnostic *error = gesso_diagnostics_get_first_error(job->problems);
    g_autofree char *name = g_filename_display_basename(job->path);
    g_autofree char *message =
        is_written
            ? g_strdup_printf("Exported “%s”%s%s", name, job->format ? " as " : "", job->format ? job->format : "")
            : g_strdup_printf("Could not export “%s”: %s", name, error ? error->message : "there is not enough memory");
    g_autoptr(GessoTexturePage) page = g_weak_ref_get(&job->page);
    if (page && page->study) {
        page->exports--;
        if (is_written)
            forget_edits(page, job);
        gesso_texture_page_update(page);
        gesso_page_announce(GESSO_PAGE(page), message, is_written && !job->edits ? job->path : NULL);
    }
    if (g_application_get_default())
        g_application_release(g_application_get_default());
}

static bool is_same_file(const char *a, const char *b)
{
    GStatBuf first;
    GStatBuf second;
    return a && g_stat(a, &first) == 0 && g_stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static const char *find_objection(GessoTexturePage *page, const char *path)
{
    g_auto(GessoTexturePlan) plan = gesso_texture_edits_read(page->edits, NULL);
    if (!page->findings->first || !page->findings->spreads[0] || (page->findings->failure && page->findings->is_edited))
        return "There is nothing to export until the problems are mended";
    for (int channel = 0; channel < 4; channel++)
        if (is_same_file(plan.files[channel], path) && !is_same_file(plan.source, path))
            return "A channel is taken from that file. Export under another name";
    if (is_same_file(plan.source, path) && !gesso_texture_edits_get_image(page->edits))
        return "The saved edits are made from that file. Export under another name";
    if (is_same_file(plan.source, path) && !gesso_texture_can_be_made_in(page->findings->source_format))
        return "Gesso cannot make that file's format, so it would lose quality. Export under another name";
    return NULL;
}

static void start(GessoTexturePage *page, const char *path)
{
    const GessoTextureFindings *findings = page->findings;
    GessoDocument *document = gesso_texture_edits_get_document(page->edits);
    const GessoImageUse use =
        gesso_texture_suggest_recipe(findings->first, findings->path, page->look.compression.use).use;
    Job *job = g_new(Job, 1);
    *job = (Job){
        .image = gesso_image_ref(gesso_path_has_suffix(path, ".png") ? findings->spreads[0]->image : findings->first),
        .is_light = findings->spreads[0]->is_linear && (use == GESSO_USE_COLOUR || use == GESSO_USE_CUTOUT),
        .mip = findings->spreads[0]->mip,
        .plane = findings->spreads[0]->cells[0].plane,
        .compression = page->look.compression,
        .source = g_strdup(findings->path),
        .path = g_strdup(path),
        .edits = document && is_same_file(findings->path, path) ? gesso_document_to_text(document) : NULL,
        .problems = gesso_diagnostics_new(),
    };
    g_weak_ref_init(&job->page, page);
    page->exports++;
    gesso_status_badge_set_work(page->badge, "Exporting…", false);
    /* So that closing the window does not cut it short. */
    if (g_application_get_default())
        g_application_hold(g_application_get_default());
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_written, job);
    g_task_set_task_data(task, job, free_job);
    g_task_run_in_thread(task, write_in_thread);
}

void gesso_texture_page_go_on_exporting(GessoTexturePage *page)
{
    if (!page->export_path || (!page->findings->spreads[0] && page->findings->doing))
        return;
    g_autofree char *path = g_steal_pointer(&page->export_path);
    const char *objection = find_objection(page, path);
    if (objection)
        gesso_page_announce(GESSO_PAGE(page), objection, NULL);
    else
        start(page, path);
}

void gesso_texture_page_export(GessoTexturePage *page, const char *path)
{
    g_free(page->export_path);
    page->export_path = gesso_path_from_argument(path);
    gesso_texture_page_go_on_exporting(page);
}

static void on_path_chosen(GtkWidget *page, const char *path, gpointer data)
{
    if (path)
        gesso_texture_page_export(GESSO_TEXTURE_PAGE(page), path);
}

void gesso_texture_page_ask_to_export(GessoTexturePage *page)
{
    const GessoTextureFindings *findings = page->findings;
    const bool stays_png = gesso_path_has_suffix(findings->path, ".png") && !findings->is_edited;
    const char *ending = findings->is_edited ? "-edited.png" : ".png";
    if (stays_png || page->look.rival == GESSO_RIVAL_COMPRESSED)
        ending = gesso_path_has_suffix(findings->path, ".txb") ? ".dds" : ".txb";
    g_autofree char *suggestion = gesso_suggest_path_beside(findings->path, ending);
    const GessoFileQuestion question = {
        .title = "Export as PNG, DDS or TXB",
        .saving = true,
        .suggestion = suggestion,
        .filter_name = "PNG, DDS and TXB",
        .suffixes = (const char *const[]){"png", "dds", "txb", NULL},
    };
    gesso_ask_for_file(GTK_WIDGET(page), &question, on_path_chosen, NULL);
}
