#include "runtime/particles/modules/shared-properties.h"
#include "runtime/particles/ribbons.h"
#include "runtime/particles/strips.h"

enum { TILE, SMOOTHING, ATTACHED };

static const GessoProperty properties[] = {
    [TILE] = GESSO_TILE_PROPERTY,
    [SMOOTHING] = {"smoothing", GESSO_VALUE_UINT, .initial = "6", .limits = {0, 16}, .slider = {0, 16},
                   .label = "Smoothing",
                   .tip = "The most points added between two particles to round a bend. At 0 it has corners"},
    [ATTACHED] = GESSO_SWITCH_PROPERTY("attached", "Attached", "true",
                                       "It reaches right up to the system, or to the particle that it trails"),
};

static void start(GessoSpan *span)
{
    const GessoValues offset = gesso_span_get_state(span);
    for (int i = 0; i < span->groups; i++)
        gesso_put3(offset, i, gesso_get3(span->position, i));
}

static void line_up(const GessoLineUp *line)
{
    const float tile = gesso_module_get_number(line->module, TILE);
    if (tile > 0)
        gesso_ribbons_mark(line, tile);
}

static void write_ribbons(GessoDrawing *drawing)
{
    gesso_ribbons_write(drawing,
                        (GessoRibbonStyle){.tile = gesso_module_get_number(drawing->module, TILE),
                                           .smoothing = (int)gesso_module_get_number(drawing->module, SMOOTHING),
                                           .attached = gesso_module_get_number(drawing->module, ATTACHED) != 0});
}

GESSO_MODULE(ribbon) = {
    .info = {GESSO_MODULE_SCHEMA(
                 "ribbon", "Ribbon",
                 "Joins particles into a trail in order of birth; with Emitter's Particles, one behind each",
                 properties),
             GESSO_FAMILY_DRAW, "trail strip streamer tracer swoosh line"},
    .state_count = GESSO_RIBBON_STATE_COUNT,
    .needs_source = true,
    .draws = true,
    .describe = gesso_strip_describe,
    .start = start,
    .line_up = line_up,
    .write = write_ribbons,
};
