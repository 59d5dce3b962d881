/* A build is made of steps. The outcome of one tells what it read, what it made, and which other steps it needs, so it
 * holds for as long as what it read is the same. Files go by their asset names, so it holds in any folder too. */
#pragma once

#include "resources/core/diagnostics.h"
#include "resources/pack/entry.h"
#include "runtime/project/kinds.h"

/* Steps are told apart by kind, by the name of their file, and by a detail that most have not. */
typedef enum {
    GESSO_STEP_SCRIPT,
    GESSO_STEP_PROJECT,
    GESSO_STEP_MATERIAL,
    GESSO_STEP_OUTFIT, /* A material, or an effect with its defaults, on the vertex format that is the detail. */
    GESSO_STEP_EFFECT, /* One variant. The detail is the format and the defines. */
    GESSO_STEP_PARTICLES,
    GESSO_STEP_ACTOR,
    GESSO_STEP_LEVEL,
    GESSO_STEP_MODEL,   /* The detail is its entry's variant. */
    GESSO_STEP_TEXTURE, /* These run last, when all their uses are known. */
    GESSO_STEP_ENVIRONMENT,
    GESSO_STEP_FONT,
    GESSO_STEP_TILE,       /* Its file is the level that names it, and its detail is its own name. */
    GESSO_STEP_HEIGHT_MAP, /* The detail tells how it is read. */
    GESSO_STEP_KIND_COUNT,
} GessoStepKind;

GessoStepKind gesso_step_kind_of_file(GessoFileKind kind); /* GESSO_STEP_KIND_COUNT for what is no asset. */

static inline bool gesso_step_reads_its_file(GessoStepKind kind)
{
    return kind != GESSO_STEP_TILE;
}

typedef struct {
    GessoStepKind kind;
    const char *name, *detail;
} GessoStepKey;

guint gesso_step_key_hash(gconstpointer key);
gboolean gesso_step_key_equal(gconstpointer a, gconstpointer b);
GessoStepKey *gesso_step_key_copy(const GessoStepKey *key); /* One block, for g_free. */
void gesso_step_key_write(const GessoStepKey *key, GByteArray *out);
GessoStepKey gesso_step_key_read(GessoReader *in); /* Borrows. */

/* How shaders read a texture. */
typedef enum {
    GESSO_READ_AS_COLOUR = 1 << 0,
    GESSO_READ_AS_DATA = 1 << 1,
    GESSO_READ_AS_NORMAL = 1 << 2,
} GessoReading;

typedef struct {
    const char *name; /* "" stands for the list of the project's files; see also namesakes.h. */
    bool by_content;  /* Else it matters only whether it exists. */
    GessoChecksum fingerprint;
    struct GessoTrackedFile *file; /* The builder's; not stored. */
} GessoInput;

typedef enum {
    GESSO_TIE_LOADS,
    GESSO_TIE_POINTS, /* As a door does to the next level: that is packed, but is no part of this one's cost. */
    GESSO_TIE_NAMES,  /* A texture that this does not sample. If it is packed anyway, the readings hold. */
} GessoTie;

typedef struct {
    GessoStepKey key;
    GessoTie tie;
    uint32_t readings;    /* GessoReading, of a texture. */
    uint32_t round;       /* 0 if its result was not read. Which ones are read in round 2 follows from round 1. */
    GessoChecksum result; /* As it was read. */
    bool was_lost;        /* The cache no longer had it. */
    struct GessoBuildStep *step; /* The builder's; not stored. */
} GessoNeed;

typedef struct {
    GessoEntryKey key;
    uint64_t size;
    GessoChecksum checksum; /* By which the cache knows its bytes. */
} GessoProduct;

/* Why a texture is not in blocks. */
typedef enum {
    GESSO_PLAIN_NO_REASON,
    GESSO_PLAIN_FOR_DATA,
    GESSO_PLAIN_FOR_QUALITY,
    GESSO_PLAIN_FOR_SIZE,
} GessoPlainReason;

/* What does not apply is 0. Of a model's textures, the shape is that of the largest. */
typedef struct {
    uint64_t microseconds, memory_bytes, texture_bytes;
    uint64_t triangles, instructions, particles;
    uint64_t width, height, pixel_format, plain_reason;
    uint64_t tiles, columns, rows; /* Of terrains, and of a height map. */
} GessoStepFacts;

typedef struct {
    GArray *inputs, *needs, *products;
    uint32_t readings;    /* Those that a texture was built for. */
    GessoChecksum result; /* Of what other steps read from this one; all zero for nothing. */
    bool is_unfinished;   /* It stopped for want of the results of its last round. */
    GessoStepFacts facts;
    GessoDiagnostics *problems;
    GStringChunk *texts;
} GessoOutcome;

GessoOutcome *gesso_outcome_new(void);
void gesso_outcome_free(GessoOutcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoOutcome, gesso_outcome_free)

/* These copy the strings. */
void gesso_outcome_add_input(GessoOutcome *outcome, GessoInput input);
void gesso_outcome_add_need(GessoOutcome *outcome, GessoNeed need);
void gesso_outcome_add_product(GessoOutcome *outcome, GessoProduct product);

#define gesso_outcome_get_input(outcome, index) (&g_array_index((outcome)->inputs, GessoInput, index))
#define gesso_outcome_get_need(outcome, index) (&g_array_index((outcome)->needs, GessoNeed, index))
#define gesso_outcome_get_product(outcome, index) (&g_array_index((outcome)->products, GessoProduct, index))

bool gesso_outcome_has_failed(const GessoOutcome *outcome);

/* `root` is the project's folder. */
void gesso_outcome_write(const GessoOutcome *outcome, const char *root, GByteArray *out);
GessoOutcome *gesso_outcome_read(GessoReader *in, const char *root); /* NULL on failure. */

/* An asset's name; or the path itself, of a file that can have none. And back. */
char *gesso_build_name_of(const char *path, const char *root);
char *gesso_build_path_of(const char *name, const char *root);

static inline bool gesso_checksum_is_zero(GessoChecksum checksum)
{
    return checksum.low == 0 && checksum.high == 0;
}
