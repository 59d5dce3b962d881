/* What was drawn for one picture, and how long that took. It does not change once it is shared. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* Of a draw, a pass or the whole. Vertices and triangles count each instance. */
typedef struct {
    uint64_t draws, instances, vertices, triangles;
    uint64_t textures; /* Each counts once, however many draws read it. */
    double seconds;
} GessoWork;

typedef struct {
    char *name, *file; /* The variable's, and the name of the image's file or NULL. */
    int width, height; /* 0 for a buffer. */
} GessoTextureFacts;

typedef struct {
    char *effect, *pass;         /* The effect's file name, and the name of its pass. */
    GessoTextureFacts *textures; /* As many as `work` counts. */
    GessoWork work;
} GessoDrawFacts;

typedef struct {
    const char *name; /* Interned. */
    GArray *draws;    /* GessoDrawFacts */
    GessoWork work;   /* Its time also holds what lies between its draws. */
} GessoPassFacts;

typedef struct GessoStatistics {
    GArray *passes; /* GessoPassFacts, in the order in which they first drew. */
    GessoWork work;
    int width, height;
    const char *quality;                  /* Static. */
    size_t items, items_unseen;           /* In the scene, and those of them that were skipped as out of view. */
    size_t terrain_bytes, terrain_budget; /* Of pages, on the GPU and in the page cache; 0 with no terrain. */
} GessoStatistics;

GessoStatistics *gesso_statistics_new(void);
GessoStatistics *gesso_statistics_ref(GessoStatistics *statistics);
void gesso_statistics_unref(GessoStatistics *statistics);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoStatistics, gesso_statistics_unref)

GessoPassFacts *gesso_statistics_add_pass(GessoStatistics *statistics, const char *name);

#define gesso_statistics_get_pass(statistics, index) (&g_array_index((statistics)->passes, GessoPassFacts, index))
#define gesso_pass_facts_get_draw(pass, index) (&g_array_index((pass)->draws, GessoDrawFacts, index))
