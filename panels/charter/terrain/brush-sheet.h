/* The settings of a tab's brush, as a sheet. They are no part of the level, so changing them is no edit. */
#pragma once

#include "panels/widgets/sheet.h"
#include "runtime/terrain/editing/brush.h"

typedef enum {
    GESSO_BRUSH_RADIUS,
    GESSO_BRUSH_STRENGTH,
    GESSO_BRUSH_FALLOFF,
    GESSO_BRUSH_HAS_HEIGHT,
    GESSO_BRUSH_HEIGHT,
    GESSO_BRUSH_BUMP_SIZE,
    GESSO_BRUSH_CARRIES,
    GESSO_BRUSH_LIMITS_SLOPE,
    GESSO_BRUSH_SLOPE_FROM,
    GESSO_BRUSH_SLOPE_TO,
    GESSO_BRUSH_LIMITS_HEIGHT,
    GESSO_BRUSH_HEIGHT_FROM,
    GESSO_BRUSH_HEIGHT_TO,
    GESSO_BRUSH_SETTING_COUNT,
} GessoBrushSetting;

extern const GessoProperty gesso_brush_settings[GESSO_BRUSH_SETTING_COUNT];

#define GESSO_TYPE_BRUSH_SHEET (gesso_brush_sheet_get_type())
G_DECLARE_FINAL_TYPE(GessoBrushSheet, gesso_brush_sheet, GESSO, BRUSH_SHEET, GObject)

float gesso_brush_sheet_get(GessoBrushSheet *sheet, GessoBrushSetting which);
void gesso_brush_sheet_set(GessoBrushSheet *sheet, GessoBrushSetting which, double value); /* Within its limits. */
bool gesso_brush_sheet_applies(GessoBrushSheet *sheet, GessoBrushSetting which, GessoBrushKind kind);

GessoBrush gesso_brush_sheet_make_brush(GessoBrushSheet *sheet, GessoBrushKind kind); /* With no paint. */

void gesso_brush_sheet_save(GessoBrushSheet *sheet, GVariantDict *view);
void gesso_brush_sheet_restore(GessoBrushSheet *sheet, GVariantDict *view);
