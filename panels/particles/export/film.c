#include "panels/particles/export/film.h"

#include "panels/particles/session/transport.h"

#define MAX_FRAME_SIDE 4096
#define MAX_GRID_SIDE 64
#define MAX_SHEET_SIDE 8192

/* A sheet has all but the last, and a sequence all but the first. */
enum { GRID, SIZE, START, END, ZOOM, BACKDROP, BLOOM, FRAMES, PROPERTY_COUNT };

static const GessoProperty properties[PROPERTY_COUNT] = {
    [GRID] = {"grid", GESSO_VALUE_INT, 2, .initial = "8 8", .limits = {1, MAX_GRID_SIDE}, .label = "Grid",
              .tip = "Columns and rows. Frames run from the top left, row by row"},
    [SIZE] = {"size", GESSO_VALUE_INT, 2, .initial = "256 256", .limits = {1, MAX_FRAME_SIDE}, .label = "Frame Size",
              .tip = "The width and height of one frame, in pixels"},
    [START] = {"start", .limits = {0, GESSO_LATEST_TIME}, .unit = "s", .label = "Start",
               .tip = "The time of the first frame"},
    [END] = {"end", .limits = {0, GESSO_LATEST_TIME}, .unit = "s", .label = "End",
             .tip = "The time that the frame after the last would have"},
    [ZOOM] = {"zoom", .initial = "1", .limits = {0.1, 10}, .slider = {0.5, 2}, .widget = GESSO_WIDGET_SLIDER,
              .label = "Zoom", .tip = "The camera is the preview's; this moves it closer or further"},
    [BACKDROP] = {"backdrop", GESSO_VALUE_KEYWORD, .initial = "transparent", .widget = GESSO_WIDGET_CHOICE,
                  .options = (const char *const[]){"transparent", "black", "preview", NULL}, .label = "Backdrop",
                  .tip = "Transparent keeps alpha. Preview takes the preview's backdrop, ground and grid"},
    [BLOOM] = {"bloom", GESSO_VALUE_BOOL, .initial = "false", .widget = GESSO_WIDGET_TOGGLE, .label = "Bloom",
               .tip = "Lets bright light spill over"},
    [FRAMES] = {"frames", GESSO_VALUE_INT, .initial = "60", .limits = {1, GESSO_MAX_FLIPBOOK_FRAMES}, .label = "Frames",
                .tip = "How many files to write"},
};

static const GessoSchema schemas[GESSO_FILM_KIND_COUNT] = {
    [GESSO_FILM_SHEET] = {.name = "flipbook", .properties = properties, .property_count = PROPERTY_COUNT - 1},
    [GESSO_FILM_SEQUENCE] = {.name = "frames", .properties = properties + 1, .property_count = PROPERTY_COUNT - 1},
};

double gesso_film_get_time(const GessoFilm *film, int frame)
{
    return film->start + ((film->end - film->start) * frame / film->frames);
}

const char *gesso_film_find_fault(const GessoFilm *film)
{
    const int side = MAX(film->width * film->grid.columns, film->height * film->grid.rows);
    if (film->kind == GESSO_FILM_SHEET && side > MAX_SHEET_SIDE)
        return "A sheet can be at most " G_STRINGIFY(MAX_SHEET_SIDE) " pixels a side. Use smaller frames, or fewer.";
    return film->end > film->start ? NULL : "The end must come after the start.";
}

char *gesso_film_find_existing(const GessoFilm *film, const char *path)
{
    const bool is_sheet = film->kind == GESSO_FILM_SHEET;
    for (int i = 0; i < (is_sheet ? 1 : film->frames); i++) {
        g_autofree char *file = is_sheet ? g_strdup(path) : gesso_flipbook_name_frame(path, i);
        if (g_file_test(file, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&file);
    }
    return NULL;
}

struct _GessoFilmSettings {
    GObject parent;
    GessoFilmKind kind;
    char *values[PROPERTY_COUNT]; /* NULL where the default stands. */
    double start, end;
};

static void init_interface(GessoSheetInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE(GessoFilmSettings, gesso_film_settings, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GESSO_TYPE_SHEET, init_interface))

static const GessoSchema *get_schema(GessoSheet *sheet)
{
    return &schemas[GESSO_FILM_SETTINGS(sheet)->kind];
}

static ptrdiff_t find_index(GessoSheet *sheet, const char *name)
{
    return gesso_schema_find(get_schema(sheet), name) - properties;
}

static char *format_at(const GessoFilmSettings *sheet, ptrdiff_t index)
{
    if (sheet->values[index])
        return g_strdup(sheet->values[index]);
    if (index == START || index == END)
        return gesso_property_format(&properties[index], index == START ? &sheet->start : &sheet->end);
    return g_strdup(properties[index].initial);
}

static char *format_value(GessoSheet *sheet, const char *name)
{
    return format_at(GESSO_FILM_SETTINGS(sheet), find_index(sheet, name));
}

static guint get_flags(GessoSheet *sheet, const char *name)
{
    return GESSO_FILM_SETTINGS(sheet)->values[find_index(sheet, name)] ? GESSO_SHEET_CHANGED : 0;
}

static void set(GessoFilmSettings *sheet, const char *name, const char *value, GessoDiagnostics *problems)
{
    const GessoProperty *property = gesso_schema_find(&schemas[sheet->kind], name);
    if (!property) {
        gesso_diagnostics_error(problems, (GessoPlace){0}, "this export has no setting '%s'", name);
        return;
    }
    char *normal = value ? gesso_property_normalise(property, value, (GessoPlace){0}, problems) : NULL;
    if (value && !normal)
        return;
    g_free(sheet->values[property - properties]);
    sheet->values[property - properties] = normal;
    g_signal_emit_by_name(sheet, "values-changed");
}

static void set_value(GessoSheet *sheet, const char *name, const char *value)
{
    set(GESSO_FILM_SETTINGS(sheet), name, value, NULL);
}

/* Nothing here is undone, and a field that is escaped from puts its old value back by itself. */
static void begin(GessoSheet *sheet, const char *label)
{
}

static void end(GessoSheet *sheet, bool keep)
{
}

static void init_interface(GessoSheetInterface *interface)
{
    interface->get_schema = get_schema;
    interface->format_value = format_value;
    interface->get_flags = get_flags;
    interface->set_value = set_value;
    interface->begin = begin;
    interface->end = end;
}

GessoFilm gesso_film_settings_get_film(GessoFilmSettings *sheet)
{
    double n[PROPERTY_COUNT][2] = {0};
    for (ptrdiff_t i = 0; i < PROPERTY_COUNT; i++) {
        g_autofree char *text = format_at(sheet, i);
        if (i != BACKDROP)
            gesso_property_parse(&properties[i], text, n[i], (GessoPlace){0}, NULL);
        while (i == BACKDROP && !g_str_equal(properties[i].options[(int)n[i][0]], text))
            n[i][0]++;
    }
    const bool is_sheet = sheet->kind == GESSO_FILM_SHEET;
    const int frames = (int)(is_sheet ? n[GRID][0] * n[GRID][1] : n[FRAMES][0]);
    return (GessoFilm){
        .kind = sheet->kind,
        .width = (int)n[SIZE][0],
        .height = (int)n[SIZE][1],
        .frames = frames,
        .grid = is_sheet ? (GessoFlipbookGrid){(int)n[GRID][0], (int)n[GRID][1]} : gesso_flipbook_choose_grid(frames),
        .start = n[START][0],
        .end = n[END][0],
        .zoom = n[ZOOM][0],
        .backdrop = (GessoFilmBackdrop)n[BACKDROP][0],
        .bloom = n[BLOOM][0] > 0,
    };
}

void gesso_film_settings_suggest_times(GessoFilmSettings *sheet, double start, double end)
{
    sheet->start = start;
    sheet->end = end;
    g_signal_emit_by_name(sheet, "values-changed");
}

GVariant *gesso_film_settings_write(GessoFilmSettings *sheet)
{
    GVariantBuilder values = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{ss}"));
    for (size_t i = 0; i < PROPERTY_COUNT; i++)
        if (sheet->values[i])
            g_variant_builder_add(&values, "{ss}", properties[i].name, sheet->values[i]);
    return g_variant_builder_end(&values);
}

void gesso_film_settings_read(GessoFilmSettings *sheet, GVariant *values, GessoDiagnostics *problems)
{
    GVariantIter each;
    const char *name = NULL;
    const char *value = NULL;
    g_variant_iter_init(&each, values);
    while (g_variant_iter_next(&each, "{&s&s}", &name, &value))
        set(sheet, name, value, problems);
}

static void finalize(GObject *object)
{
    for (size_t i = 0; i < PROPERTY_COUNT; i++)
        g_free(GESSO_FILM_SETTINGS(object)->values[i]);
    G_OBJECT_CLASS(gesso_film_settings_parent_class)->finalize(object);
}

static void gesso_film_settings_class_init(GessoFilmSettingsClass *type)
{
    G_OBJECT_CLASS(type)->finalize = finalize;
}

static void gesso_film_settings_init(GessoFilmSettings *sheet)
{
    sheet->end = 1;
}

GessoFilmSettings *gesso_film_settings_new(GessoFilmKind kind)
{
    GessoFilmSettings *sheet = g_object_new(GESSO_TYPE_FILM_SETTINGS, NULL);
    sheet->kind = kind;
    return sheet;
}
