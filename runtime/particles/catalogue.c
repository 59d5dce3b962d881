#include "runtime/particles/catalogue.h"

#include "runtime/particles/emitter-properties.h"
#include "runtime/particles/module-list.h"

static const char *const views[] = {"three-quarter", "front", NULL};

static const GessoProperty system_properties[] = {
    [GESSO_SYSTEM_VERSION] = {"version", GESSO_VALUE_UINT, .initial = "1", .widget = GESSO_WIDGET_HIDDEN,
                              .label = "Version", .tip = "Of the file's format"},
    [GESSO_SYSTEM_SEED] = {"seed", GESSO_VALUE_UINT, .initial = "0", .slider = {0, 100}, .label = "Seed",
                           .tip = "Another seed gives other random choices"},
    [GESSO_SYSTEM_STEP_RATE] = {"step-rate", GESSO_VALUE_UINT, .initial = "60", .limits = {1, 1000},
                                .slider = {15, 240}, .unit = "/s", .label = "Step rate",
                                .tip = "Steps of the simulation each second, whatever the frame rate"},
    [GESSO_SYSTEM_VIEW] = {"view", GESSO_VALUE_KEYWORD, .initial = "three-quarter", .widget = GESSO_WIDGET_CHOICE,
                           .options = views, .label = "View", .tip = "How it is first shown. Front suits 2D effects"},
};

static const GessoProperty parameter_properties[] = {
    {"name", GESSO_VALUE_TEXT, .widget = GESSO_WIDGET_TEXT, .label = "Name",
     .tip = "What the game sets it by. A property uses it as $Name"},
    {"value", GESSO_VALUE_TEXT, .initial = "1", .widget = GESSO_WIDGET_TEXT, .label = "Value",
     .tip = "One to four numbers, which hold until the game sets others"},
};

static const char *const material_suffixes[] = {"material.xml", "fx", NULL};
static const char *const blends[] = {"material", "additive", "alpha", "premultiplied", "opaque", NULL};
static const char *const sorts[] = {"none", "depth", "oldest-on-top", "newest-on-top", NULL};
static const char *const spaces[] = {"world", "local", NULL};

static const GessoProperty emitter_properties[] = {
    [GESSO_EMITTER_NAME] = {"name", GESSO_VALUE_TEXT, .widget = GESSO_WIDGET_TEXT, .label = "Name",
                            .tip = "What other emitters and commands know it by"},
    [GESSO_EMITTER_ENABLED] = {"enabled", GESSO_VALUE_BOOL, .initial = "true", .widget = GESSO_WIDGET_TOGGLE,
                               .label = "Enabled", .tip = "Off, it is kept but does nothing"},
    [GESSO_EMITTER_MATERIAL] = {"material", GESSO_VALUE_PATH, .widget = GESSO_WIDGET_FILE,
                                .suffixes = material_suffixes, .stand_in = "Automatic", .group = "Look",
                                .label = "Material",
                                .tip = "A material or an effect. With none, a soft sprite or a lit mesh"},
    [GESSO_EMITTER_TEXTURE] = {"texture", GESSO_VALUE_PATH, .widget = GESSO_WIDGET_TEXTURE,
                               .stand_in = "The material's own", .group = "Look", .label = "Texture",
                               .tip = "Takes the place of the material's first colour texture"},
    [GESSO_EMITTER_BLEND] = {"blend", GESSO_VALUE_KEYWORD, .initial = "material", .widget = GESSO_WIDGET_CHOICE,
                             .options = blends, .group = "Look", .label = "Blend",
                             .tip = "How particles mix with what is behind them: additive for light, alpha for smoke"},
    [GESSO_EMITTER_SORT] = {"sort", GESSO_VALUE_KEYWORD, .initial = "none", .widget = GESSO_WIDGET_CHOICE,
                            .options = sorts, .group = "Look", .label = "Sort",
                            .tip = "Which particles are drawn over which. Additive ones need no sorting"},
    [GESSO_EMITTER_SOFTNESS] = {"softness", .initial = "0", .limits = {0, 1000}, .slider = {0, 2}, .unit = "m",
                                .group = "Look", .label = "Softness",
                                .tip = "Particles fade over this distance where they meet a surface"},
    [GESSO_EMITTER_DURATION] = {"duration", .initial = "2", .forms = GESSO_TIMELESS_FORMS,
                                .limits = {0.001, GESSO_LONGEST_TIME}, .slider = {0.1, 10}, .unit = "s",
                                .group = "Timing", .label = "Duration",
                                .tip = "The length of one loop, over which its curves run"},
    [GESSO_EMITTER_LOOP] = {"loop", GESSO_VALUE_BOOL, .initial = "true", .widget = GESSO_WIDGET_TOGGLE,
                            .group = "Timing", .label = "Loop", .tip = "Starts again when its duration is over"},
    [GESSO_EMITTER_LOOPS] = {"loops", GESSO_VALUE_UINT, .initial = "0", .limits = {0, 1e6}, .slider = {0, 10},
                             .only_if = "loop=true", .group = "Timing", .label = "Loops",
                             .tip = "How many times it plays. 0 is for ever"},
    [GESSO_EMITTER_DELAY] = {"delay", .initial = "0", .forms = GESSO_TIMELESS_FORMS, .limits = {0, GESSO_LONGEST_TIME},
                             .slider = {0, 5}, .unit = "s", .group = "Timing", .label = "Delay",
                             .tip = "The wait before its first loop"},
    [GESSO_EMITTER_WARM_UP] = {"warm-up", .initial = "0", .limits = {0, 120}, .slider = {0, 10}, .unit = "s",
                               .group = "Timing", .label = "Warm-up",
                               .tip = "It starts as though it had been running for this long"},
    [GESSO_EMITTER_SPACE] = {"space", GESSO_VALUE_KEYWORD, .initial = "world", .widget = GESSO_WIDGET_CHOICE,
                             .options = spaces, .group = "Simulation", .label = "Space",
                             .tip = "When the system moves, world particles stay behind and local ones go with it"},
    [GESSO_EMITTER_CAPACITY] = {"capacity", GESSO_VALUE_UINT, .initial = "0", .limits = {0, GESSO_MAX_PARTICLES},
                                .slider = {0, 10000}, .group = "Simulation", .label = "Capacity",
                                .tip = "None is born while this many live. 0 is no limit"},
};

static const GessoProperty module_properties[] = {
    {"enabled", GESSO_VALUE_BOOL, .initial = "true", .widget = GESSO_WIDGET_TOGGLE, .label = "Enabled",
     .tip = "Off, it is kept but does nothing"},
};

const GessoSchema gesso_particles_schema = {"particles", "Emitters that play together as one effect", system_properties,
                                            G_N_ELEMENTS(system_properties), .label = "Particle System"};
const GessoSchema gesso_parameter_schema = {"parameter", "A value that the game can change while the system plays",
                                            parameter_properties, G_N_ELEMENTS(parameter_properties),
                                            .label = "Parameter"};
const GessoSchema gesso_emitter_schema = {"emitter", "One kind of particle, shaped by its modules", emitter_properties,
                                          G_N_ELEMENTS(emitter_properties), .label = "Emitter"};
const GessoSchema gesso_module_base_schema = {"module", "What every module has", module_properties,
                                              G_N_ELEMENTS(module_properties), .label = "Module"};

typedef struct {
    const GessoModuleInfo *modules[GESSO_MAX_MODULE_TYPES];
    const GessoSchema *schemas[GESSO_MAX_MODULE_TYPES + 3];
} Lists;

static const Lists *get_lists(void)
{
    static Lists lists = {.schemas = {&gesso_particles_schema, &gesso_parameter_schema, &gesso_emitter_schema}};
    static gsize filled;
    if (g_once_init_enter(&filled)) {
        for (size_t i = 0; gesso_module_types_portable[i]; i++) {
            lists.modules[i] = &gesso_module_types_portable[i]->info;
            lists.schemas[i + 3] = &lists.modules[i]->schema;
        }
        g_once_init_leave(&filled, 1);
    }
    return &lists;
}

const GessoModuleInfo *const *gesso_modules_get_all(void)
{
    return get_lists()->modules;
}

const GessoSchema *const *gesso_particle_schemas_get(void)
{
    return get_lists()->schemas;
}

const GessoModuleInfo *gesso_modules_find(const char *type)
{
    for (const GessoModuleInfo *const *module = gesso_modules_get_all(); *module; module++)
        if (g_strcmp0((*module)->schema.name, type) == 0)
            return *module;
    return NULL;
}

static const struct {
    const char *name, *label;
} families[GESSO_FAMILY_COUNT] = {
    [GESSO_FAMILY_SPAWN] = {"spawn", "Spawn"},
    [GESSO_FAMILY_LOCATION] = {"location", "Location"},
    [GESSO_FAMILY_VELOCITY] = {"velocity", "Velocity"},
    [GESSO_FAMILY_FORCE] = {"force", "Force"},
    [GESSO_FAMILY_SIZE] = {"size", "Size"},
    [GESSO_FAMILY_ROTATION] = {"rotation", "Rotation"},
    [GESSO_FAMILY_COLOUR] = {"colour", "Colour"},
    [GESSO_FAMILY_COLLISION] = {"collision", "Collision"},
    [GESSO_FAMILY_EVENT] = {"event", "Event"},
    [GESSO_FAMILY_DRAW] = {"draw", "Draw"},
};

const char *gesso_family_get_name(GessoFamily family)
{
    return families[family].name;
}

const char *gesso_family_get_label(GessoFamily family)
{
    return families[family].label;
}
