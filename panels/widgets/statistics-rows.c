#include "panels/widgets/statistics-rows.h"

#define NONE (-1)
#define FIRST_UNNAMED_PASS "P0"

enum { NAME, TIME, DRAWS, TRIANGLES, VERTICES, TEXTURES };

typedef struct {
    int pass, draw, texture;
} Row;

struct GessoStatisticsRows {
    GessoStatistics *statistics;
    GArray *rows;
    GHashTable *open; /* The keys of the rows that are unfolded. */
};

GessoStatisticsRows *gesso_statistics_rows_new(void)
{
    GessoStatisticsRows *rows = g_new0(GessoStatisticsRows, 1);
    rows->rows = g_array_new(FALSE, FALSE, sizeof(Row));
    rows->open = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return rows;
}

void gesso_statistics_rows_free(GessoStatisticsRows *rows)
{
    g_clear_pointer(&rows->statistics, gesso_statistics_unref);
    g_array_unref(rows->rows);
    g_hash_table_unref(rows->open);
    g_free(rows);
}

static const GessoPassFacts *get_pass(const GessoStatisticsRows *self, Row row)
{
    return gesso_statistics_get_pass(self->statistics, row.pass);
}

static const GessoDrawFacts *get_draw(const GessoStatisticsRows *self, Row row)
{
    return gesso_pass_facts_get_draw(get_pass(self, row), row.draw);
}

static char *make_key(const GessoStatisticsRows *self, Row row)
{
    return g_strdup_printf("%d %s", row.draw, get_pass(self, row)->name);
}

static GessoFold get_fold(const GessoStatisticsRows *self, Row row)
{
    const uint64_t held = row.draw == NONE ? get_pass(self, row)->work.draws : get_draw(self, row)->work.textures;
    if (row.texture != NONE || held == 0)
        return GESSO_FOLD_NONE;
    g_autofree char *key = make_key(self, row);
    return g_hash_table_contains(self->open, key) ? GESSO_FOLD_OPEN : GESSO_FOLD_CLOSED;
}

static bool add_row(GessoStatisticsRows *self, Row row)
{
    g_array_append_val(self->rows, row);
    return get_fold(self, row) == GESSO_FOLD_OPEN;
}

static void add_draws(GessoStatisticsRows *self, Row row)
{
    for (row.draw = 0; row.draw < (int)get_pass(self, row)->draws->len; row.draw++) {
        const bool is_open = add_row(self, row);
        for (int i = 0; is_open && i < (int)get_draw(self, row)->work.textures; i++)
            add_row(self, (Row){row.pass, row.draw, i});
    }
}

static void list_rows(GessoStatisticsRows *self)
{
    g_array_set_size(self->rows, 0);
    for (int pass = 0; self->statistics && pass < (int)self->statistics->passes->len; pass++)
        if (add_row(self, (Row){pass, NONE, NONE}))
            add_draws(self, (Row){pass, NONE, NONE});
}

void gesso_statistics_rows_show(GessoStatisticsRows *rows, GessoStatistics *statistics)
{
    g_autoptr(GessoStatistics) before = rows->statistics;
    rows->statistics = statistics ? gesso_statistics_ref(statistics) : NULL;
    list_rows(rows);
}

void gesso_statistics_rows_toggle(GessoStatisticsRows *rows, int row)
{
    if (row < 0 || row >= (int)rows->rows->len ||
        get_fold(rows, g_array_index(rows->rows, Row, row)) == GESSO_FOLD_NONE)
        return;
    g_autofree char *key = make_key(rows, g_array_index(rows->rows, Row, row));
    if (!g_hash_table_remove(rows->open, key))
        g_hash_table_add(rows->open, g_steal_pointer(&key));
    list_rows(rows);
}

guint gesso_statistics_rows_count(const GessoStatisticsRows *rows)
{
    return rows->rows->len;
}

char *gesso_format_milliseconds(double seconds)
{
    const double milliseconds = 1000 * seconds;
    const char *format = milliseconds < 0.1   ? "%.3f"
                         : milliseconds < 10  ? "%.2f"
                         : milliseconds < 100 ? "%.1f"
                                              : "%.0f";
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup(g_ascii_formatd(text, sizeof text, format, milliseconds));
}

static char *name_draw(const GessoDrawFacts *draw)
{
    GString *name = g_string_new(draw->effect);
    if (draw->work.instances > 1)
        g_string_append_printf(name, " × %" G_GUINT64_FORMAT, draw->work.instances);
    const char *detail = NULL;
    for (uint64_t i = 0; i < draw->work.textures && !detail; i++)
        detail = draw->textures[i].file;
    if (detail)
        g_string_append_printf(name, "\n%s", detail);
    if (*draw->pass && !g_str_equal(draw->pass, FIRST_UNNAMED_PASS))
        g_string_append_printf(name, "\n%s", draw->pass);
    return g_string_free(name, FALSE);
}

static GessoCell describe_name(const GessoStatisticsRows *self, Row row)
{
    if (row.draw == NONE)
        return (GessoCell){g_strdup(get_pass(self, row)->name), .fold = get_fold(self, row)};
    return (GessoCell){name_draw(get_draw(self, row)), .depth = 1, .fold = get_fold(self, row)};
}

static GessoCell describe_texture(const GessoTextureFacts *texture, int column)
{
    if (column == NAME)
        return (GessoCell){g_strjoin("\n", texture->name, texture->file, NULL), .depth = 2};
    if (column != TEXTURES)
        return (GessoCell){0};
    return (GessoCell){.text = texture->width > 0 ? g_strdup_printf("%d×%d", texture->width, texture->height)
                                                  : g_strdup("Buffer")};
}

static GessoCell describe_work(const GessoWork *work, int column)
{
    if (column == TIME)
        return (GessoCell){gesso_format_milliseconds(work->seconds), .number = work->seconds};
    const uint64_t counts[] = {
        [DRAWS] = work->draws, [VERTICES] = work->vertices, [TRIANGLES] = work->triangles, [TEXTURES] = work->textures};
    return gesso_cell_of_count(counts[column]);
}

static GessoCell describe(gpointer data, int index, int column)
{
    const GessoStatisticsRows *self = data;
    if (!self->statistics || index >= (int)self->rows->len)
        return (GessoCell){0};
    if (index == GESSO_TOTALS_ROW)
        return column == NAME ? (GessoCell){.text = g_strdup("Frame")} : describe_work(&self->statistics->work, column);
    const Row row = g_array_index(self->rows, Row, index);
    if (row.texture != NONE)
        return describe_texture(&get_draw(self, row)->textures[row.texture], column);
    if (column == NAME)
        return describe_name(self, row);
    return describe_work(row.draw == NONE ? &get_pass(self, row)->work : &get_draw(self, row)->work, column);
}

static const GessoColumn columns[] = {
    {"Pass", GESSO_COLUMN_TREE, 9, true},
    {"ms", GESSO_COLUMN_NUMBER, 5, false},
    {"Draws", GESSO_COLUMN_NUMBER, 4, false},
    {"Triangles", GESSO_COLUMN_NUMBER, 8, false},
    {"Vertices", GESSO_COLUMN_NUMBER, 8, false},
    {"Textures", GESSO_COLUMN_NUMBER, 9, false},
    {0},
};

const GessoTableForm gesso_statistics_form = {"Passes and draws", columns, .has_totals = true, .describe = describe,
                                              .empty = "Nothing is drawn yet"};
