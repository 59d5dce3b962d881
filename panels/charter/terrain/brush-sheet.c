#include "panels/charter/terrain/brush-sheet.h"

#define SWITCH .type = GESSO_VALUE_BOOL, .widget = GESSO_WIDGET_TOGGLE
#define SHARE .limits = {0, 1}, .slider = {0, 1}, .widget = GESSO_WIDGET_SLIDER
#define SLOPE .limits = {0, 90}, .slider = {0, 90}, .widget = GESSO_WIDGET_SLIDER, .unit = "°"
#define HEIGHT .limits = {-1e5, 1e5}, .unit = "m"

const GessoProperty gesso_brush_settings[GESSO_BRUSH_SETTING_COUNT] = {
    {"radius", .initial = "30", .limits = {0.01, 1e5}, .slider = {1, 250}, .widget = GESSO_WIDGET_SLIDER, .unit = "m",
     .label = "Radius", .tip = "[ and ] change it. A brush reaches from 1 to 256 of the terrain's samples"},
    {"strength", .initial = "0.35", SHARE, .label = "Strength", .tip = "How quickly it works. { and } change it"},
    {"falloff", .initial = "0.75", SHARE, .label = "Falloff",
     .tip = "The share of the radius over which it fades: 0 is a hard edge"},
    {"has-height", SWITCH, .initial = "false", .label = "Fixed height",
     .tip = "If not, each stroke flattens to the height at which it begins"},
    {"height", .initial = "0", HEIGHT, .label = "Height", .tip = "Ctrl+click the ground to take its height"},
    {"bump-size", .initial = "16", .limits = {0.01, 1e4}, .slider = {1, 100}, .widget = GESSO_WIDGET_SLIDER,
     .unit = "m", .label = "Bump size", .tip = "From a bump to the hollow beside it"},
    {"carries", SWITCH, .initial = "true", .label = "Carry entities",
     .tip = "What stands on the ground rises and sinks with it, unless it is locked"},
    {"limits-slope", SWITCH, .initial = "false", .label = "Limit by slope",
     .tip = "It works only where the ground is as steep as this"},
    {"slope-from", .initial = "0", SLOPE, .label = "Slope from"},
    {"slope-to", .initial = "30", SLOPE, .label = "Slope to"},
    {"limits-height", SWITCH, .initial = "false", .label = "Limit by height",
     .tip = "It works only where the ground is as high as this"},
    {"height-from", .initial = "0", HEIGHT, .label = "Height from"},
    {"height-to", .initial = "50", HEIGHT, .label = "Height to"},
};

static const GessoSchema schema = {"brush", .properties = gesso_brush_settings,
                                   .property_count = GESSO_BRUSH_SETTING_COUNT};

struct _GessoBrushSheet {
    GObject parent;
    double values[GESSO_BRUSH_SETTING_COUNT];
};

static void implement_sheet(GessoSheetInterface *sheet);

G_DEFINE_FINAL_TYPE_WITH_CODE(GessoBrushSheet, gesso_brush_sheet, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GESSO_TYPE_SHEET, implement_sheet))

float gesso_brush_sheet_get(GessoBrushSheet *sheet, GessoBrushSetting which)
{
    return (float)sheet->values[which];
}

void gesso_brush_sheet_set(GessoBrushSheet *sheet, GessoBrushSetting which, double value)
{
    const GessoRange limits = gesso_brush_settings[which].limits;
    if (!isfinite(value))
        return;
    sheet->values[which] = gesso_range_is_set(limits) ? CLAMP(value, limits.min, limits.max) : value != 0;
    g_signal_emit_by_name(sheet, "values-changed");
}

bool gesso_brush_sheet_applies(GessoBrushSheet *sheet, GessoBrushSetting which, GessoBrushKind kind)
{
    if (which == GESSO_BRUSH_HAS_HEIGHT || which == GESSO_BRUSH_HEIGHT)
        return kind == GESSO_BRUSH_FLATTEN;
    if (which == GESSO_BRUSH_BUMP_SIZE)
        return kind == GESSO_BRUSH_NOISE;
    if (which == GESSO_BRUSH_CARRIES)
        return !gesso_brush_paints(kind);
    if (which == GESSO_BRUSH_SLOPE_FROM || which == GESSO_BRUSH_SLOPE_TO)
        return gesso_brush_paints(kind) && sheet->values[GESSO_BRUSH_LIMITS_SLOPE] != 0;
    if (which == GESSO_BRUSH_HEIGHT_FROM || which == GESSO_BRUSH_HEIGHT_TO)
        return gesso_brush_paints(kind) && sheet->values[GESSO_BRUSH_LIMITS_HEIGHT] != 0;
    return which <= GESSO_BRUSH_FALLOFF || gesso_brush_paints(kind);
}

GessoBrush gesso_brush_sheet_make_brush(GessoBrushSheet *sheet, GessoBrushKind kind)
{
    const double *values = sheet->values;
    return (GessoBrush){
        .kind = kind,
        .radius = (float)values[GESSO_BRUSH_RADIUS],
        .strength = (float)values[GESSO_BRUSH_STRENGTH],
        .falloff = (float)values[GESSO_BRUSH_FALLOFF],
        .has_height = values[GESSO_BRUSH_HAS_HEIGHT] != 0,
        .height = (float)values[GESSO_BRUSH_HEIGHT],
        .bump_size = (float)values[GESSO_BRUSH_BUMP_SIZE],
        .limits_slope = values[GESSO_BRUSH_LIMITS_SLOPE] != 0,
        .limits_height = values[GESSO_BRUSH_LIMITS_HEIGHT] != 0,
        .slopes = {(float)values[GESSO_BRUSH_SLOPE_FROM], (float)values[GESSO_BRUSH_SLOPE_TO]},
        .heights = {(float)values[GESSO_BRUSH_HEIGHT_FROM], (float)values[GESSO_BRUSH_HEIGHT_TO]},
    };
}

void gesso_brush_sheet_save(GessoBrushSheet *sheet, GVariantDict *view)
{
    for (int i = 0; i < GESSO_BRUSH_SETTING_COUNT; i++) {
        g_autofree char *key = g_strconcat("brush-", gesso_brush_settings[i].name, NULL);
        g_variant_dict_insert(view, key, "d", sheet->values[i]);
    }
}

void gesso_brush_sheet_restore(GessoBrushSheet *sheet, GVariantDict *view)
{
    for (int i = 0; i < GESSO_BRUSH_SETTING_COUNT; i++) {
        g_autofree char *key = g_strconcat("brush-", gesso_brush_settings[i].name, NULL);
        double value = 0;
        if (g_variant_dict_lookup(view, key, "d", &value))
            gesso_brush_sheet_set(sheet, i, value);
    }
}

/* As a sheet */

static GessoBrushSetting find_setting(const char *name)
{
    return (GessoBrushSetting)(gesso_schema_find(&schema, name) - gesso_brush_settings);
}

static double get_initial(GessoBrushSetting which)
{
    double value = 0;
    gesso_property_parse(&gesso_brush_settings[which], gesso_brush_settings[which].initial, &value, (GessoPlace){0},
                         NULL);
    return value;
}

static const GessoSchema *get_schema(GessoSheet *sheet)
{
    return &schema;
}

static char *format_value(GessoSheet *sheet, const char *name)
{
    const GessoBrushSetting which = find_setting(name);
    return gesso_property_format(&gesso_brush_settings[which], &GESSO_BRUSH_SHEET(sheet)->values[which]);
}

static guint get_flags(GessoSheet *sheet, const char *name)
{
    const double *values = GESSO_BRUSH_SHEET(sheet)->values;
    const GessoBrushSetting which = find_setting(name);
    const bool is_unused = which == GESSO_BRUSH_HEIGHT && values[GESSO_BRUSH_HAS_HEIGHT] == 0;
    return (values[which] != get_initial(which) ? GESSO_SHEET_CHANGED : 0) | (is_unused ? GESSO_SHEET_UNUSED : 0);
}

/* Whoever gives a height wants it used. */
static void set_value(GessoSheet *base, const char *name, const char *text)
{
    GessoBrushSheet *sheet = GESSO_BRUSH_SHEET(base);
    const GessoBrushSetting which = find_setting(name);
    double value = get_initial(which);
    if (text && !gesso_property_parse(&gesso_brush_settings[which], text, &value, (GessoPlace){0}, NULL))
        return;
    if (text && which == GESSO_BRUSH_HEIGHT)
        sheet->values[GESSO_BRUSH_HAS_HEIGHT] = true;
    gesso_brush_sheet_set(sheet, which, value);
}

static void begin(GessoSheet *sheet, const char *label)
{
}

/* A field whose drag is cancelled has put its value back already. */
static void end(GessoSheet *sheet, bool keep)
{
}

static void implement_sheet(GessoSheetInterface *sheet)
{
    sheet->get_schema = get_schema;
    sheet->format_value = format_value;
    sheet->get_flags = get_flags;
    sheet->set_value = set_value;
    sheet->begin = begin;
    sheet->end = end;
}

static void gesso_brush_sheet_class_init(GessoBrushSheetClass *class)
{
}

static void gesso_brush_sheet_init(GessoBrushSheet *sheet)
{
    for (int i = 0; i < GESSO_BRUSH_SETTING_COUNT; i++)
        sheet->values[i] = get_initial(i);
}
