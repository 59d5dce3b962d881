/* The types that are seen. */
#include "resources/formats/model-kinds.h"
#include "runtime/level/types/rows.h"

const char *const gesso_actor_file_suffixes[] = {"actor.xml", "glb", "gltf", "fbx", "dae", "bin", NULL};

static const GessoProperty shape[] = {
    {"colour", GESSO_LINEAR_COLOUR, .initial = "0.4 0.4 0.4", .label = "Colour", .group = "Look",
     .tip = "Tints the grid that measures it"},
    {"material", GESSO_FILE_OF(((const char *const[]){"material.xml", "fx", NULL})), .label = "Material",
     .group = "Look", .tip = "In place of the grid"},
    {"collides", GESSO_SWITCH, .initial = "true", .label = "Collides", .group = "Physics",
     .tip = "It stops actors, the player, bodies and particles, and can be walked on"},
    {"mass", .limits = {0, 1e6}, .slider = {0, 100}, .unit = "kg", .label = "Mass", .group = "Physics",
     .tip = "With any, it falls and can be pushed, and navigation leaves it out"},
    {"velocity", .count = 3, .limits = {-1e6, 1e6}, .unit = "m/s", .label = "Velocity", .group = "Physics",
     .tip = "What a shape with mass starts with"},
};
static const GessoSchema shape_schema = GESSO_SCHEMA_OF("shape", NULL, shape, &gesso_placed_schema, NULL);

static const GessoProperty sized[] = {
    {"size", .count = 3, .initial = "1 1 1", GESSO_LENGTH, .label = "Size", .group = "Place",
     .tip = "Its full width, height and depth"},
};

const GessoEntityType gesso_type_box = {
    GESSO_SCHEMA_OF("box", "Box", sized, &shape_schema, "A floor, wall or crate"),
    GESSO_ENTITY_BOX,
    .family = "Block-out",
    .icon = "cube",
    .colour = {0.85F, 0.85F, 0.85F},
};

const GessoEntityType gesso_type_ramp = {
    GESSO_SCHEMA_OF("ramp", "Ramp", sized, &shape_schema, "A wedge that rises along its Z"),
    GESSO_ENTITY_RAMP,
    .family = "Block-out",
    .icon = "wedge",
    .colour = {0.85F, 0.85F, 0.85F},
};

static const GessoProperty sphere[] = {
    {"radius", .initial = "0.5", GESSO_LENGTH, .slider = {0.05, 10}, .label = "Radius", .group = "Place",
     .tip = "From its middle to its surface"},
};
const GessoEntityType gesso_type_sphere = {
    GESSO_SCHEMA_OF("sphere", "Sphere", sphere, &shape_schema, "A boulder or, with mass, a ball"),
    GESSO_ENTITY_SPHERE,
    .family = "Block-out",
    .icon = "sphere",
    .colour = {0.85F, 0.85F, 0.85F},
};

static const GessoProperty model[] = {
    {"file", GESSO_FILE_OF(gesso_model_extensions), .label = "Model", .tip = "It stands at rest"},
    {"collides", GESSO_SWITCH, .initial = "true", .label = "Collides",
     .tip = "Its triangles stop actors, the player, bodies and particles, and can be walked on"},
};
const GessoEntityType gesso_type_model = {
    GESSO_SCHEMA_OF("model", "Model", model, &gesso_scaled_schema, "A building or prop from a file"),
    GESSO_ENTITY_MODEL,
    .family = "Art",
    .icon = "model",
    .colour = {0.85F, 0.85F, 0.85F},
};

static const GessoProperty actor[] = {
    {"file", GESSO_FILE_OF(gesso_actor_file_suffixes), .label = "Actor", .tip = "An actor, or a model with clips"},
    {"clip", GESSO_WORDS, .label = "Clip", .tip = "What it plays. With none, its first"},
};
const GessoEntityType gesso_type_actor = {
    GESSO_SCHEMA_OF("actor", "Actor", actor, &gesso_scaled_schema, "A figure that stays in its place and plays a clip"),
    GESSO_ENTITY_ACTOR,
    .family = "Art",
    .icon = "person",
    .colour = {0.85F, 0.85F, 0.85F},
};

static const GessoProperty particles[] = {
    {"file", GESSO_FILE_OF(((const char *const[]){"particles.xml", NULL})), .label = "Particles",
     .tip = "Its particles collide with the level where a module asks for that"},
    {"enabled", GESSO_SWITCH, .initial = "true", .label = "Enabled", .tip = "If not, it waits for a script"},
};
const GessoEntityType gesso_type_particles = {
    GESSO_SCHEMA_OF("particles", "Particles", particles, &gesso_placed_schema, "Fire, smoke or a fountain"),
    GESSO_ENTITY_PARTICLES,
    .family = "Art",
    .icon = "particles",
    .colour = {1, 0.6F, 0.35F},
};

static const GessoProperty light[] = {
    {"kind", GESSO_OPTIONS("point", "spot"), .initial = "point", .label = "Kind", .tip = "A spot shines along its Z"},
    {"colour", GESSO_LINEAR_COLOUR, .initial = "1 0.8 0.55", .label = "Colour", .tip = "Of its light"},
    {"intensity", .initial = "4", .limits = {0, 1e6}, .slider = {0, 40}, .widget = GESSO_WIDGET_SLIDER,
     .label = "Intensity", .tip = "How bright it makes white paint a metre away"},
    {"range", .initial = "8", GESSO_LENGTH, .slider = {0.5, 50}, .label = "Range", .tip = "It lights nothing further"},
    {"angle", .initial = "60", .limits = {1, 179}, .slider = {1, 179}, .widget = GESSO_WIDGET_SLIDER, .unit = "°",
     .label = "Angle", .only_if = "kind=spot", .tip = "Across the whole cone"},
    {"shadows", GESSO_SWITCH, .initial = "false", .label = "Shadows", .tip = "Up to 16 lights in view can cast them"},
    {"enabled", GESSO_SWITCH, .initial = "true", .label = "Enabled", .tip = "If not, it waits for a script"},
};
const GessoEntityType gesso_type_light = {
    GESSO_SCHEMA_OF("light", "Light", light, &gesso_placed_schema, "A lamp or a spotlight"),
    GESSO_ENTITY_LIGHT,
    .family = "Art",
    .icon = "lamp",
    .colour = {1, 0.87F, 0.45F},
};

static const GessoProperty sun[] = {
    {"heading", .initial = "-40", .limits = {-360, 360}, .slider = {-180, 180}, .widget = GESSO_WIDGET_SLIDER,
     .unit = "°", .label = "Heading", .tip = "Where it stands, from +Z towards +X"},
    {"elevation", .initial = "48", .limits = {1, 90}, .slider = {1, 90}, .widget = GESSO_WIDGET_SLIDER, .unit = "°",
     .label = "Elevation", .tip = "Above the horizon"},
    {"colour", GESSO_LINEAR_COLOUR, .initial = "1 0.93 0.82", .label = "Colour", .tip = "Of its light"},
    {"intensity", .initial = "1", .limits = {0, 1000}, .slider = {0, 4}, .widget = GESSO_WIDGET_SLIDER,
     .label = "Intensity", .tip = "1 is a clear day"},
    {"ambient", .initial = "1", .limits = {0, 100}, .slider = {0, 3}, .widget = GESSO_WIDGET_SLIDER, .label = "Ambient",
     .tip = "How much the sky lights what is in shadow"},
    {"shadows", GESSO_SWITCH, .initial = "true", .label = "Shadows", .tip = "Everything casts them"},
};
const GessoEntityType gesso_type_sun = {
    GESSO_SCHEMA_OF("sun", "Sun", sun, &gesso_named_schema, "The daylight. A level with none has these defaults"),
    GESSO_ENTITY_SUN,
    .family = "Art",
    .icon = "light",
    .colour = {1, 0.87F, 0.45F},
};
