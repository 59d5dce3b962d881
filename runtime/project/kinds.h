/* The kinds of file in a project. Any thread. */
#pragma once

#include "resources/core/files.h"

#define GESSO_TUNING_SUFFIX ".tuning" /* After the name of an effect: the values that it is previewed with. */

typedef enum {
    GESSO_KIND_OTHER, /* A glTF's buffer, a note, or anything else. */
    GESSO_KIND_EFFECT,
    GESSO_KIND_INCLUDE,
    GESSO_KIND_MATERIAL,
    GESSO_KIND_PARTICLES,
    GESSO_KIND_ACTOR,
    GESSO_KIND_LEVEL,
    GESSO_KIND_IMAGE,
    GESSO_KIND_TEXTURE_EDITS, /* A .texture.xml */
    GESSO_KIND_MODEL,
    GESSO_KIND_MODEL_MATERIALS, /* A .mtl */
    GESSO_KIND_SCRIPT,
    GESSO_KIND_PROJECT,
    GESSO_KIND_IMPORT_SETTINGS,
    GESSO_KIND_FONT,
    GESSO_KIND_COUNT,
} GessoFileKind;

/* By its name. Only of a .bin, and of an .xml whose name does not tell, is the content read. `overlay` may be NULL. */
GessoFileKind gesso_file_find_kind(const GessoOverlay *overlay, const char *path);

const char *gesso_file_kind_get_name(GessoFileKind kind);  /* As `info` spells it: "particles", "texture". */
const char *gesso_file_kind_get_label(GessoFileKind kind); /* "Particle System" */
bool gesso_file_kind_is_xml(GessoFileKind kind);           /* One of Gesso's own XML sources. */
