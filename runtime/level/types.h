/* The types of entity that a level can hold: Gesso's own, and those that a game declares in project.xml. */
#pragma once

#include "resources/core/files.h"
#include "resources/core/node.h"

#define GESSO_LEVEL_VERSION 1
#define GESSO_LEVEL_SUFFIX ".level.xml"
#define GESSO_PROJECT_FILE "project.xml"
#define GESSO_PROJECT_VERSION 1

typedef enum {
    GESSO_ENTITY_BOX,
    GESSO_ENTITY_RAMP, /* Rises towards +Z. */
    GESSO_ENTITY_SPHERE,
    GESSO_ENTITY_MODEL,
    GESSO_ENTITY_ACTOR,
    GESSO_ENTITY_PARTICLES,
    GESSO_ENTITY_LIGHT,
    GESSO_ENTITY_SUN,
    GESSO_ENTITY_MARKER,
    GESSO_ENTITY_START,
    GESSO_ENTITY_REGION,
    GESSO_ENTITY_SPAWNER,
    GESSO_ENTITY_ROUTE,
    GESSO_ENTITY_COVER,
    GESSO_ENTITY_AGENT,
    GESSO_ENTITY_NAV_AREA,
    GESSO_ENTITY_NAV_BLOCKER,
    GESSO_ENTITY_NAV_LINK,
    GESSO_ENTITY_NAV_BOUNDS,
    GESSO_ENTITY_EXPECT_PATH,
    GESSO_ENTITY_EXPECT_NO_PATH,
    GESSO_ENTITY_EXPECT_COVER,
    GESSO_ENTITY_GROUP,
    GESSO_ENTITY_PREFAB,
    GESSO_ENTITY_LAYER,
    /* From here on, a type gives way to one of the same name that a project declares, which may be the older. */
    GESSO_ENTITY_LIGHTING,
    GESSO_ENTITY_POST,
    GESSO_ENTITY_TEXT,
    GESSO_ENTITY_WATER,
    GESSO_ENTITY_TERRAIN,
    GESSO_ENTITY_TERRAIN_LAYER, /* Held by a terrain. */
    GESSO_ENTITY_OCEAN,
    GESSO_ENTITY_SKY,
    GESSO_ENTITY_CUSTOM, /* Any that the project declares. */
} GessoEntityKind;

/* A property of the widget GESSO_WIDGET_NAME is a reference. Its `refers_to` is a type's name, or "place" for any
 * entity that has one. A property of text whose name is "corners" or "points" is a list of points. */
typedef struct {
    GessoSchema schema;
    GessoEntityKind kind;
    const char *family; /* Its heading in the palette: "Block-out". */
    const char *icon;   /* Between "gesso-" and "-symbolic". */
    float colour[3];    /* sRGB; of its icon and outlines. */
    const char *model;  /* What a project's type is drawn as: an absolute path, or NULL. */
} GessoEntityType;

/* What types share, each the base of the next: a name; a layer, position and rotation; a scale. */
extern const GessoSchema gesso_named_schema, gesso_placed_schema, gesso_scaled_schema;
extern const GessoSchema gesso_level_schema, gesso_override_schema; /* Nodes that are no entities. */

bool gesso_entity_type_is_placed(const GessoEntityType *type);
bool gesso_entity_type_is_scaled(const GessoEntityType *type);
const GessoEntityType *gesso_entity_type_of_kind(GessoEntityKind kind); /* NULL for GESSO_ENTITY_CUSTOM. */

/* A base's properties come before those of the schema itself. */
size_t gesso_schema_count_all(const GessoSchema *schema);
const GessoProperty *gesso_schema_get_nth(const GessoSchema *schema, size_t index);

/* A set of types. It does not change, so any thread may read it. */
typedef struct GessoEntityTypes GessoEntityTypes;

/* Gesso's own, and those of `project`, which is the content of the file `path`, or NULL. A faulty declaration is
 * reported and left out. */
GessoEntityTypes *gesso_entity_types_new(const GessoNode *project, const char *path, GessoDiagnostics *problems);
GessoEntityTypes *gesso_entity_types_ref(GessoEntityTypes *types);
void gesso_entity_types_unref(GessoEntityTypes *types);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoEntityTypes, gesso_entity_types_unref)

const GessoEntityType *const *gesso_entity_types_list(const GessoEntityTypes *types);    /* Ends with NULL. */
const GessoSchema *const *gesso_entity_types_get_schemas(const GessoEntityTypes *types); /* Of every node; likewise. */
const GessoEntityType *gesso_entity_types_find(const GessoEntityTypes *types, const char *name);

const GessoSchema *const *gesso_level_get_stock_schemas(void); /* Those of a level with no project. Static. */
const GessoSchema *const *gesso_project_get_schemas(void);     /* Of project.xml. Static. */

/* The nearest project.xml in the folder of `path` or above it; or NULL. */
char *gesso_project_find(const GessoOverlay *overlay, const char *path);
