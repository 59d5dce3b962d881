/* A compiled effect: one variant, for one vertex format and one set of defines. It holds no GL object, and does
 * not change once it is shared, so any thread may read it. All that it points to lives as long as it does. */
#pragma once

#include "materials/states.h"
#include "materials/supplied.h"
#include "resources/core/schema.h"
#include "resources/formats/mesh.h"

/* In the vertex format that an effect is compiled for: it draws in a level, so gesso.fxh adds lamps and shadows. */
#define GESSO_IN_LEVEL (1U << 7)

#define GESSO_HOST_SWITCH "GESSO_HOST" /* The switch that picks an effect's `host`. */

typedef enum {
    GESSO_VARIABLE_NUMBERS, /* A uniform. A struct or an array counts as its numbers in order, matrices row by row. */
    GESSO_VARIABLE_TEXTURE,
    GESSO_VARIABLE_SAMPLER,
    GESSO_VARIABLE_DEFINE, /* A #define with a GUI_TOGGLE or GUI_CHOICE comment. */
} GessoVariableKind;

typedef enum {
    GESSO_TEXTURE_2D,
    GESSO_TEXTURE_CUBE,
    GESSO_TEXTURE_1D,
    GESSO_TEXTURE_3D,
    GESSO_TEXTURE_1D_ARRAY,
    GESSO_TEXTURE_2D_ARRAY,
    GESSO_TEXTURE_2D_MULTISAMPLE,
    GESSO_TEXTURE_BUFFER,
    GESSO_TEXTURE_CUBE_ARRAY,
    GESSO_TEXTURE_2D_MULTISAMPLE_ARRAY,
} GessoTextureShape;

/* These two are in script.h. */
typedef struct GessoScript GessoScript;
typedef struct GessoMadeTexture GessoMadeTexture;

/* What is drawn for a texture that has no image. */
typedef enum {
    GESSO_STAND_IN_PLAIN, /* White, a flat normal, or the environment. */
    GESSO_STAND_IN_COLOUR,
    GESSO_STAND_IN_NORMAL,
    GESSO_STAND_IN_HEIGHT,
    GESSO_STAND_IN_GLOSS,
    GESSO_STAND_IN_NOISE,
    GESSO_STAND_IN_RAMP,
    GESSO_STAND_IN_DOT,
    GESSO_STAND_IN_COUNT,
} GessoStandIn;

typedef struct GessoVariable GessoVariable;
struct GessoVariable {
    GessoVariableKind kind;
    const char *type; /* As in HLSL: "float4", "float3[4]", "Texture2D". A define is "bool" or "int". */
    GessoPlace place;
    /* Its name, count and annotations. A texture's `initial` is its file as stored in `place.file`; every other
     * kind but a sampler has its default there. A slider end that no annotation gives is infinite. */
    GessoProperty property;
    int order;                    /* UIOrder, or 0. */
    bool is_parameter;            /* It belongs to the material. */
    bool used;                    /* Some compiled stage reads it. Always true of a define. */
    GessoSupply supply;           /* What the runtime fills it with; a parameter, only until it is given a value. */
    int rows, columns;            /* Of one element: a float3 has 1 row and 3 columns. */
    const double *defaults;       /* `property.count` numbers. A define's are the text's own, whatever overrides it. */
    GessoTextureShape shape;      /* Of a texture. */
    GessoSamplerState sampler;    /* Of a sampler. */
    uint32_t own_texture;         /* Of a Direct3D 9 sampler: 1 + the index of the texture that it reads; else 0. */
    const GessoMadeTexture *made; /* Of a render target or a procedural texture, which is no parameter; else NULL. */
    const char *semantic;         /* As written, or NULL. */
    GessoReason reason;           /* For `supply`; with none, for `defaults` or `stand_in`, which were then guessed. */
    bool has_default;             /* Its text gives `defaults`. */
    GessoStandIn stand_in;        /* Of a texture. */
    /* The scalars, vectors and matrices within a struct or an array, or arrays of those, in the order of their numbers.
     * Each is named by its whole path, as "gLights[1].Diffuse", and has a supply and a widget but no members. */
    GessoVariable *members;
    size_t member_count;
    int first; /* Of a member: where its numbers begin among its variable's. */
};

/* Packs store these numbers, so they are not in the pipeline's order. */
typedef enum {
    GESSO_STAGE_VERTEX,
    GESSO_STAGE_GEOMETRY,
    GESSO_STAGE_PIXEL,
    GESSO_STAGE_HULL,
    GESSO_STAGE_DOMAIN,
    GESSO_STAGE_COMPUTE, /* Compiled, and never run. */
    GESSO_STAGE_COUNT,
} GessoStageKind;

/* Vertex, hull, domain, geometry and pixel, which draw; then compute. */
extern const GessoStageKind gesso_stage_order[GESSO_STAGE_COUNT];
enum { GESSO_DRAWING_STAGE_COUNT = GESSO_STAGE_COMPUTE }; /* The first so many, in either order. */

/* Where one number of a variable goes in a uniform block. */
typedef struct {
    uint32_t variable;  /* Index in the effect. */
    uint32_t component; /* Index in its numbers. */
    uint32_t offset;    /* Bytes. Each number takes 4. */
    GessoValueType type;
} GessoSlot;

typedef struct {
    const char *name; /* In the GLSL. No two stages of a pass share one. */
    uint32_t size;
    const GessoSlot *slots;
    size_t slot_count;
} GessoBlock;

/* One GLSL sampler uniform. A name that stands in two stages means the same pair in both. */
typedef struct {
    const char *name;
    int texture, sampler; /* Indices of variables; `sampler` is -1 where the texture is only loaded from. */
    bool comparison;
    GessoValueType type; /* FLOAT, INT or UINT. */
} GessoTextureUse;

/* A vertex shader's input. The GLSL declares it as a vec4 at this location, and converts it itself. */
typedef struct {
    const char *semantic; /* In upper case, with its index: "TEXCOORD0". */
    int location;
} GessoVertexInput;

/* The last stage before the rasteriser flips Y and maps depth, so row 0 of a target is the top of the picture and
 * glFrontFace(GL_CCW) is Direct3D's clockwise. Pixel output N is at location N. */
typedef struct {
    const char *entry; /* NULL: the pass has no such stage. */
    const char *glsl;  /* Version 330, or later where it needs that. */
    const uint32_t *spirv;
    size_t spirv_words;
    int instructions, texture_fetches; /* In the SPIR-V's function bodies. */
    GessoPlace first_loop; /* Of those in the user's own files that it reaches; its file is NULL if there is none. */
    int loop_count;
    const GessoBlock *blocks;
    size_t block_count;
    const GessoTextureUse *textures;
    size_t texture_count;
    const GessoVertexInput *inputs;
    size_t input_count;
} GessoStage;

typedef enum {
    GESSO_PRIMITIVE_TRIANGLES,
    GESSO_PRIMITIVE_LINES,
    GESSO_PRIMITIVE_POINTS,
    GESSO_PRIMITIVE_ADJACENT_TRIANGLES,
    GESSO_PRIMITIVE_ADJACENT_LINES,
    GESSO_PRIMITIVE_PATCHES,
} GessoPrimitive;

#define GESSO_MOST_PATCH_POINTS 32

/* What a pass asks for that drawing leaves out. */
typedef enum {
    GESSO_OMITS_COMPUTE = 1 << 0,
    GESSO_OMITS_STREAM_OUTPUT = 1 << 1,
    GESSO_OMITS_STORAGE = 1 << 2, /* Structured, byte-address and writable resources: they read as zeros. */
    GESSO_OMITS_TARGETS = 1 << 3, /* Those of SetRenderTargets. */
} GessoOmission;

typedef struct GessoSteering GessoSteering; /* In steering.h. */

typedef struct {
    const char *name; /* "P0", "P1" and so on where the text gives none. */
    GessoPlace place;
    GessoPassStates states;   /* Complete: what a pass does not set stays as the pass before left it. */
    GessoPrimitive primitive; /* What its hull or else its geometry stage takes; triangles if it has neither. */
    int patch_points;         /* Of each patch that its hull stage takes. */
    uint32_t omissions;       /* GessoOmission */
    GessoStage stages[GESSO_STAGE_COUNT];
    const GessoSteering *steering; /* How parameters change its states and stages; NULL if none does. */
} GessoPass;

typedef struct {
    const char *name;
    GessoPass *passes;
    size_t pass_count;
    const char *shape;         /* The stock shape that shows it best, or NULL for any. */
    const GessoScript *script; /* NULL: each pass in turn draws the mesh into the picture. */
} GessoTechnique;

typedef struct GessoEffect {
    const char *path;
    const char *host; /* The program that it was read as for, such as "Maya"; NULL if that makes no difference. */
    GessoVertexFormat format;
    bool linear;              /* It includes the stock gesso.fxh. */
    bool expects_host;        /* It is in a dialect that other programs fill, so all that it leaves empty is guessed. */
    GessoVariable *variables; /* In declaration order, unused ones too. */
    size_t variable_count;
    GessoTechnique *techniques;
    size_t technique_count;
    size_t usual_technique;     /* Of a material that names none. */
    GessoTechnique fillers;     /* A pass for each procedural texture. */
    uint64_t serial;            /* Unique in this process; caches know an effect by it. */
    GPtrArray *memory;          /* Private. */
    struct GessoEffect *origin; /* Of a copy whose passes a material has steered: the effect as compiled. */
} GessoEffect;

GessoEffect *gesso_effect_new(void);
GessoEffect *gesso_effect_ref(GessoEffect *effect);
void gesso_effect_unref(GessoEffect *effect);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoEffect, gesso_effect_unref)

/* For whoever builds an effect: memory that it owns. NULL `data` gives zeros; NULL `text` gives NULL. */
void *gesso_effect_keep(GessoEffect *effect, const void *data, size_t size);
const char *gesso_effect_keep_string(GessoEffect *effect, const char *text);

int gesso_effect_find_variable(const GessoEffect *effect, const char *name);  /* An index, or -1. */
int gesso_effect_find_technique(const GessoEffect *effect, const char *name); /* An index, or -1. */
int gesso_effect_find_colour_texture(const GessoEffect *effect);              /* The first 2D one, or -1. */
const char *gesso_stage_get_name(GessoStageKind kind);                        /* "vertex", "pixel" and so on. */

bool gesso_pass_draws(const GessoPass *pass);                    /* It is more than a compute shader. */
bool gesso_technique_shows(const GessoTechnique *technique);     /* Some pass has a pixel stage. */
size_t gesso_effect_choose_technique(const GessoEffect *effect); /* The one that is drawn where none is named. */

bool gesso_stage_has_loop(const GessoStage *stage); /* One that was not unrolled. */
bool gesso_technique_has_loop(const GessoTechnique *technique);
bool gesso_technique_reads(const GessoTechnique *technique, size_t variable); /* A uniform, texture or sampler. */

void gesso_effect_write(const GessoEffect *effect, GByteArray *out);
GessoEffect *gesso_effect_read(GessoReader *in); /* NULL on failure. */
