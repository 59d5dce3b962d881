#include "panels/shader/source/language/snippets.h"

#include "panels/shader/source/language/entries.h"
#include "panels/shader/source/language/types.h"

#include <string.h>

typedef struct {
    const GPtrArray *outlines;
    const GessoOutline *outline;
    const char *indent;
    const char *place; /* In the outline's text. */
    bool spaced;       /* Blank lines set it apart. */
    GessoSnippet *snippet;
    GPtrArray *strings;
} Writer;

static const char *keep(Writer *writer, char *text)
{
    g_ptr_array_add(writer->strings, text);
    return text;
}

/* In `pattern`, "$" is the next argument, a tab is one level of indentation, and backquotes enclose a stop. */
static void put(Writer *writer, const char *pattern, ...)
{
    GString *text = writer->snippet->text;
    GessoSnippetStop stop = {-1, -1};
    va_list arguments;
    va_start(arguments, pattern);
    for (const char *next = pattern; *next; next++) {
        if (*next == '$') {
            g_string_append(text, va_arg(arguments, const char *));
        } else if (*next == '\t') {
            g_string_append(text, writer->indent);
        } else if (*next != '`') {
            g_string_append_c(text, *next);
        } else if (stop.start < 0) {
            stop.start = (int)g_utf8_strlen(text->str, -1);
        } else {
            stop.end = (int)g_utf8_strlen(text->str, -1);
            g_array_append_val(writer->snippet->stops, stop);
            stop.start = -1;
        }
    }
    va_end(arguments);
}

static bool is_taken(const Writer *writer, const char *name)
{
    for (guint i = 0; i < writer->outlines->len; i++) {
        const GArray *lexemes = ((GessoOutline *)writer->outlines->pdata[i])->lexemes;
        for (int j = 0; j < (int)lexemes->len; j++)
            if (gesso_lexeme_is(gesso_lexemes_get(lexemes, j), name))
                return true;
    }
    return false;
}

static const char *free_name(Writer *writer, const char *wanted)
{
    const char *name = wanted;
    for (int number = 2; is_taken(writer, name); number++)
        name = keep(writer, g_strdup_printf("%s%d", wanted, number));
    return name;
}

static const GessoStatement *get_statement(const Writer *writer, guint index)
{
    return &g_array_index(writer->outline->statements, GessoStatement, index);
}

/* Back to the start of the line, if nothing but spaces lies between. */
static const char *back_over_indentation(const Writer *writer, const char *place)
{
    const char *start = place;
    while (start > writer->outline->text && (start[-1] == ' ' || start[-1] == '\t'))
        start--;
    return start == writer->outline->text || start[-1] == '\n' ? start : place;
}

/* On to the next line, unless more code follows on this one: a comment there may hold the tags of what ends here. */
static const char *past_line(const Writer *writer, const char *place)
{
    const GArray *all = writer->outline->lexemes;
    int next = gesso_lexemes_find_before(all, place) + 1;
    for (; !gesso_lexemes_get(all, next)->first_on_line; next++) {
        if (gesso_lexemes_get(all, next)->kind != GESSO_LEXEME_COMMENT)
            return place;
        place = gesso_lexemes_get(all, next)->end;
    }
    place = strchrnul(place, '\n');
    return place + (*place == '\n');
}

/* Before the statement at `index` and its comments, or at the end of the file if there are no more. */
static void go_before(Writer *writer, guint index)
{
    const GArray *all = writer->outline->lexemes;
    writer->spaced = true;
    if (index >= writer->outline->statements->len) {
        writer->place = strchr(writer->outline->text, '\0');
        return;
    }
    const int first = gesso_lexemes_find_before(all, get_statement(writer, index)->start + 1);
    const int heading = gesso_lexemes_find_heading(all, first);
    writer->place = back_over_indentation(writer, gesso_lexemes_get(all, heading > 0 ? heading : first)->start);
}

typedef bool (*IsAlike)(const GessoSymbol *symbol);

/* Above all functions and techniques: after the last declaration there that `is_alike`, which may be NULL. */
static void go_to_declarations(Writer *writer, IsAlike is_alike)
{
    const GessoStatement *alike = NULL;
    guint index = 0;
    for (; index < writer->outline->statements->len && !get_statement(writer, index)->has_code; index++) {
        const GessoStatement *statement = get_statement(writer, index);
        if (is_alike && statement->symbol && is_alike(statement->symbol))
            alike = statement;
    }
    go_before(writer, index);
    if (alike) {
        writer->place = past_line(writer, alike->end);
        writer->spaced = false;
    }
}

static bool is_texture_or_sampler(const GessoSymbol *symbol)
{
    return symbol->kind == GESSO_SYMBOL_GLOBAL &&
           (g_str_has_prefix(symbol->type, "Texture") || g_str_has_prefix(symbol->type, "Sampler"));
}

static bool is_loose_number(const GessoSymbol *symbol)
{
    return symbol->kind == GESSO_SYMBOL_GLOBAL && !symbol->region->parent && !symbol->is_static &&
           gesso_types_count_components(symbol->type) > 0;
}

static const GessoRegion *find_material_buffer(const GessoOutline *outline)
{
    for (guint i = 0; i < outline->regions->len; i++) {
        const GessoRegion *region = outline->regions->pdata[i];
        if (region->kind == GESSO_REGION_CBUFFER && g_str_equal(region->name, "cbMaterial"))
            return region;
    }
    return NULL;
}

/* Once a cbMaterial exists, only its members are parameters; so one is begun only where an include has one. */
static void put_parameter(Writer *writer, const char *pattern, const char *name)
{
    const GessoRegion *buffer = find_material_buffer(writer->outline);
    bool included = false;
    for (guint i = 1; i < writer->outlines->len && !buffer; i++)
        included = included || find_material_buffer(writer->outlines->pdata[i]);
    if (buffer)
        writer->place =
            buffer->closed ? back_over_indentation(writer, buffer->close) : past_line(writer, buffer->open + 1);
    else
        go_to_declarations(writer, included ? NULL : is_loose_number);
    put(writer, included ? "cbuffer cbMaterial\n{\n\t" : buffer ? "\t" : "");
    put(writer, pattern, free_name(writer, name));
    put(writer, included ? "};\n" : "");
}

static void write_slider(Writer *writer)
{
    put_parameter(writer, "float `$` = `0.5`; // GUI_SLIDER MIN[`0`] MAX[`1`]\n", "Amount");
}

static void write_colour(Writer *writer)
{
    put_parameter(writer, "float4 `$` = float4(`1, 1, 1, 1`); // GUI_COLOUR\n", "Tint");
}

static void write_texture(Writer *writer)
{
    go_to_declarations(writer, is_texture_or_sampler);
    writer->spaced = true;
    put(writer, "Texture2D `$`; // GUI_TEXTURE ROLE[`colour`]\n", free_name(writer, "DetailMap"));
    put(writer, "SamplerState `$`\n{\n", free_name(writer, "DetailSampler"));
    put(writer, "\tFilter = MIN_MAG_MIP_LINEAR;\n\tAddressU = WRAP;\n\tAddressV = WRAP;\n};\n");
}

/* After the preprocessor lines that open the file, so that a switch can govern declarations too. */
static void go_to_switches(Writer *writer)
{
    guint index = 0;
    while (index < writer->outline->statements->len && get_statement(writer, index)->is_directive)
        index++;
    go_before(writer, index);
    const GessoStatement *last = index > 0 ? get_statement(writer, index - 1) : NULL;
    if (last && last->symbol) {
        writer->place = past_line(writer, last->end);
        writer->spaced = false;
    }
}

static void write_toggle(Writer *writer)
{
    go_to_switches(writer);
    put(writer, "#define `$` 1 // GUI_TOGGLE LABEL[`Use feature`]\n", free_name(writer, "USE_FEATURE"));
}

static void write_choice(Writer *writer)
{
    go_to_switches(writer);
    put(writer, "#define `$` 0 // GUI_CHOICE OPTIONS[`First|Second|Third`] LABEL[`Mode`]\n", free_name(writer, "MODE"));
}

static bool are_includes_above(const Writer *writer)
{
    const GArray *all = writer->outline->lexemes;
    for (int i = gesso_lexemes_find_before(all, writer->place) + 1; i < (int)all->len; i++)
        if (gesso_lexemes_get(all, i)->directive && gesso_lexeme_is(gesso_lexemes_get(all, i), "include"))
            return false;
    return true;
}

/* A uniform above the snippet that the runtime fills with `kind`, or NULL. */
static const GessoSymbol *find_supplied(const Writer *writer, GessoSupplyKind kind, int rows)
{
    const guint files = are_includes_above(writer) ? writer->outlines->len : 1;
    for (guint i = 0; i < files; i++) {
        const GPtrArray *symbols = ((GessoOutline *)writer->outlines->pdata[i])->symbols;
        for (guint j = 0; j < symbols->len; j++) {
            const GessoSymbol *symbol = symbols->pdata[j];
            const int columns = rows == 1 ? gesso_types_count_components(symbol->type) : 4;
            const bool fits = rows == 1 ? columns >= 3 : g_str_equal(symbol->type, "float4x4");
            if (symbol->kind != GESSO_SYMBOL_GLOBAL || !fits || symbol->is_array || symbol->is_static ||
                symbol->conditional || (i == 0 && symbol->place > writer->place))
                continue;
            const GessoSupply supply =
                gesso_supply_find(*symbol->semantic ? symbol->semantic : NULL, symbol->name, rows, columns);
            if (supply.kind == kind && !supply.inverse && !supply.transpose)
                return symbol;
        }
    }
    return NULL;
}

/* An expression for what the runtime supplies as `semantic`, a float3 or a matrix, declared here if need be. */
static const char *need_supplied(Writer *writer, GessoSupplyKind kind, const char *semantic, int rows)
{
    const GessoSymbol *found = find_supplied(writer, kind, rows);
    if (found)
        return keep(writer,
                    g_strconcat(found->name, gesso_types_count_components(found->type) == 4 ? ".xyz" : "", NULL));
    const char *name = free_name(writer, keep(writer, g_strconcat("g", semantic, NULL)));
    put(writer, "$ $ : $;\n", rows == 1 ? "float3" : "float4x4", name, semantic);
    return name;
}

static void put_gap(Writer *writer)
{
    if (writer->snippet->text->len > 0 && !g_str_has_suffix(writer->snippet->text->str, "\n\n"))
        put(writer, "\n");
}

static void write_lighting(Writer *writer)
{
    go_to_declarations(writer, NULL);
    const bool reversed = find_supplied(writer, GESSO_SUPPLY_LIGHT_DIRECTION, 1) != NULL;
    const char *light =
        need_supplied(writer, reversed ? GESSO_SUPPLY_LIGHT_DIRECTION : GESSO_SUPPLY_TO_LIGHT, "ToLight", 1);
    const char *colour = need_supplied(writer, GESSO_SUPPLY_LIGHT_COLOUR, "LightColour", 1);
    const char *ambient = need_supplied(writer, GESSO_SUPPLY_AMBIENT_COLOUR, "AmbientColour", 1);
    const char *camera = need_supplied(writer, GESSO_SUPPLY_CAMERA_POSITION, "CameraPosition", 1);
    put_gap(writer);
    put(writer, "// Blinn-Phong under the preview's light. The position and the normal are in world space.\n");
    put(writer, "float3 `$`(float3 albedo, float3 position, float3 normal, float shininess)\n{\n",
        free_name(writer, "ApplyLighting"));
    put(writer, "\tfloat3 n = normalize(normal);\n");
    put(writer, "\tfloat3 l = normalize($$);\n", reversed ? "-" : "", light);
    put(writer, "\tfloat3 h = normalize(l + normalize($ - position));\n", camera);
    put(writer, "\tfloat specular = `0.04` * (shininess + 8) / 8 * pow(saturate(dot(n, h)), shininess);\n");
    put(writer, "\treturn albedo * $ + (albedo + specular) * saturate(dot(n, l)) * $;\n}\n", ambient, colour);
}

static const char *put_vertex_shader(Writer *writer)
{
    const char *matrix = need_supplied(writer, GESSO_SUPPLY_WORLD_VIEW_PROJECTION, "WorldViewProjection", 4);
    const char *name = free_name(writer, "PlaceVertex");
    put_gap(writer);
    put(writer, "float4 $(float3 position : POSITION) : SV_Position\n{\n", name);
    put(writer, "\treturn mul(float4(position, 1), $);\n}\n\n", matrix);
    return keep(writer, g_strconcat(name, "()", NULL));
}

static const char *put_pixel_shader(Writer *writer)
{
    const char *name = free_name(writer, "ShadePixel");
    put(writer, "float4 $() : SV_Target\n{\n\treturn float4(0.8, 0.8, 0.8, 1);\n}\n\n", name);
    return keep(writer, g_strconcat(name, "()", NULL));
}

static void write_technique(Writer *writer)
{
    go_before(writer, writer->outline->statements->len);
    const char *vertex = keep(writer, gesso_entries_find_call(writer->outlines, GESSO_STAGE_VERTEX));
    const char *geometry = keep(writer, gesso_entries_find_call(writer->outlines, GESSO_STAGE_GEOMETRY));
    const char *pixel = keep(writer, gesso_entries_find_call(writer->outlines, GESSO_STAGE_PIXEL));
    vertex = vertex ? vertex : put_vertex_shader(writer);
    pixel = pixel ? pixel : put_pixel_shader(writer);
    const bool older = is_taken(writer, "technique10");
    const char *model = older ? "4_0" : "5_0";
    put(writer, "technique$ `$`\n{\n\tpass P0\n\t{\n", older ? "10" : "11", free_name(writer, "Main"));
    put(writer, "\t\tSetVertexShader(CompileShader(vs_$, `$`));\n", model, vertex);
    if (geometry)
        put(writer, "\t\tSetGeometryShader(CompileShader(gs_$, `$`));\n", model, geometry);
    put(writer, "\t\tSetPixelShader(CompileShader(ps_$, `$`));\n\t}\n}\n", model, pixel);
}

const GessoTerm gesso_snippet_kinds[] = {
    {"texture", "snippet", "Adds a texture slot and its sampler"},
    {"slider", "snippet", "Adds a number with a slider"},
    {"colour", "snippet", "Adds a colour with a picker"},
    {"toggle", "snippet", "Adds a #define with a switch"},
    {"choice", "snippet", "Adds a #define with a list of options"},
    {"lighting", "snippet", "Adds a Blinn-Phong function for the preview's light"},
    {"technique", "snippet", "Adds a technique that runs this file's shaders"},
    {0},
};

static void (*const writers[])(Writer *writer) = {
    write_texture, write_slider, write_colour, write_toggle, write_choice, write_lighting, write_technique,
};
G_STATIC_ASSERT(G_N_ELEMENTS(writers) + 1 == G_N_ELEMENTS(gesso_snippet_kinds));

/* Gives the snippet lines of its own. */
static void add_line_ends(Writer *writer)
{
    const char *text = writer->outline->text;
    const char *place = writer->place;
    int missing = 0;
    if (place > text && place[-1] != '\n')
        missing = 1 + writer->spaced;
    else if (writer->spaced && place > text + 1 && place[-2] != '\n')
        missing = 1;
    g_string_prepend_len(writer->snippet->text, "\n\n", missing);
    for (guint i = 0; i < writer->snippet->stops->len; i++) {
        GessoSnippetStop *stop = &g_array_index(writer->snippet->stops, GessoSnippetStop, i);
        stop->start += missing;
        stop->end += missing;
    }
    if (writer->spaced && *place && *place != '\n')
        put(writer, "\n");
}

GessoSnippet *gesso_snippet_new(const char *kind, const GPtrArray *outlines, const char *indent)
{
    size_t index = 0;
    while (index < G_N_ELEMENTS(writers) && !g_str_equal(gesso_snippet_kinds[index].word, kind))
        index++;
    if (index == G_N_ELEMENTS(writers))
        return NULL;

    GessoSnippet *snippet = g_new0(GessoSnippet, 1);
    snippet->text = g_string_new(NULL);
    snippet->stops = g_array_new(FALSE, FALSE, sizeof(GessoSnippetStop));
    g_autoptr(GPtrArray) strings = g_ptr_array_new_with_free_func(g_free);
    Writer writer = {outlines, outlines->pdata[0], indent, .snippet = snippet, .strings = strings};
    writers[index](&writer);
    add_line_ends(&writer);
    snippet->offset = (int)g_utf8_pointer_to_offset(writer.outline->text, writer.place);
    return snippet;
}

void gesso_snippet_free(GessoSnippet *snippet)
{
    g_string_free(snippet->text, TRUE);
    g_array_unref(snippet->stops);
    g_free(snippet);
}
