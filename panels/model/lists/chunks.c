#include "panels/model/lists/lists.h"

#include "panels/widgets/controls.h"

/* As in the model's review. */
#define WASTEFUL_RATE 2.8
enum { WASTEFUL_TRIANGLES = 1000 };

enum { NAME, VERTICES, TRIANGLES, RATE, DEGENERATE, INSTANCES, MEMORY, MATERIAL, TEXTURES };

static const GessoColumn columns[] = {
    [NAME] = {"Chunk", GESSO_COLUMN_TEXT, 20},
    [VERTICES] = {"Vertices", GESSO_COLUMN_NUMBER, 8},
    [TRIANGLES] = {"Triangles", GESSO_COLUMN_NUMBER, 8},
    [RATE] = {"Vertices/Triangle", GESSO_COLUMN_NUMBER, 5},
    [DEGENERATE] = {"Degenerate", GESSO_COLUMN_NUMBER, 6},
    [INSTANCES] = {"Copies", GESSO_COLUMN_NUMBER, 4},
    [MEMORY] = {"Memory", GESSO_COLUMN_NUMBER, 9},
    [MATERIAL] = {"Material", GESSO_COLUMN_TEXT, 16},
    [TEXTURES] = {"Textures", GESSO_COLUMN_TEXT, 20, true},
    {0},
};

static GessoCell describe_number(const GessoChunkFacts *facts, int column)
{
    const double rate = facts->triangles > 0 ? (double)facts->vertices / (double)facts->triangles : 0;
    if (column == RATE)
        return (GessoCell){.text = g_strdup_printf("%.2f", rate),
                           .number = rate,
                           .is_faulty = rate >= WASTEFUL_RATE && facts->triangles >= WASTEFUL_TRIANGLES};
    if (column == MEMORY)
        return gesso_cell_of_bytes(facts->bytes);
    const uint64_t counts[] = {[VERTICES] = facts->vertices,
                               [TRIANGLES] = facts->triangles,
                               [DEGENERATE] = facts->degenerate_triangles,
                               [INSTANCES] = facts->instances};
    GessoCell cell = gesso_cell_of_count(counts[column]);
    cell.is_faulty = column == DEGENERATE && gesso_degenerates_matter(facts->degenerate_triangles, facts->triangles);
    return cell;
}

static GessoCell count_things(const char *before, guint count, const char *noun, const char *after)
{
    return (GessoCell){.text = g_strdup_printf("%s%u %s%s%s", before, count, noun, count == 1 ? "" : "s", after)};
}

static GessoCell describe_totals(GessoModelSubject *subject, int column)
{
    if (column == NAME)
        return count_things("Total of ", subject->model->chunks->len, "chunk", "");
    if (column == MATERIAL)
        return count_things("", subject->wardrobe.material_count, "material", "");
    if (column != TEXTURES) {
        const GessoChunkFacts sum = gesso_model_subject_sum_chunks(subject);
        GessoCell cell = describe_number(&sum, column);
        cell.is_faulty = false; /* Faults are judged chunk by chunk. */
        return cell;
    }
    const GessoImageTotals images = gesso_model_subject_sum_images(subject);
    g_autofree char *memory = gesso_format_bytes(images.bytes);
    g_autofree char *rest = images.missing > 0 ? g_strdup_printf(", %s, %u missing", memory, images.missing)
                                               : g_strconcat(", ", memory, NULL);
    GessoCell cell = count_things("", images.count, "texture", images.count > 0 ? rest : "");
    cell.is_faulty = images.missing > 0;
    return cell;
}

/* Of the Gesso material that the chunk wears. */
static void list_worn_textures(const GessoMaterial *material, GString *text)
{
    for (size_t i = 0; i < material->effect->variable_count; i++) {
        const GessoImage *image = material->bindings[i].image;
        if (image && gesso_material_uses(material, i))
            g_string_append_printf(text, "%s%s %d×%d %s", text->len > 0 ? "\n" : "",
                                   material->effect->variables[i].property.name, image->width, image->height,
                                   gesso_pixel_format_get_info(image->format)->name);
    }
}

static GessoCell describe_textures(GessoModelSubject *subject, int row)
{
    const GessoChunk *chunk = gesso_model_get_chunk(subject->model, row);
    const GessoMaterial *worn = gesso_actor_session_find_material(subject->actor, row, chunk->mesh->format);
    GString *text = g_string_new(NULL);
    bool is_faulty = false;
    if (worn)
        list_worn_textures(worn, text);
    for (int kind = 0; !worn && chunk->material >= 0 && kind < GESSO_MAP_COUNT; kind++) {
        const GessoModelMap *maps = gesso_model_get_material(subject->model, chunk->material)->maps;
        int first = 0;
        while (maps[first].image != maps[kind].image)
            first++;
        if (maps[kind].image < 0 || first < kind)
            continue;
        const GessoImageState state = gesso_model_images_report(subject->images, maps[kind].image).state;
        g_autofree char *image = gesso_describe_model_image(subject, maps[kind].image);
        g_string_append_printf(text, "%s%s", text->len > 0 ? "\n" : "", image);
        is_faulty |= state == GESSO_IMAGE_MISSING || state == GESSO_IMAGE_UNREADABLE;
    }
    return (GessoCell){.text = g_string_free(text, FALSE), .is_faulty = is_faulty};
}

static bool is_hidden(const GessoModelSubject *subject, int chunk)
{
    for (guint i = 0; i < subject->model->parts->len; i++)
        if (subject->choice.hidden[i] && gesso_model_get_part(subject->model, i)->chunk == chunk)
            return true;
    return false;
}

static GessoCell describe(gpointer data, int row, int column)
{
    GessoModelSubject *subject = data;
    if (!subject->model || row >= (int)subject->model->chunks->len)
        return (GessoCell){0};
    if (row == GESSO_TOTALS_ROW)
        return describe_totals(subject, column);
    const GessoChunk *chunk = gesso_model_get_chunk(subject->model, row);
    if (column == NAME)
        return (GessoCell){.text = g_strdup(chunk->name), .is_unseen = is_hidden(subject, row)};
    if (column == TEXTURES)
        return describe_textures(subject, row);
    if (column != MATERIAL)
        return describe_number(&subject->facts[row], column);
    const char *worn = gesso_actor_session_get_material_name(subject->actor, row);
    const char *own = chunk->material >= 0 ? gesso_model_get_material(subject->model, chunk->material)->name : "None";
    return (GessoCell){.text = g_strdup(worn ? worn : own), .is_unseen = !worn && chunk->material < 0};
}

static void refresh(GessoModelSubject *subject, GessoTable *table)
{
    g_autoptr(GArray) chunks = gesso_model_choice_list_chunks(&subject->choice);
    GtkBitset *rows = gtk_bitset_new_empty();
    for (guint i = 0; i < chunks->len; i++)
        gtk_bitset_add(rows, (guint)g_array_index(chunks, int, i));
    gesso_table_refresh(table, subject->model ? subject->model->chunks->len : 0);
    gesso_table_select(table, rows);
    gtk_bitset_unref(rows);
}

static void on_selection_changed(GessoTable *table, GessoModelSubject *subject)
{
    if (!subject->model)
        return;
    GtkBitset *rows = gesso_table_copy_selection(table);
    g_autofree bool *chunks = g_new0(bool, subject->model->chunks->len + 1);
    for (guint i = 0; i < subject->model->chunks->len; i++)
        chunks[i] = gtk_bitset_contains(rows, i);
    gtk_bitset_unref(rows);
    gesso_model_choice_pick_chunks(&subject->choice, chunks);
    gesso_model_subject_note_choice(subject);
}

static void on_activated(GtkWidget *table)
{
    gtk_widget_activate_action(table, "page.frame", NULL);
}

static void show_menu(GtkWidget *table, double x, double y)
{
    gesso_table_choose_at(GESSO_TABLE(table), x, y);
    g_autoptr(GMenu) menu = g_menu_new();
    g_menu_append(menu, "Isolate Selection", "page.isolate");
    g_menu_append(menu, "Frame", "page.frame");
    g_menu_append(menu, "Hide Selection", "page.hide-selected");
    g_menu_append(menu, "Show All", "page.show-all");
    g_menu_append(menu, "Choose Material…", "page.choose-material");
    gesso_show_menu(table, G_MENU_MODEL(menu), x, y);
}

void gesso_table_add_choice_menu(GtkWidget *table)
{
    gesso_add_context_menu(table, show_menu);
    g_signal_connect(table, "row-activated", G_CALLBACK(on_activated), NULL);
}

GtkWidget *gesso_chunk_list_new(GessoModelSubject *subject)
{
    static const GessoTableForm form = {"Chunks",
                                        columns,
                                        .has_totals = true,
                                        .selects_many = true,
                                        .describe = describe,
                                        .empty = "There are no chunks to show."};
    GtkWidget *table = gesso_table_new(&form, subject);
    gesso_table_add_choice_menu(table);
    g_signal_connect_object(subject, "changed", G_CALLBACK(refresh), table, 0);
    g_signal_connect_object(subject, "choice-changed", G_CALLBACK(refresh), table, 0);
    g_signal_connect_object(table, "selection-changed", G_CALLBACK(on_selection_changed), subject, 0);
    return table;
}
