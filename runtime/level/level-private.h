/* What the loader fills in. Private to runtime/level. */
#pragma once

#include "runtime/level/ground-source.h"
#include "runtime/level/key-table.h"
#include "runtime/level/opening-view.h"
#include "runtime/level/post.h"
#include "runtime/terrain/terrain.h"

typedef struct GessoGround GessoGround;

typedef struct {
    GessoEntity entity;      /* First, so that one is the other. */
    GessoEntityTypes *types; /* Keeps its type alive. */
    uint64_t signature;      /* Of all that it was made from. */
    char *name_key, *id_key; /* From gesso_level_make_key, for an entity in a prefab that has a name, or an id. */
    char *target;            /* What an override in its instance calls it, by ids. */
    char *name_in_instance;  /* The same by names; or NULL. */
    GessoTableKey by_id, by_written_id, by_name; /* What a level's tables know it by. */
    uint16_t *links;                             /* The indices of the references that it states. */
    uint16_t link_count;
    bool hidden, locked;
    GessoFindings *findings; /* NULL for none. */
    GessoPostLook *look;     /* Of a post effect. */
    GessoGround *ground;     /* Of a terrain. */
} GessoFullEntity;

#define gesso_entity_get_full(entity) ((const GessoFullEntity *)(entity))

/* A value that stands in for a node's own. */
typedef struct {
    const char *target, *property, *value;
    const char *file; /* That states it. */
    bool *is_used;
    const char *label; /* Of its target; or NULL. */
} GessoOverride;

/* How a loader comes by tiles and height maps. */
typedef struct {
    GessoGroundSource source;
    bool is_sealed;
    unsigned age; /* How often it has been told to forget files. */
} GessoGroundFiles;

typedef struct {
    const GessoNode *node;
    const char *file;
    GessoEntityTypes *types;
    const GessoEntityType *type;
    GessoNodeId id, id_in_file;
    const GessoEntity *parent, *scope; /* Either may be NULL. */
    const GArray *overrides;           /* GessoOverride; the last one wins. May be NULL. */
    GessoGroundFiles files;
    const GessoEntity *earlier; /* What it was in the last level; or NULL. */
} GessoEntityOrigin;

uint64_t gesso_entity_origin_sign(const GessoEntityOrigin *origin);
GessoFullEntity *gesso_entity_read(const GessoEntityOrigin *origin);

uint64_t gesso_post_sign_values(uint64_t hash, const GessoNode *node);
GessoPostLook *gesso_post_look_new(const GessoEntity *post, const GessoEntityOrigin *origin,
                                   GessoDiagnostics *problems);
void gesso_post_look_free(GessoPostLook *look);

typedef struct {
    GessoEntity *entity;
    int parent;        /* An index, or -1. */
    int line;          /* In the level's own file. */
    int next_namesake; /* Among those of its scope; or -1. */
    int next_full_namesake;
    bool hidden, locked;
} GessoLevelRow;

struct GessoLevel {
    char *path;
    GessoEntityTypes *types;
    GArray *rows; /* GessoLevelRow */
    GPtrArray *kinds[GESSO_ENTITY_CUSTOM + 1];
    GessoKeyTable by_id, by_written_id, by_name, by_full_name;
    GessoEntity *default_agent;
    GessoFindings *findings;
    GPtrArray *sources;
    GessoOpeningView opening_view;
};

#define gesso_level_get_row(level, index) (&g_array_index((level)->rows, GessoLevelRow, index))

GessoLevel *gesso_level_begin(const char *path, GessoEntityTypes *types, size_t expected_count);
void gesso_level_append(GessoLevel *level, GessoEntity *entity, int parent, int line); /* Takes the reference. */
void gesso_level_finish(GessoLevel *level);
void gesso_level_check_links(GessoLevel *level);
void gesso_level_check_post(GessoLevel *level);

size_t gesso_level_find_end(const GessoLevel *level, size_t index); /* Just past all that the entity holds. */

/* An agent, a sun or a layer. A prefab's own are there only for when it is opened alone. */
bool gesso_kind_is_of_whole_level(GessoEntityKind kind);

void gesso_ground_read(GessoFullEntity *terrain, const GessoEntityOrigin *origin, GessoDiagnostics *problems);
GessoTerrain *gesso_ground_make_unsculpted(const GessoEntity *terrain); /* On the grid that it would then have. */
void gesso_ground_free(GessoGround *ground);
bool gesso_ground_is_current(const GessoEntity *entity, const GessoEntityOrigin *origin); /* True for other kinds. */

char *gesso_level_make_key(GessoNodeId scope, const char *reference);

/* Of the type that `refers_to` names, which may be NULL. `is_ambiguous` may be NULL too. */
const GessoEntity *gesso_level_resolve_as(const GessoLevel *level, const GessoEntity *asker, const char *reference,
                                          const char *refers_to, bool *is_ambiguous);

/* False, with an error, if `root` is not of that type or has a newer version. */
bool gesso_node_check_root(const GessoNode *root, const char *type, int version, const char *path,
                           GessoDiagnostics *problems);
