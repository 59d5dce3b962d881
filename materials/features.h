#pragma once

/* What a draw may need. A shader tests for each with a function such as GessoBlendsFrames(), which is a constant by the
 * time the driver compiles it, so what is off costs nothing. Packs store shaders with these numbers. */
typedef enum {
    GESSO_FEATURE_COLOUR_TEXTURE = 1 << 0, /* The first colour texture has an image. */
    GESSO_FEATURE_FRAME_BLENDING = 1 << 1,
    GESSO_FEATURE_SOFT_EDGES = 1 << 2,
    GESSO_FEATURE_PARTICLE_LIGHTS = 1 << 3,
    GESSO_FEATURE_MANY_LIGHTS = 1 << 4,   /* More than four. */
    GESSO_FEATURE_NO_LEVEL = 1 << 5,      /* It is compiled with GESSO_IN_LEVEL, and drawn where there is none. */
    GESSO_FEATURE_INSTANCES = 1 << 6,     /* Each instance has a world matrix of its own. */
    GESSO_FEATURE_LOW_QUALITY = 1 << 7,   /* Loops should take fewer steps. */
    GESSO_FEATURE_LAMPS = 1 << 8,         /* A level's lamps may reach it. */
    GESSO_FEATURE_SPOTS = 1 << 9,         /* Some have cones. */
    GESSO_FEATURE_DEFERS_LAMPS = 1 << 10, /* They are added afterwards, so it puts out its surface too. */
    GESSO_FEATURE_ONE_LAMP = 1 << 11,     /* It puts out the light of one, and nothing else. */
    GESSO_FEATURE_LAMP_SHADOWS = 1 << 12,
    GESSO_FEATURE_OCCLUSION = 1 << 13,
    GESSO_FEATURE_LEVEL_ENVIRONMENT = 1 << 14, /* A picture takes the place of the level's sky. */
    GESSO_FEATURE_LAND_SHADE = 1 << 15,        /* Terrains throw shadows. */
    GESSO_FEATURE_LAND = 1 << 16,              /* Its instances are patches of a terrain. */
    GESSO_FEATURE_TWO_MORE_LAYERS = 1 << 17,   /* Than two, on that terrain. The next two bits add four and eight. */
    GESSO_FEATURE_ATMOSPHERE = 1 << 22,        /* A level has a `sky`. */
    GESSO_FEATURE_MIST = 1 << 23,
    GESSO_FEATURE_NO_SUN_SHADOWS = 1 << 24,
    GESSO_FEATURE_LAND_PAINT = 1 << 25, /* Four layers have paint; with the next alone, eight; with both, all. */
    GESSO_FEATURE_MORE_LAND_PAINT = 1 << 26,
} GessoFeature;
