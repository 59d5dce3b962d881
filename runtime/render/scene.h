/* All that one picture shows. A scene does not change once it is shared, so another thread can draw it. */
#pragma once

#include "materials/material.h"
#include "resources/formats/environment.h"
#include "resources/formats/mesh.h"

typedef struct {
    float eye[3], target[3];
    float field_of_view; /* Degrees, across the picture's shorter side. */
    /* It sees as much everywhere as it would at its target, and all that lies behind its eye too. */
    bool is_orthographic;
} GessoCamera;

typedef struct {
    float to_light[3]; /* A unit vector. */
    float colour[3];
} GessoLight;

/* A point light, or a spot. */
typedef struct {
    float position[3], range;
    float colour[3];    /* What white paint a metre away shows. */
    float direction[3]; /* Of a spot: a unit vector. Else zero. */
    float angle;        /* Of a spot: degrees across its cone. */
    bool has_shadows;
} GessoLamp;

/* How a level's lamps reach its surfaces. All give the same picture. */
typedef enum { GESSO_LIGHTING_TILED, GESSO_LIGHTING_PER_LIGHT, GESSO_LIGHTING_DEFERRED } GessoLightingWay;

/* How much work the costly passes may do. */
typedef enum { GESSO_QUALITY_HIGH, GESSO_QUALITY_MEDIUM, GESSO_QUALITY_LOW, GESSO_QUALITY_COUNT } GessoQuality;

/* What makes a scene a place to stand in. Only effects that are compiled with GESSO_IN_LEVEL show lamps and shadows. */
typedef struct {
    GessoBounds bounds;                     /* Of all that stands still. Planes and shadow maps follow from them. */
    float zenith[3], horizon[3], ground[3]; /* The sky, which lights a scene that has no environment. */
    float ambient;                          /* A factor of that light. */
    bool has_shadows;
    GArray *lamps; /* GessoLamp */
    GessoLightingWay way;
    float occlusion;       /* How much creases are darkened: 0 for not at all, 1 for the usual. */
    float occlusion_reach; /* Metres. */
} GessoOutdoors;

/* Only the subject counts towards a scene's bounds and its overdraw. */
typedef enum {
    GESSO_LAYER_SUBJECT, /* Opaque items in their order, and then those that blend, the furthest first. */
    GESSO_LAYER_BENEATH, /* Before the subject, in their order. */
    GESSO_LAYER_ABOVE,   /* After it, likewise. */
    GESSO_LAYER_BEHIND,  /* Between its opaque items and those that blend, as a sky is. */
} GessoItemLayer;

typedef struct {
    GessoMesh *mesh;
    GessoMaterial *material; /* Compiled for the mesh's vertex format. */
    float world[16];         /* For row vectors: the translation is in 12, 13, 14. */
    GBytes *bones;           /* A matrix like `world` for each joint that the mesh names; NULL for none. */
    GessoBounds posed;       /* With `bones`: around the mesh as they move it, before `world`. */
    uint64_t origin;         /* Of a mesh that is made anew as it moves: the serial of its source. Else 0. */
    GessoItemLayer layer;
    bool keeps_shape; /* Its effect moves vertices by `bones` and `world` alone, so it is skipped when out of view. */
    bool is_moving;   /* It is likely to differ in the next scene, so its shadow is kept apart from the others. */
    struct GessoItemMotion *motion;     /* Where it was a moment ago; NULL if it was where it is. */
    const struct GessoPatches *patches; /* Of a terrain, in a scene that the renderer makes for one view. Borrowed. */
} GessoDrawItem;

/* tone-maps.h has their names. */
typedef enum {
    GESSO_TONE_MAP_STANDARD,
    GESSO_TONE_MAP_NEUTRAL,
    GESSO_TONE_MAP_ACES,
    GESSO_TONE_MAP_AGX,
    GESSO_TONE_MAP_NONE,
    GESSO_TONE_MAP_COUNT,
} GessoToneMap;

typedef enum { GESSO_SHADE_ALL, GESSO_SHADE_DIFFUSE, GESSO_SHADE_SPECULAR } GessoShadeParts;

typedef enum {
    GESSO_BACKDROP_STUDIO,      /* A calm grey gradient. */
    GESSO_BACKDROP_FLAT,        /* `background`, stored as given. */
    GESSO_BACKDROP_ENVIRONMENT, /* The environment, blurred. */
    GESSO_BACKDROP_TRANSPARENT,
} GessoBackdrop;

typedef enum {
    GESSO_TARGET_COLOUR,
    GESSO_TARGET_RED,
    GESSO_TARGET_GREEN,
    GESSO_TARGET_BLUE,
    GESSO_TARGET_ALPHA,
} GessoTargetChannels;

/* A look at the subject's technique part of the way through. All zero: the finished picture. */
typedef struct {
    int last_pass;      /* From 1: nothing is drawn after it. */
    const char *target; /* Interned. The render target or procedural texture to show in place of the picture. */
    GessoTargetChannels channels;
    float range[2]; /* Of the target: the values shown as black and white. If equal, they are chosen to suit it. */
} GessoPassView;

/* What a scripted effect works on. */
typedef struct {
    GessoMaterial *material; /* Owned. The subject wears it beneath a post effect; NULL for the stock one. */
    GessoImage *picture;     /* Owned. Unless NULL, a post effect works on this in place of the subject. */
    float pointer[2];        /* From 0 to 1, right and down. */
    bool is_pressed;
} GessoScriptInput;

typedef struct {
    GArray *items;      /* GessoDrawItem */
    GArray *particles;  /* GessoSceneParticles, of particles.h. */
    GessoCamera camera; /* Near and far planes follow from the items' bounds. */
    bool fill_picture;  /* In place of the camera: look down -Z, so that -1 to 1 in X and Y fills the picture. */
    GessoLight light;
    GessoEnvironment *environment; /* Owned. NULL gives an even grey one. */
    GessoBackdrop backdrop;
    float background[3];
    float exposure; /* In stops. Only linear effects feel it. */
    double time;    /* Seconds. */
    bool raw;       /* The shaders' output, clamped, with no tone map, encoding, antialiasing or dither. */
    float bloom;    /* How much bright light spills over: 0 for none, 1 for the usual. */
    bool ground;    /* A lit, opaque plane at y = 0 that fades with distance. */
    bool grid;      /* Lines a metre apart on that plane. */
    bool overdraw;  /* In place of the picture, how often the subject or particles cover each pixel. */
    bool has_focus; /* A viewport frames `focus`, and not the bounds of what is drawn at the moment. */
    GessoBounds focus;
    GessoToneMap tone_map;
    GessoShadeParts shade_parts; /* What the lighting of gesso.fxh keeps. */
    bool shows_data;             /* Even a linear effect's output is stored as it is; unlike `raw`, antialiased. */
    bool shows_stops;            /* In place of the tone map, how bright each pixel is, for filters.h. */
    GessoOutdoors *outdoors;     /* Owned; of a level, and else NULL. */
    GessoPassView pass_view;
    GessoScriptInput script_input;
    struct GessoInspection *inspection; /* Owned; of inspection.h. May be NULL. */
    GessoQuality quality;
    bool keeps_statistics; /* Its picture counts and times what is drawn. */
    /* Each of these is owned, and may be NULL. */
    struct GessoPostStack *post;
    struct GessoCameraMotion *motion;
    struct GessoLettering *lettering;
    struct GessoRipples *ripples;
    struct GessoLands *lands;
    struct GessoSea *sea;
    struct GessoAtmosphere *atmosphere;
} GessoScene;

extern const GessoLight gesso_default_light; /* White, from the upper left of the default view. */

GessoScene *gesso_scene_new(void); /* Empty, with the default light and backdrop. */
GessoScene *gesso_scene_copy(const GessoScene *scene);
GessoScene *gesso_scene_ref(GessoScene *scene);
void gesso_scene_unref(GessoScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoScene, gesso_scene_unref)

void gesso_scene_add(GessoScene *scene, GessoMesh *mesh, GessoMaterial *material); /* At the origin. Refs both. */
void gesso_scene_add_item(GessoScene *scene, const GessoDrawItem *item);           /* Refs what it points to. */

GessoOutdoors *gesso_scene_go_outdoors(GessoScene *scene); /* Makes them, all zero, if it has none. */

/* Some item's or emitter's effect is, so the picture is tone mapped. */
bool gesso_scene_is_linear(const GessoScene *scene);

/* Its focus if it has one, or else all that it draws, in the world. An empty scene has the unit sphere. */
GessoBounds gesso_scene_get_bounds(const GessoScene *scene);
GessoBounds gesso_scene_measure(const GessoScene *scene); /* The same, whatever its focus. */
GessoBounds gesso_item_get_bounds(const GessoDrawItem *item);

/* The same for scenes with the same meshes, effects and techniques, whatever their values and particles. */
uint64_t gesso_scene_identify_subject(const GessoScene *scene);

/* The unit vectors that point right, up and back from a camera, which is never rolled. Any camera has them. */
typedef struct {
    float right[3], up[3], back[3];
} GessoCameraAxes;

GessoCameraAxes gesso_camera_get_axes(const GessoCamera *camera);

/* The default three-quarter view, which holds all of `bounds` in a picture of any shape. */
GessoCamera gesso_camera_framing(const GessoBounds *bounds);
