/* Every kind of node in a particle system, as the tools see it. */
#pragma once

#include "resources/core/schema.h"

#define GESSO_PARTICLES_VERSION 1
#define GESSO_PARTICLES_SUFFIX ".particles.xml"

typedef enum {
    GESSO_FAMILY_SPAWN, /* With lifetime and LODs. */
    GESSO_FAMILY_LOCATION,
    GESSO_FAMILY_VELOCITY,
    GESSO_FAMILY_FORCE,
    GESSO_FAMILY_SIZE,
    GESSO_FAMILY_ROTATION,
    GESSO_FAMILY_COLOUR,
    GESSO_FAMILY_COLLISION, /* With killing. */
    GESSO_FAMILY_EVENT,
    GESSO_FAMILY_DRAW,
    GESSO_FAMILY_COUNT,
} GessoFamily;

typedef enum {
    GESSO_GUIDE_NONE,
    GESSO_GUIDE_POINT,    /* centre; a range shows as a box */
    GESSO_GUIDE_BOX,      /* centre, size */
    GESSO_GUIDE_SPHERE,   /* centre, radius */
    GESSO_GUIDE_CYLINDER, /* centre (its middle), axis, radius, height */
    GESSO_GUIDE_CONE,     /* centre (its tip), axis, radius, height */
    GESSO_GUIDE_RING,     /* centre, axis, radius */
    GESSO_GUIDE_LINE,     /* centre, end; a missing centre is the origin */
    GESSO_GUIDE_PLANE,    /* height along axis; a missing axis is Y */
    GESSO_GUIDE_SPRAY,    /* axis, angle */
} GessoGuideKind;

/* What the preview shows of a module and lets the user drag. Each name is one of its properties, or NULL. */
typedef struct {
    GessoGuideKind kind;
    bool in_world; /* And not relative to the system. */
    const char *centre, *end, *axis, *size, *radius, *height, *angle;
} GessoGuide;

typedef struct {
    GessoSchema schema; /* Its base is gesso_module_base_schema. Its first property is the one that says most. */
    GessoFamily family;
    const char *keywords; /* Other words that a search should find it by: "gravity wind". May be NULL. */
    GessoGuide guide;
} GessoModuleInfo;

extern const GessoSchema gesso_particles_schema, gesso_parameter_schema, gesso_emitter_schema;
extern const GessoSchema gesso_module_base_schema; /* `enabled` */

/* Both are static, end with NULL, and list modules in the order of the menu. Any thread. */
const GessoModuleInfo *const *gesso_modules_get_all(void);
const GessoSchema *const *gesso_particle_schemas_get(void); /* The three above, then every module's. */

const GessoModuleInfo *gesso_modules_find(const char *type); /* NULL if there is none. */
const char *gesso_family_get_name(GessoFamily family);       /* "spawn", "location" */
const char *gesso_family_get_label(GessoFamily family);
