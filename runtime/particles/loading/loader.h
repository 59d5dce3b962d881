/* The passes that turn a tree into a system: reading, linking, forecasting and arranging. */
#pragma once

#include "runtime/particles/system-private.h"

typedef struct {
    GessoParticleSystem *system;
    const char *path;
    GessoMeshFinder find_mesh;
    void *mesh_data;
    GessoDiagnostics *problems;
    int complaints[2]; /* By severity. */
    const GessoNode *emitter_nodes[GESSO_MAX_EMITTERS];
    GHashTable *seeds;          /* Of the nodes so far. */
    GHashTable *dormant_events; /* The names that disabled modules would raise. */
} GessoLoader;

/* The node that is being read, and that a complaint names. */
struct GessoModuleLoad {
    GessoLoader *loader;
    GessoEmitter *emitter; /* May be NULL, */
    GessoModule *module;   /* and so may this. */
    int line;
};

GessoModuleLoad gesso_loader_focus(GessoLoader *loader, GessoEmitter *emitter, GessoModule *module);
void gesso_load_complain(GessoModuleLoad *load, GessoSeverity severity, const char *format, ...) G_GNUC_PRINTF(3, 4);
char *gesso_load_suggest(const char *word, GPtrArray *names); /* "; did you mean ...?" or "". It frees `names`. */

void gesso_load_check_attributes(GessoModuleLoad *load, const GessoNode *node, const GessoSchema *schema);
void gesso_load_setting(GessoModuleLoad *load, const GessoNode *node, const GessoProperty *property,
                        GessoSetting *setting);
GessoSetting *gesso_load_settings(GessoModuleLoad *load, const GessoNode *node, const GessoSchema *schema);

void gesso_load_emitter(GessoLoader *loader, GessoEmitter *emitter, const GessoNode *node, GessoNodeId id);
void gesso_emitter_drop_module(GessoEmitter *emitter, int index);
int gesso_module_find_reference(const GessoModule *module, const char *kind); /* A property, or -1. */

void gesso_load_links(GessoLoader *loader);     /* Resolves names, breaks cycles and orders the emitters. */
void gesso_load_forecasts(GessoLoader *loader); /* Refuses what is absurd, and finds the system's length. */
void gesso_load_arrangement(GessoLoader *loader, GessoEmitter *emitter); /* Stages, channels and batches. */
