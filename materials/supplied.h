/* The values that the runtime gives an effect, and the semantics and usual names that ask for them. Packs store the
 * numbers of these kinds, so new ones go last. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    GESSO_SUPPLY_NOTHING,
    GESSO_SUPPLY_WORLD,
    GESSO_SUPPLY_VIEW,
    GESSO_SUPPLY_PROJECTION,
    GESSO_SUPPLY_WORLD_VIEW,
    GESSO_SUPPLY_VIEW_PROJECTION,
    GESSO_SUPPLY_WORLD_VIEW_PROJECTION,
    GESSO_SUPPLY_BONES,           /* An array of matrices. */
    GESSO_SUPPLY_TIME,            /* Seconds. */
    GESSO_SUPPLY_ELAPSED_TIME,    /* Seconds since the frame before. */
    GESSO_SUPPLY_CAMERA_POSITION, /* This and the directions below are in world space. */
    GESSO_SUPPLY_CAMERA_DIRECTION,
    GESSO_SUPPLY_VIEWPORT_SIZE,   /* Width, height and their reciprocals, in pixels. */
    GESSO_SUPPLY_LIGHT_DIRECTION, /* The way the light travels. */
    GESSO_SUPPLY_TO_LIGHT,        /* The opposite. */
    GESSO_SUPPLY_LIGHT_POSITION,
    GESSO_SUPPLY_LIGHT_COLOUR,
    GESSO_SUPPLY_AMBIENT_COLOUR,
    GESSO_SUPPLY_ENVIRONMENT,            /* A TextureCube: GessoEnvironment's reflections. */
    GESSO_SUPPLY_ENVIRONMENT_MIPS,       /* How many mips that has. */
    GESSO_SUPPLY_ENVIRONMENT_IRRADIANCE, /* Nine float3 or float4. */
    GESSO_SUPPLY_PARTICLE_LIGHTS,        /* Four matrices, as data/effects/particles/lights.fxh reads them. */
    GESSO_SUPPLY_PARTICLE_BATCH,         /* A private value of that folder, of any shape, known by its name. */
    GESSO_SUPPLY_SHADE_PARTS,            /* 1 or 0: whether diffuse light is kept, and whether specular is. */
    GESSO_SUPPLY_LEVEL,                  /* A private value of data/effects/level/, known by its name. */
    GESSO_SUPPLY_CAMERA_UP,
    GESSO_SUPPLY_CAMERA_RIGHT,
    GESSO_SUPPLY_NEAR_PLANE,
    GESSO_SUPPLY_FAR_PLANE,
    GESSO_SUPPLY_VIEWPORT_WIDTH,
    GESSO_SUPPLY_VIEWPORT_HEIGHT,
    GESSO_SUPPLY_TEXEL_SIZE, /* The reciprocals of the viewport's width and height, and then those. */
    GESSO_SUPPLY_TEXEL_WIDTH,
    GESSO_SUPPLY_TEXEL_HEIGHT,
    GESSO_SUPPLY_ASPECT_RATIO,
    GESSO_SUPPLY_FRAME_NUMBER,
    GESSO_SUPPLY_BOUNDS_CENTRE, /* These five are of the subject. */
    GESSO_SUPPLY_BOUNDS_MIN,
    GESSO_SUPPLY_BOUNDS_MAX,
    GESSO_SUPPLY_BOUNDS_SIZE,
    GESSO_SUPPLY_BOUNDS_RADIUS,
    GESSO_SUPPLY_MOUSE_POSITION,
    GESSO_SUPPLY_LEFT_MOUSE_DOWN,
    GESSO_SUPPLY_RESET_PULSE,
    GESSO_SUPPLY_FRAME, /* What another pass of the picture has made, of any shape, known by its name. */
    GESSO_SUPPLY_KIND_COUNT,
} GessoSupplyKind;

typedef enum { GESSO_SPACE_WORLD, GESSO_SPACE_OBJECT, GESSO_SPACE_VIEW } GessoSupplySpace;

/* The viewport's light is the key. Fill and back follow it round, and any further light is dark. */
typedef enum { GESSO_LIGHT_KEY, GESSO_LIGHT_FILL, GESSO_LIGHT_BACK, GESSO_LIGHT_DARK } GessoLightRole;

typedef struct {
    GessoSupplyKind kind;
    bool inverse, transpose; /* Of a matrix, in this order. */
    bool from_light;         /* Of a matrix: its view and projection are those of `light`, and not the camera's. */
    bool to_texture;         /* Of a matrix that projects: X and Y end as texture coordinates. Before `inverse`. */
    GessoSupplySpace space;  /* Of a place or a direction. */
    GessoLightRole light;
} GessoSupply;

/* Why a variable is supplied, or has a value that its text does not give. */
typedef enum {
    GESSO_REASON_NONE,
    GESSO_REASON_SEMANTIC, /* Or an annotation. */
    GESSO_REASON_NAME,
    GESSO_REASON_TYPE,
    GESSO_REASON_USE,      /* What the code does with it. */
    GESSO_REASON_MATERIAL, /* The user chose. Never in an effect. */
} GessoReason;

/* What a uniform of this shape asks for by its semantic (may be NULL) or, failing that, its name.
 * A texture has 0 rows and columns. Letter case, underscores and prefixes such as "g", "g_m" do not matter. */
GessoSupply gesso_supply_find(const char *semantic, const char *name, int rows, int columns);

typedef struct {
    const char *semantic; /* As people write it: "WorldViewProjection". */
    const char *type;     /* The usual HLSL type. */
    const char *tip;
} GessoSemantic;

/* Every semantic, for completion and the manual. */
const GessoSemantic *gesso_supply_get_semantics(size_t *count);
