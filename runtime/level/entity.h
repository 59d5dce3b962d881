/* One thing in a level, with its values read and its place in the world worked out. It does not change, and levels
 * that one loader makes share those that an edit left alone: the same pointer means the same entity.
 *
 * An entity faces along its own +Z. `rotation` is in degrees, applied about Z, then X, then Y. */
#pragma once

#include "resources/core/node-id.h"
#include "runtime/level/types.h"

#include <cglm/struct/vec3.h>

#define GESSO_MOST_POINTS 256 /* Of a polygon or a route. */
#define GESSO_TAG_SEPARATORS " \t\n,"

typedef struct {
    double numbers[4]; /* A keyword's first is its index among the options. */
    char *text;        /* Of what is not numeric, else NULL. A path is absolute. "" for none. */
    bool is_given;     /* The file states it. */
} GessoEntityValue;

typedef struct {
    const GessoEntityType *type;
    GessoEntityKind kind;
    GessoNodeId id;
    GessoNodeId parent;   /* Its group or prefab; empty at the top. */
    GessoNodeId scope;    /* The prefab whose file holds it; empty for one of the level's own. */
    GessoNodeId instance; /* The outermost such prefab, which is a node of the level. */
    char *name;           /* "" for none. In a prefab, "Tower/Torch". */
    char *written_id;     /* Its `id` attribute, or NULL. */
    float world[16];      /* For row vectors. With `scale`, and without `size` or `radius`. */
    vec3s position;       /* In the world. */
    vec3s *points;        /* Its `corners` (with y = 0) or `points`, before `world`. */
    uint32_t point_count;
    GessoEntityValue *values; /* In the order of gesso_schema_get_nth. A faulty one is its default. */
} GessoEntity;

GessoEntity *gesso_entity_ref(const GessoEntity *entity);
void gesso_entity_unref(GessoEntity *entity);

/* By the property's name. One that the type lacks reads as zeros, or as "". */
const GessoEntityValue *gesso_entity_get_value(const GessoEntity *entity, const char *property);
float gesso_entity_get_number(const GessoEntity *entity, const char *property);
bool gesso_entity_get_flag(const GessoEntity *entity, const char *property);
vec3s gesso_entity_get_vector(const GessoEntity *entity, const char *property);
const char *gesso_entity_get_text(const GessoEntity *entity, const char *property);
bool gesso_entity_has_keyword(const GessoEntity *entity, const char *property, const char *keyword);
bool gesso_entity_has_tag(const GessoEntity *entity, const char *tag);

vec3s gesso_entity_to_world(const GessoEntity *entity, vec3s point);
vec3s gesso_entity_get_facing(const GessoEntity *entity); /* A unit vector in the world. */

char *gesso_entity_describe(const GessoEntity *entity); /* Spawner "Wave"; with no name, Box at 1, 0, 2.5 */

/* Reads "x y z; x y z", or "x z; x z" where `width` is 2, into an array of vec3s. NULL if it is anything else. */
GArray *gesso_points_parse(const char *text, int width);
char *gesso_points_format(const vec3s *points, size_t count, int width); /* To a tenth of a millimetre. */
int gesso_property_get_point_width(const GessoProperty *property);       /* 0 if it is no list of points. */

/* False, with an error, if the property is a list of points and `text` will not do for it. */
bool gesso_points_check(const GessoProperty *property, const char *text, GessoPlace place, GessoDiagnostics *problems);

/* A position, rotation and scale as a file holds them. */
typedef struct {
    vec3s position, rotation, scale;
} GessoPlacing;

void gesso_placing_compose(const GessoPlacing *placing, float matrix[16]);
GessoPlacing gesso_placing_split(const float matrix[16]); /* Shear is lost. A mirror becomes a negative X scale. */
