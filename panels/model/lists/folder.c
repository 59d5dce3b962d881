/* All the models of a folder, with their costs and faults. A worker of its own reads them, one at a time and only while
 * the table is in sight. */
#include "panels/model/lists/lists.h"

#include "resources/worker/worker.h"

#include <glib/gstdio.h>

enum { NAME, FAULTS, TRIANGLES, CHUNKS, TEXTURES, SIZE, FINDINGS };

static const GessoColumn columns[] = {
    [NAME] = {"File", GESSO_COLUMN_TEXT, 24},
    [FAULTS] = {"Faults", GESSO_COLUMN_NUMBER, 4},
    [TRIANGLES] = {"Triangles", GESSO_COLUMN_NUMBER, 9},
    [CHUNKS] = {"Chunks", GESSO_COLUMN_NUMBER, 5},
    [TEXTURES] = {"Textures", GESSO_COLUMN_NUMBER, 5},
    [SIZE] = {"Longest Side", GESSO_COLUMN_NUMBER, 8},
    [FINDINGS] = {"Findings", GESSO_COLUMN_TEXT, 20, true},
    {0},
};

typedef struct {
    char *path;
    gint64 stamp;               /* Of the file when it was last asked about. */
    bool is_due;                /* To be read. */
    GessoDiagnostics *problems; /* NULL until it has been. */
    GessoModelSurvey survey;
} Entry;

typedef struct {
    GessoModelSubject *subject;
    GessoFolderStepper *stepper;
    GessoTable *table;
    GPtrArray *entries;
    GCancellable *reading;
    char *asked;
    guint visit;     /* The subject's, when it was last seen. */
    uint64_t serial; /* Of its model, likewise. */
} Folder;

static void free_entry(gpointer data)
{
    Entry *entry = data;
    gesso_diagnostics_free(entry->problems);
    g_free(entry->path);
    g_free(entry);
}

static void free_folder(gpointer data)
{
    Folder *folder = data;
    g_cancellable_cancel(folder->reading);
    g_clear_object(&folder->reading);
    g_ptr_array_unref(folder->entries);
    g_free(folder->asked);
    g_free(folder);
}

static Entry *get_entry(const Folder *folder, int row)
{
    return folder->entries->pdata[row];
}

static int find_row(const Folder *folder, const char *path)
{
    for (int row = 0; row < (int)folder->entries->len; row++)
        if (g_strcmp0(get_entry(folder, row)->path, path) == 0)
            return row;
    return -1;
}

static GessoCell describe_totals(const Folder *folder, int column)
{
    guint read = 0;
    guint faulty = 0;
    uint64_t sums[FINDINGS] = {0};
    for (int row = 0; row < (int)folder->entries->len; row++) {
        const Entry *entry = get_entry(folder, row);
        read += !entry->is_due;
        faulty += gesso_diagnostics_count(entry->problems) > 0;
        sums[FAULTS] += gesso_diagnostics_count(entry->problems);
        sums[TRIANGLES] += entry->survey.triangles;
        sums[CHUNKS] += entry->survey.chunks;
        sums[TEXTURES] += entry->survey.images;
    }
    if (column == NAME)
        return (GessoCell){.text = g_strdup_printf("Total of %u", folder->entries->len)};
    if (column == FINDINGS && read < folder->entries->len)
        return (GessoCell){.text = g_strdup_printf("Read %u so far…", read)};
    if (column == FINDINGS)
        return (GessoCell){.text = g_strdup_printf("%u with faults", faulty), .is_faulty = faulty > 0};
    return column == SIZE ? (GessoCell){0} : gesso_cell_of_count(sums[column]);
}

static GessoCell describe_findings(const GessoDiagnostics *problems)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < gesso_diagnostics_count(problems); i++) {
        g_autofree char *finding = gesso_shorten_finding(gesso_diagnostics_get(problems, i)->message);
        g_string_append_printf(text, "%s%s", i > 0 ? "\n" : "", finding);
    }
    return (GessoCell){.text = g_string_free(text, FALSE), .is_faulty = true};
}

static GessoCell describe(gpointer data, int row, int column)
{
    if (row == GESSO_TOTALS_ROW)
        return describe_totals(data, column);
    const Entry *entry = get_entry(data, row);
    const GessoModelSurvey *survey = &entry->survey;
    if (column == NAME)
        return (GessoCell){.text = g_filename_display_basename(entry->path)};
    if (column == FINDINGS && gesso_path_is_actor(entry->path))
        return (GessoCell){.text = g_strdup("An actor: select it to see its faults"), .is_unseen = true};
    if (column == FINDINGS)
        return describe_findings(entry->problems);
    if (!entry->problems || (column != FAULTS && gesso_diagnostics_count_errors(entry->problems) > 0))
        return (GessoCell){.number = -1};
    if (column == SIZE)
        return (GessoCell){.text =
                               g_strdup_printf(survey->longest_side < 100 ? "%.3g m" : "%.0f m", survey->longest_side),
                           .number = survey->longest_side};
    const uint64_t counts[] = {[FAULTS] = gesso_diagnostics_count(entry->problems),
                               [TRIANGLES] = survey->triangles,
                               [CHUNKS] = survey->chunks,
                               [TEXTURES] = survey->images};
    GessoCell cell = gesso_cell_of_count(counts[column]);
    cell.is_faulty = column == FAULTS && counts[column] > 0;
    return cell;
}

static void read_next(Folder *folder);

static void on_read(GObject *worker, GAsyncResult *result, gpointer data)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    GessoReader reply;
    if (!gesso_worker_call_finish(result, &reply, problems))
        return;
    Folder *folder = data;
    g_clear_object(&folder->reading);
    const int row = find_row(folder, folder->asked);
    if (row >= 0) {
        Entry *entry = get_entry(folder, row);
        entry->survey = (GessoModelSurvey){0};
        if (gesso_diagnostics_count_errors(problems) == 0)
            gesso_read_raw(&reply, &entry->survey, sizeof entry->survey);
        gesso_diagnostics_free(entry->problems);
        entry->problems = g_steal_pointer(&problems);
        entry->is_due = false;
    }
    gesso_table_refresh(folder->table, folder->entries->len);
    read_next(folder);
}

static void read_next(Folder *folder)
{
    static GessoWorker *worker;
    int row = 0;
    while (row < (int)folder->entries->len && !get_entry(folder, row)->is_due)
        row++;
    if (folder->reading || row == (int)folder->entries->len || !gtk_widget_get_mapped(GTK_WIDGET(folder->table)))
        return;
    if (!worker)
        worker = gesso_worker_new(false);
    g_free(folder->asked);
    folder->asked = g_strdup(get_entry(folder, row)->path);
    folder->reading = g_cancellable_new();
    GByteArray *request = gesso_request_new(GESSO_JOB_SURVEY_MODEL);
    gesso_write_string(request, folder->asked);
    gesso_worker_call_async(worker, request, &gesso_activity_load_model, folder->asked, folder->reading, on_read,
                            folder);
}

static Entry *take_entry(GHashTable *known, const char *path)
{
    Entry *entry = g_hash_table_lookup(known, path);
    g_hash_table_steal(known, path);
    if (!entry) {
        entry = g_new0(Entry, 1);
        entry->path = g_strdup(path);
    }
    GStatBuf file;
    const gint64 stamp =
        g_stat(path, &file) == 0 ? file.st_mtim.tv_sec * G_USEC_PER_SEC + file.st_mtim.tv_nsec / 1000 : -1;
    entry->is_due |= stamp != entry->stamp && !gesso_path_is_actor(path);
    entry->stamp = stamp;
    return entry;
}

static Folder *get_folder(GtkWidget *table)
{
    return g_object_get_data(G_OBJECT(table), "folder");
}

static void follow_stepper(GtkWidget *table)
{
    Folder *folder = get_folder(table);
    if (!gtk_widget_get_mapped(table))
        return;
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_entry);
    while (folder->entries->len > 0) {
        Entry *entry = g_ptr_array_steal_index(folder->entries, folder->entries->len - 1);
        g_hash_table_insert(known, entry->path, entry);
    }
    const GPtrArray *paths = gesso_folder_stepper_get_paths(folder->stepper);
    for (guint i = 0; i < paths->len; i++)
        g_ptr_array_add(folder->entries, take_entry(known, paths->pdata[i]));
    gesso_table_refresh(folder->table, folder->entries->len);
    gesso_table_select_one(folder->table, find_row(folder, gesso_folder_stepper_get_path(folder->stepper)));
    read_next(folder);
}

/* A reload may come of a texture that has been put in its place, with the model's file as it was. */
static void follow_subject(GtkWidget *table)
{
    Folder *folder = get_folder(table);
    const GessoModelSubject *subject = folder->subject;
    const uint64_t serial = subject->model ? subject->model->serial : 0;
    const bool is_reload = subject->visit == folder->visit && serial != folder->serial;
    const int row = is_reload && subject->asset ? find_row(folder, subject->asset->path) : -1;
    folder->visit = subject->visit;
    folder->serial = serial;
    if (row < 0)
        return;
    get_entry(folder, row)->is_due = true;
    read_next(folder);
}

static void on_selection_changed(Folder *folder)
{
    const int row = gesso_table_get_first_selected(folder->table);
    g_autofree char *path = row >= 0 ? g_strdup(get_entry(folder, row)->path) : NULL;
    if (path && g_strcmp0(path, gesso_folder_stepper_get_path(folder->stepper)) != 0)
        g_signal_emit_by_name(folder->stepper, "chosen", path);
}

GtkWidget *gesso_model_folder_list_new(GessoModelSubject *subject, GessoFolderStepper *stepper)
{
    static const GessoTableForm form = {"Folder", columns, .has_totals = true, .describe = describe,
                                        .empty = "There are no models in this folder."};
    Folder *folder = g_new0(Folder, 1);
    GtkWidget *table = gesso_table_new(&form, folder);
    folder->subject = subject;
    folder->stepper = stepper;
    folder->table = GESSO_TABLE(table);
    folder->entries = g_ptr_array_new_with_free_func(free_entry);
    g_object_set_data_full(G_OBJECT(table), "folder", folder, free_folder);
    g_signal_connect_object(stepper, "changed", G_CALLBACK(follow_stepper), table, G_CONNECT_SWAPPED);
    g_signal_connect_object(subject, "changed", G_CALLBACK(follow_subject), table, G_CONNECT_SWAPPED);
    g_signal_connect_after(table, "map", G_CALLBACK(follow_stepper), NULL);
    g_signal_connect_swapped(table, "selection-changed", G_CALLBACK(on_selection_changed), folder);
    return table;
}
