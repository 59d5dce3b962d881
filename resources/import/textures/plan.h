/* A .texture.xml: an image, and what is to be done to its channels. */
#pragma once

#include "resources/core/node.h"
#include "resources/core/schema.h"
#include "resources/import/textures/packing.h"

#define GESSO_TEXTURE_EDITS_SUFFIX ".texture.xml"
#define GESSO_TEXTURE_PLAN_VERSION 1

extern const GessoSchema gesso_texture_plan_schema;

typedef struct {
    char *source;                   /* NULL if the document is of no use. */
    char *files[4];                 /* NULL: the source. */
    GessoChannelSource channels[4]; /* With no images. */
} GessoTexturePlan;

/* In all of these, `root` is the outermost element of the file at `path`. */
bool gesso_texture_plan_check(const GessoNode *root, const char *path, GessoDiagnostics *problems);
GessoTexturePlan gesso_texture_plan_read(const GessoNode *root, const char *path, GessoDiagnostics *problems);
void gesso_texture_plan_clear(GessoTexturePlan *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GessoTexturePlan, gesso_texture_plan_clear)

/* One property; `root` may be NULL. A path comes resolved, or as NULL; any other has its default where it is
 * missing or faulty. */
char *gesso_texture_plan_get(const GessoNode *root, const char *path, const char *name, GessoDiagnostics *problems);
