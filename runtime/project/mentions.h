/* Where a file names others, and how those names are found. Private to this folder. */
#pragma once

#include "runtime/project/finder.h"
#include "runtime/project/references.h"

typedef enum {
    GESSO_SPELT_PLAINLY,
    GESSO_SPELT_IN_ATTRIBUTE,
    GESSO_SPELT_IN_STRING, /* Of HLSL. */
    GESSO_SPELT_AS_URI,
    GESSO_SPELT_IN_BINARY,
} GessoSpelt;

typedef enum {
    GESSO_NAMES_FILE,
    GESSO_NAMES_LINK, /* See GessoReference. */
    GESSO_NAMES_HEIGHT_MAP,
    GESSO_NAMES_INCLUDE,
    GESSO_NAMES_LIBRARY, /* The .mtl of an OBJ. */
    GESSO_NAMES_IMAGE,   /* That of a model, which is searched for. */
    GESSO_NAMES_NOTHING,
} GessoNaming;

typedef struct {
    char *stored;
    size_t start, end; /* Bytes of the decoded text. */
    int line;
    GessoSpelt spelt;
    GessoNaming naming;
} GessoMention;

/* A file as it was read. */
typedef struct {
    const char *path;
    GessoFileKind kind;
    GBytes *bytes; /* NULL if it is a document's text, or binary. */
    char *text;    /* UTF-8 with LF. Of an OBJ or a PLY, only as much as may name files. NULL if it is binary. */
    bool is_glb;   /* Then `text` is its JSON chunk. */
    GessoTextStyle style;
    GArray *mentions; /* GessoMention, in order. */
} GessoReading;

/* What names are resolved with. */
typedef struct {
    GessoFinder *finder;
    const GessoOverlay *overlay;
    /* These may be NULL. Whether any file has such a name but for its ending; and all that include `path`. */
    bool (*knows_stem)(const char *name, const void *data);
    GPtrArray *(*list_includers)(const char *path, const void *data);
    const void *data;
} GessoSurroundings;

/* `path` and `kind` are set by the caller. After a failure there are no mentions. */
bool gesso_reading_load(GessoReading *reading, const GessoSurroundings *around, GessoDiagnostics *problems);
bool gesso_reading_decode(GessoReading *reading, const GessoSurroundings *around, GBytes *bytes,
                          GessoDiagnostics *problems);
void gesso_reading_scan(GessoReading *reading, const GessoSurroundings *around, const char *text);
void gesso_reading_clear(GessoReading *reading);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GessoReading, gesso_reading_clear)

/* Takes `stored`, and drops it if it is empty. `start` and `end` point into the text, or are NULL. */
void gesso_reading_add(GessoReading *reading, char *stored, const char *start, const char *end, GessoSpelt spelt,
                       GessoNaming naming);

/* Each adds the mentions of one family of formats. */
void gesso_reading_scan_source(GessoReading *reading, const GessoSchema *const *schemas);
void gesso_reading_scan_collada(GessoReading *reading);
void gesso_reading_scan_model_text(GessoReading *reading);
bool gesso_reading_scan_binary_model(GessoReading *reading); /* From the disk. False if it is a text. */
void gesso_reading_scan_gltf(GessoReading *reading);

/* The GLB with another JSON chunk; NULL if its chunk is not `old_json`. */
GBytes *gesso_glb_replace_json(GBytes *glb, const char *old_json, const char *new_json);

GessoNaming gesso_attribute_find_naming(const GessoSchema *const *schemas, const GessoNode *node, const char *name);
GessoFileKind gesso_root_find_kind(const char *element);
char *gesso_xml_text_find_root(const char *text); /* The name of its first element, or NULL. */
char *gesso_uri_to_stored(const char *uri, const char *owner);

GArray *gesso_references_new(void);

/* Adds one GessoReference; or several, for an include that differs with who includes its file. */
void gesso_mention_resolve(const GessoMention *mention, const char *owner, const GessoSurroundings *around,
                           GArray *references);
