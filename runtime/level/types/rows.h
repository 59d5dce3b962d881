/* What the tables of types are written with. Private to runtime/level. */
#pragma once

#include "runtime/level/types.h"

#define GESSO_FURTHEST 1e5 /* Metres from the origin. A float is good to a centimetre there. */
#define GESSO_THINNEST 0.001

#define GESSO_SCHEMA_OF(name, label, properties, base, tip)                                                            \
    {                                                                                                                  \
        name, tip, properties, G_N_ELEMENTS(properties), label, base                                                   \
    }
#define GESSO_OPTIONS(...)                                                                                             \
    .type = GESSO_VALUE_KEYWORD, .widget = GESSO_WIDGET_CHOICE, .options = (const char *const[])                       \
    {                                                                                                                  \
        __VA_ARGS__, NULL                                                                                              \
    }
#define GESSO_FILE_OF(list) .type = GESSO_VALUE_PATH, .widget = GESSO_WIDGET_FILE, .suffixes = (list)
#define GESSO_LINK_TO(kind) .type = GESSO_VALUE_TEXT, .widget = GESSO_WIDGET_NAME, .refers_to = (kind)
#define GESSO_SWITCH .type = GESSO_VALUE_BOOL, .widget = GESSO_WIDGET_TOGGLE
#define GESSO_WORDS .type = GESSO_VALUE_TEXT, .widget = GESSO_WIDGET_TEXT
#define GESSO_LENGTH .limits = {GESSO_THINNEST, GESSO_FURTHEST}, .unit = "m"
#define GESSO_LINEAR_COLOUR .count = 3, .widget = GESSO_WIDGET_COLOUR, .linear = true, .limits = {0, 1e4}

extern const GessoSchema gesso_volume_schema; /* Placed, with a shape. */
extern const GessoSchema gesso_declared_type_schema, gesso_declared_property_schema, gesso_budget_schema;
extern const char *const gesso_actor_file_suffixes[];

extern const GessoEntityType gesso_type_box, gesso_type_ramp, gesso_type_sphere, gesso_type_model, gesso_type_actor,
    gesso_type_particles, gesso_type_light, gesso_type_sun;
extern const GessoEntityType gesso_type_lighting, gesso_type_post, gesso_type_text, gesso_type_water;
extern const GessoEntityType gesso_type_terrain, gesso_type_terrain_layer, gesso_type_ocean, gesso_type_sky;
extern const GessoEntityType gesso_type_marker, gesso_type_start, gesso_type_region, gesso_type_spawner,
    gesso_type_route;
extern const GessoEntityType gesso_type_cover, gesso_type_agent, gesso_type_nav_area, gesso_type_nav_blocker,
    gesso_type_nav_link, gesso_type_nav_bounds, gesso_type_expect_path, gesso_type_expect_no_path,
    gesso_type_expect_cover;
extern const GessoEntityType gesso_type_group, gesso_type_prefab, gesso_type_layer;
