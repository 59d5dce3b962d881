#include "materials/supply-names.h"

#include "resources/core/text.h"

#include <string.h>

typedef enum { SCALAR, VECTOR, PLACED_VECTOR, MATRIX, MATRICES, CUBE, PRIVATE } Form;

typedef struct {
    GessoSupplyKind kind;
    Form form;
    const char *name;
    const char *family; /* NULL: that of its light. */
} Entry;

static const Entry entries[] = {
    {GESSO_SUPPLY_WORLD, MATRIX, "World", "World"},
    {GESSO_SUPPLY_BONES, MATRICES, "Bones", "World"},
    {GESSO_SUPPLY_VIEW, MATRIX, "View", "View"},
    {GESSO_SUPPLY_WORLD_VIEW, MATRIX, "WorldView", "View"},
    {GESSO_SUPPLY_PROJECTION, MATRIX, "Projection", "Projection"},
    {GESSO_SUPPLY_VIEW_PROJECTION, MATRIX, "ViewProjection", "Projection"},
    {GESSO_SUPPLY_WORLD_VIEW_PROJECTION, MATRIX, "WorldViewProjection", "Projection"},
    {GESSO_SUPPLY_LIGHT_DIRECTION, PLACED_VECTOR, "LightDirection", NULL},
    {GESSO_SUPPLY_TO_LIGHT, PLACED_VECTOR, "ToLight", NULL},
    {GESSO_SUPPLY_LIGHT_POSITION, PLACED_VECTOR, "LightPosition", NULL},
    {GESSO_SUPPLY_LIGHT_COLOUR, VECTOR, "LightColour", NULL},
    {GESSO_SUPPLY_AMBIENT_COLOUR, VECTOR, "AmbientColour", "Environment"},
    {GESSO_SUPPLY_ENVIRONMENT, CUBE, "Environment", "Environment"},
    {GESSO_SUPPLY_CAMERA_POSITION, PLACED_VECTOR, "CameraPosition", "Camera"},
    {GESSO_SUPPLY_CAMERA_DIRECTION, PLACED_VECTOR, "CameraDirection", "Camera"},
    {GESSO_SUPPLY_CAMERA_UP, PLACED_VECTOR, "CameraUp", "Camera"},
    {GESSO_SUPPLY_CAMERA_RIGHT, PLACED_VECTOR, "CameraRight", "Camera"},
    {GESSO_SUPPLY_NEAR_PLANE, SCALAR, "NearPlane", "Camera"},
    {GESSO_SUPPLY_FAR_PLANE, SCALAR, "FarPlane", "Camera"},
    {GESSO_SUPPLY_TIME, SCALAR, "Time", "Clock"},
    {GESSO_SUPPLY_ELAPSED_TIME, SCALAR, "ElapsedTime", "Clock"},
    {GESSO_SUPPLY_FRAME_NUMBER, SCALAR, "FrameNumber", "Clock"},
    {GESSO_SUPPLY_RESET_PULSE, SCALAR, "ResetPulse", "Clock"},
    {GESSO_SUPPLY_VIEWPORT_SIZE, VECTOR, "ViewportSize", "Viewport"},
    {GESSO_SUPPLY_TEXEL_SIZE, VECTOR, "TexelSize", "Viewport"},
    {GESSO_SUPPLY_MOUSE_POSITION, VECTOR, "MousePosition", "Viewport"},
    {GESSO_SUPPLY_LEFT_MOUSE_DOWN, VECTOR, "LeftMouseDown", "Viewport"},
    {GESSO_SUPPLY_VIEWPORT_WIDTH, SCALAR, "ViewportWidth", "Viewport"},
    {GESSO_SUPPLY_VIEWPORT_HEIGHT, SCALAR, "ViewportHeight", "Viewport"},
    {GESSO_SUPPLY_TEXEL_WIDTH, SCALAR, "TexelWidth", "Viewport"},
    {GESSO_SUPPLY_TEXEL_HEIGHT, SCALAR, "TexelHeight", "Viewport"},
    {GESSO_SUPPLY_ASPECT_RATIO, SCALAR, "AspectRatio", "Viewport"},
    {GESSO_SUPPLY_BOUNDS_CENTRE, VECTOR, "BoundsCentre", "Subject"},
    {GESSO_SUPPLY_BOUNDS_MIN, VECTOR, "BoundsMin", "Subject"},
    {GESSO_SUPPLY_BOUNDS_MAX, VECTOR, "BoundsMax", "Subject"},
    {GESSO_SUPPLY_BOUNDS_SIZE, VECTOR, "BoundsSize", "Subject"},
    {GESSO_SUPPLY_BOUNDS_RADIUS, SCALAR, "BoundsRadius", "Subject"},
    {GESSO_SUPPLY_ENVIRONMENT_MIPS, PRIVATE, "EnvironmentMips", "Stock"},
    {GESSO_SUPPLY_ENVIRONMENT_IRRADIANCE, PRIVATE, "EnvironmentIrradiance", "Stock"},
    {GESSO_SUPPLY_PARTICLE_LIGHTS, PRIVATE, "ParticleLights", "Stock"},
    {GESSO_SUPPLY_PARTICLE_BATCH, PRIVATE, "ParticleBatch", "Stock"},
    {GESSO_SUPPLY_SHADE_PARTS, PRIVATE, "ShadeParts", "Stock"},
    {GESSO_SUPPLY_LEVEL, PRIVATE, "Level", "Stock"},
    {GESSO_SUPPLY_FRAME, PRIVATE, "Frame", "Stock"},
    {GESSO_SUPPLY_NOTHING, PRIVATE, GESSO_OWN_VALUE, "Material"},
};
G_STATIC_ASSERT(G_N_ELEMENTS(entries) == GESSO_SUPPLY_KIND_COUNT);

static const Entry *find_entry(GessoSupplyKind kind)
{
    const Entry *entry = entries;
    while (entry->kind != kind && entry->kind != GESSO_SUPPLY_NOTHING)
        entry++;
    return entry;
}

bool gesso_variable_holds_bone_rows(const GessoVariable *leaf)
{
    return leaf->rows == 1 && leaf->columns == 4 && leaf->member_count == 0 && strchr(leaf->type, '[') &&
           leaf->property.count % (4 * GESSO_BONE_ROWS) == 0;
}

bool gesso_supply_is_matrix(GessoSupplyKind kind)
{
    return kind >= GESSO_SUPPLY_WORLD && kind <= GESSO_SUPPLY_BONES;
}

bool gesso_supply_is_private(GessoSupplyKind kind)
{
    return kind != GESSO_SUPPLY_NOTHING && find_entry(kind)->form == PRIVATE;
}

char *gesso_supply_get_name(GessoSupply supply)
{
    static const char *const lights[] = {"Light", "FillLight", "BackLight", "DarkLight"};
    static const char *const spaces[] = {"", "InObject", "InView"};
    GString *name = g_string_new(supply.from_light ? "Light" : "");
    g_string_append(name, find_entry(supply.kind)->name);
    g_string_replace(name, "Light", lights[supply.light], 1);
    g_string_append(name, supply.to_texture ? "ToTexture" : "");
    g_string_append(name, supply.inverse ? "Inverse" : "");
    g_string_append(name, supply.transpose ? "Transpose" : "");
    g_string_append(name, spaces[supply.space]);
    return g_string_free(name, FALSE);
}

char *gesso_supply_get_label(GessoSupply supply)
{
    g_autofree char *name = gesso_supply_get_name(supply);
    GString *label = g_string_new(NULL);
    for (const char *at = name; *at; at++) {
        if (at > name && g_ascii_isupper(*at))
            g_string_append_c(label, ' ');
        g_string_append_c(label, at > name ? g_ascii_tolower(*at) : *at);
    }
    if (supply.space != GESSO_SPACE_WORLD)
        g_string_append(label, " space");
    return g_string_free(label, FALSE);
}

const char *gesso_supply_get_family(GessoSupply supply)
{
    static const char *const lights[] = {"Key Light", "Fill Light", "Back Light", NULL};
    const char *family = find_entry(supply.kind)->family;
    return family && !supply.from_light ? family : lights[supply.light];
}

static bool fits(const Entry *entry, const GessoVariable *leaf)
{
    if (leaf->kind != GESSO_VARIABLE_NUMBERS)
        return leaf->kind == GESSO_VARIABLE_TEXTURE && leaf->shape == GESSO_TEXTURE_CUBE && entry->form == CUBE;
    const bool is_array = leaf->property.count > leaf->rows * leaf->columns;
    if (leaf->rows > 1)
        return entry->form == MATRIX || (entry->form == MATRICES && is_array);
    if (entry->form == MATRICES)
        return gesso_variable_holds_bone_rows(leaf);
    if (leaf->member_count > 0 || leaf->columns > 4 || is_array)
        return false;
    return leaf->columns == 1 ? entry->form == SCALAR : entry->form == VECTOR || entry->form == PLACED_VECTOR;
}

static void add_matrices(GArray *list, GessoSupply supply)
{
    const bool projects = supply.kind == GESSO_SUPPLY_PROJECTION || supply.kind == GESSO_SUPPLY_VIEW_PROJECTION ||
                          supply.kind == GESSO_SUPPLY_WORLD_VIEW_PROJECTION;
    for (int variant = 0; variant < (projects ? 8 : 4); variant++) {
        supply.inverse = variant & 1;
        supply.transpose = variant & 2;
        supply.to_texture = variant & 4;
        g_array_append_val(list, supply);
    }
}

static void add_variants(GArray *list, const Entry *entry, GessoSupply supply)
{
    supply.kind = entry->kind;
    if (gesso_supply_is_matrix(entry->kind)) {
        add_matrices(list, supply);
        supply.space = GESSO_SPACE_VIEW;
        if (supply.from_light && supply.kind == GESSO_SUPPLY_VIEW_PROJECTION)
            add_matrices(list, supply);
        return;
    }
    const GessoSupplySpace last = entry->form == PLACED_VECTOR ? GESSO_SPACE_VIEW : GESSO_SPACE_WORLD;
    for (supply.space = GESSO_SPACE_WORLD; supply.space <= last; supply.space++)
        g_array_append_val(list, supply);
}

GArray *gesso_supply_list_fitting(const GessoVariable *leaf)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(GessoSupply));
    for (const Entry *entry = entries; entry->kind; entry++)
        if (entry->family && fits(entry, leaf))
            add_variants(list, entry, (GessoSupply){0});
    for (GessoLightRole light = GESSO_LIGHT_KEY; light <= GESSO_LIGHT_DARK; light++) {
        for (const Entry *entry = entries; entry->kind; entry++) {
            const bool from_light = entry->form == MATRIX && entry->kind != GESSO_SUPPLY_WORLD;
            if ((from_light || !entry->family) && fits(entry, leaf))
                add_variants(list, entry, (GessoSupply){.from_light = from_light, .light = light});
        }
    }
    return list;
}

static void refuse(const GessoVariable *leaf, const char *name, const char *const *names, GessoPlace place,
                   GessoDiagnostics *problems)
{
    const char *meant = gesso_text_find_similar(name, names);
    g_autofree char *advice = meant      ? g_strdup_printf("did you mean '%s'?", meant)
                              : names[1] ? g_strdup_printf("use '%s', or a supply such as '%s'", names[0], names[1])
                                         : g_strdup_printf("only '%s' fits it", names[0]);
    gesso_diagnostics_error(problems, place, "%s is a %s, which cannot be bound to '%.60s'; %s", leaf->property.name,
                            leaf->type, name, advice);
}

bool gesso_supply_parse(const GessoVariable *leaf, const char *name, GessoSupply *supply, GessoPlace place,
                        GessoDiagnostics *problems)
{
    g_autoptr(GArray) list = gesso_supply_list_fitting(leaf);
    g_array_prepend_vals(list, &(GessoSupply){0}, 1);
    g_auto(GStrv) names = g_new0(char *, list->len + 1);
    g_autoptr(GString) wanted = g_string_new(name);
    g_string_replace(wanted, "olor", "olour", 1);
    for (guint i = 0; i < list->len; i++) {
        names[i] = gesso_supply_get_name(g_array_index(list, GessoSupply, i));
        if (g_ascii_strcasecmp(names[i], wanted->str) == 0) {
            *supply = g_array_index(list, GessoSupply, i);
            return true;
        }
    }
    refuse(leaf, name, (const char *const *)names, place, problems);
    return false;
}
