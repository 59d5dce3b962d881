#include "panels/model/lists/lists.h"

#include "resources/core/paths.h"

#include <string.h>

enum { NAME, SIZE, FORMAT, MEMORY, IN_USE, USES, PLACE };

static const GessoColumn columns[] = {
    [NAME] = {"Texture", GESSO_COLUMN_TEXT, 26},      [SIZE] = {"Size", GESSO_COLUMN_NUMBER, 11},
    [FORMAT] = {"Format", GESSO_COLUMN_TEXT, 8},      [MEMORY] = {"Memory", GESSO_COLUMN_NUMBER, 9},
    [IN_USE] = {"Loaded", GESSO_COLUMN_NUMBER, 9},    [USES] = {"Used As", GESSO_COLUMN_TEXT, 20},
    [PLACE] = {"Where", GESSO_COLUMN_TEXT, 20, true}, {0},
};

static const char *const state_names[] = {[GESSO_IMAGE_UNUSED] = "unused",
                                          [GESSO_IMAGE_MISSING] = "missing",
                                          [GESSO_IMAGE_LOADING] = "loading…",
                                          [GESSO_IMAGE_UNREADABLE] = "unreadable"};

/* Without the folders of the machine that it was made on. */
static const char *get_short_name(const GessoModelImage *image)
{
    const char *name = image->name ? image->name : "";
    for (const char *letter = name; *letter; letter++)
        if (*letter == '/' || *letter == '\\')
            name = letter + 1;
    return name;
}

static const GessoModelImage *get_source(GessoModelSubject *subject, int row)
{
    const GessoWornImage *worn = gesso_model_subject_get_worn_image(subject, row);
    return worn ? &worn->source : gesso_model_get_image(subject->model, row);
}

static const char *get_format(const GessoImage *shape)
{
    return *shape->stored_as ? shape->stored_as : gesso_pixel_format_get_info(shape->format)->name;
}

char *gesso_describe_model_image(GessoModelSubject *subject, int image)
{
    const GessoImageReport report = gesso_model_images_report(subject->images, image);
    const char *name = get_short_name(gesso_model_get_image(subject->model, image));
    if (report.state != GESSO_IMAGE_LOADED || !report.shape)
        return g_strdup_printf("%s (%s)", name, state_names[MIN(report.state, GESSO_IMAGE_UNREADABLE)]);
    return g_strdup_printf("%s %d×%d %s", name, report.shape->width, report.shape->height, get_format(report.shape));
}

static bool uses_as(const GessoModel *model, int material, int image, int kind)
{
    return material >= 0 && gesso_model_get_material(model, material)->maps[kind].image == image;
}

static char *describe_uses(const GessoModel *model, int image)
{
    static const char *const kinds[GESSO_MAP_COUNT] = {"Colour",   "Metal-rough", "Normal", "Occlusion",
                                                       "Emissive", "Roughness",   "Metal",  "Opacity"};
    GString *text = g_string_new(NULL);
    for (int kind = 0; kind < GESSO_MAP_COUNT; kind++) {
        bool is_used = false;
        for (int i = 0; i < (int)model->materials->len && !is_used; i++)
            is_used = uses_as(model, i, image, kind);
        if (is_used)
            g_string_append_printf(text, "%s%s", text->len > 0 ? "\n" : "", kinds[kind]);
    }
    return g_string_free(text, FALSE);
}

static char *describe_place(GessoModelSubject *subject, const GessoModelImage *image)
{
    if (image->embedded)
        return g_strdup("Embedded");
    if (!image->path)
        return g_strconcat("Missing: ", image->name, NULL);
    g_autofree char *stored = gesso_path_to_stored(image->path, subject->asset->path);
    return g_filename_display_name(stored);
}

static GessoCell describe_totals(GessoModelSubject *subject, int column)
{
    const GessoImageTotals sum = gesso_model_subject_sum_images(subject);
    if (column == NAME)
        return (GessoCell){.text = g_strdup_printf("Total of %u in use", sum.count)};
    if (column == MEMORY || column == IN_USE)
        return gesso_cell_of_bytes(column == MEMORY ? sum.bytes : sum.bytes_in_use);
    if (column == PLACE && sum.missing > 0)
        return (GessoCell){.text = g_strdup_printf("%u missing or unreadable", sum.missing), .is_faulty = true};
    return (GessoCell){0};
}

static GessoCell describe_shape(const GessoImageReport *report, int column)
{
    const GessoImage *shape = report->shape;
    if (!shape)
        return (GessoCell){.text =
                               g_strdup(column == SIZE ? state_names[MIN(report->state, GESSO_IMAGE_UNREADABLE)] : "")};
    if (column == SIZE)
        return (GessoCell){.text = g_strdup_printf("%d × %d", shape->width, shape->height),
                           .number = (double)shape->width * shape->height};
    if (column == FORMAT)
        return (GessoCell){.text = g_strdup(get_format(shape))};
    return gesso_cell_of_bytes(column == MEMORY ? report->bytes : report->bytes_in_use);
}

static GessoCell describe(gpointer data, int row, int column)
{
    GessoModelSubject *subject = data;
    if (!subject->model || row >= gesso_model_subject_count_images(subject))
        return (GessoCell){0};
    if (row == GESSO_TOTALS_ROW)
        return describe_totals(subject, column);
    const GessoModelImage *image = get_source(subject, row);
    const GessoWornImage *worn = gesso_model_subject_get_worn_image(subject, row);
    const GessoImageReport report = gesso_model_subject_report_image(subject, row);
    GessoCell cell = {0};
    if (column == NAME)
        cell.text = g_utf8_make_valid(get_short_name(image), -1);
    else if (column == USES)
        cell.text = worn ? g_strdup(worn->use) : describe_uses(subject->model, row);
    else if (column == PLACE)
        cell.text = describe_place(subject, image);
    else
        cell = describe_shape(&report, column);
    cell.is_faulty = report.state == GESSO_IMAGE_MISSING || report.state == GESSO_IMAGE_UNREADABLE;
    cell.is_unseen = report.state == GESSO_IMAGE_UNUSED;
    return cell;
}

static void refresh(GessoModelSubject *subject, GessoTable *table)
{
    gesso_table_refresh(table, (guint)gesso_model_subject_count_images(subject));
}

static void on_choice_changed(GessoModelSubject *subject, GessoTable *table)
{
    gesso_table_select_one(table, -1);
}

static bool chunk_uses(GessoModelSubject *subject, int index, int image)
{
    const GessoChunk *chunk = gesso_model_get_chunk(subject->model, index);
    const GessoWornImage *worn = gesso_model_subject_get_worn_image(subject, image);
    const GessoMaterial *given = gesso_actor_session_find_material(subject->actor, index, chunk->mesh->format);
    bool uses = worn && gesso_material_wears_file(given, worn->source.name);
    for (int kind = 0; !given && kind < GESSO_MAP_COUNT; kind++)
        uses |= uses_as(subject->model, chunk->material, image, kind);
    return uses;
}

/* Picks the chunks that use it. */
static void on_selection_changed(GessoTable *table, GessoModelSubject *subject)
{
    const GessoModel *model = subject->model;
    const int image = gesso_table_get_first_selected(table);
    if (!model)
        return;
    g_autofree bool *chunks = g_new0(bool, model->chunks->len + 1);
    for (guint i = 0; image >= 0 && image < gesso_model_subject_count_images(subject) && i < model->chunks->len; i++)
        chunks[i] = chunk_uses(subject, (int)i, image);
    gesso_model_choice_pick_chunks(&subject->choice, chunks);
    g_signal_handlers_block_by_func(subject, on_choice_changed, table);
    gesso_model_subject_note_choice(subject);
    g_signal_handlers_unblock_by_func(subject, on_choice_changed, table);
}

static void on_activated(GessoModelSubject *subject, int row)
{
    const GessoModelImage *image = get_source(subject, row);
    if (image->path && !image->embedded)
        gesso_page_request_open(subject->page, GESSO_IN_FILE(image->path));
    else
        gesso_page_announce(subject->page, "Only a texture with a file of its own opens in a tab", NULL);
}

GtkWidget *gesso_image_list_new(GessoModelSubject *subject)
{
    static const GessoTableForm form = {"Textures", columns, .has_totals = true, .describe = describe,
                                        .empty = "This model has no textures."};
    GtkWidget *table = gesso_table_new(&form, subject);
    g_signal_connect_object(subject, "changed", G_CALLBACK(refresh), table, 0);
    g_signal_connect_object(subject, "choice-changed", G_CALLBACK(on_choice_changed), table, 0);
    g_signal_connect_object(table, "selection-changed", G_CALLBACK(on_selection_changed), subject, 0);
    g_signal_connect_object(table, "row-activated", G_CALLBACK(on_activated), subject, G_CONNECT_SWAPPED);
    return table;
}
