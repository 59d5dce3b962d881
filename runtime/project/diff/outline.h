/* One version of a tree, made ready to compare: values in their plain form, with those that are defaults told apart.
 * Private to this folder. */
#pragma once

#include "materials/material.h"
#include "resources/core/node-id.h"
#include "runtime/project/diff/changes.h"

/* Begins a value that only stands for content, and so is never shown. */
#define GESSO_DIGEST_MARK "\x01"

typedef enum {
    GESSO_TREE_PLAIN,
    GESSO_TREE_PARTICLES, /* What an emitter holds is told as the emitter's. */
    GESSO_TREE_LEVEL,     /* An entity is the same one in whichever group it is. */
    GESSO_TREE_MATERIAL,  /* Settings count as values of what holds them. */
    GESSO_TREE_ACTOR,     /* Likewise. */
} GessoTreeStyle;

typedef struct {
    const GessoNode *root;
    const char *path;                  /* From which its references resolve. */
    const GessoSchema *const *schemas; /* May be NULL. */
    GessoTreeStyle style;
} GessoTreeVersion;

typedef struct {
    const char *name, *text;
    const GessoProperty *property; /* NULL where no schema knows it. */
    uint64_t hash;                 /* 0 for a default. */
    bool is_setting;               /* Of a material. */
} GessoDiffValue;

typedef struct GessoDiffTree GessoDiffTree;
typedef struct GessoDiffItem GessoDiffItem;

struct GessoDiffItem {
    GessoDiffTree *outline;
    const GessoNode *node;
    const GessoSchema *schema; /* May be NULL. */
    const char *name;          /* Likewise. */
    const char *notes;         /* Its comments and loose text, one to a line. */
    GessoNodeId id;
    bool has_id, is_module;
    GessoDiffItem *parent, *partner; /* Its partner is the same thing in the other version. */
    GPtrArray *children;
    guint place;          /* Among its parent's children. */
    guint rank;           /* From 1, among those of its type; 0 if it is the only one. */
    GArray *values;       /* GessoDiffValue */
    GHashTable *settings; /* Their names, to their places among `values`, from 1; or NULL. */
    uint64_t own_hash;    /* Of its type, with the sum of its values' added. */
    uint64_t whole_hash;  /* Also of all that it holds; never of its own name. */
    GessoMaterial *base;  /* What its settings override; NULL if that is unknown. */
    GessoDiffItem *alike; /* For pairing. */
};

struct GessoDiffTree {
    GessoTreeVersion version;
    GPtrArray *items;     /* A parent comes before what it holds. */
    GHashTable *by_id;    /* Of those that have one written. */
    GHashTable *by_name;  /* "NAME", and "TYPE/NAME": the first such item. */
    GHashTable *repeated; /* The names that several have. */
    GHashTable *paths;    /* Stored paths, to their plain form. */
    GHashTable *defaults; /* Properties, to their plain default. */
    GStringChunk *strings;
};

GessoDiffTree *gesso_diff_tree_new(const GessoTreeVersion *version);
void gesso_diff_tree_free(GessoDiffTree *outline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoDiffTree, gesso_diff_tree_free)

const char *gesso_diff_tree_keep(GessoDiffTree *outline, char *text); /* Takes `text`. */
const char *gesso_diff_tree_make_plain(GessoDiffTree *outline, const GessoProperty *property, const char *text);
uint64_t gesso_diff_hash(uint64_t seed, const char *text);

/* `value`'s text is plain. It replaces one of the same name. */
void gesso_diff_item_set(GessoDiffItem *item, GessoDiffValue value);
const GessoDiffValue *gesso_diff_item_find(const GessoDiffItem *item, const GessoDiffValue *like);
const char *gesso_diff_item_get_default(const GessoDiffItem *item, const GessoDiffValue *like); /* NULL: none. */

/* settings.c */
bool gesso_diff_is_setting(const GessoDiffItem *holder, const GessoNode *node);
void gesso_diff_item_read_settings(GessoDiffItem *holder);
const char *gesso_diff_item_get_base_setting(const GessoDiffItem *holder, const char *name);

/* tiles.c */
bool gesso_diff_is_terrain(const GessoDiffItem *item);
void gesso_diff_tiles(GPtrArray *changes, const GessoDiffItem *terrain);

/* pairing.c */
void gesso_diff_trees_pair(GessoDiffTree *before, GessoDiffTree *after);

/* values.c. Tells how the values of `item`, of the later version, differ from its partner's. */
void gesso_diff_values(GPtrArray *changes, const GessoDiffItem *item);
char *gesso_diff_item_sum_up(const GessoDiffItem *item); /* " with rate 40, loop off", or "". */

/* trees.c */
char *gesso_diff_item_get_subject(const GessoDiffItem *item); /* A module's is its emitter's. */
char *gesso_diff_item_get_noun(const GessoDiffItem *item);    /* "size over life", "velocity 2" */
void gesso_diff_trees(GPtrArray *changes, const GessoTreeVersion *before, const GessoTreeVersion *after);
