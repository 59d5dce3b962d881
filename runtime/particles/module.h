/* All that a module sees. A module is one file in modules/ and one line in modules/meson.build.
 *
 * The file is compiled twice, with and without AVX2 (see wide.h). It has a table of properties, which it knows by
 * their indices, and those of the functions below that it needs. They are called in the order of the families, and
 * within a family in that of the file. */
#pragma once

#include "runtime/particles/span.h"
#include "runtime/particles/strands.h"

#include <math.h>

#define GESSO_MAX_RATE 1e8     /* Births a second. */
#define GESSO_LONGEST_TIME 1e6 /* Seconds. */
#define GESSO_LARGEST 1e9      /* No number of a module is beyond this, whatever its limits. */

typedef struct GessoModuleLoad GessoModuleLoad;
typedef struct GessoEmission GessoEmission;

typedef struct {
    GessoModuleInfo info;

    unsigned at_birth; /* 1 << property, for each whose curve or parameter a particle reads once, when it is born. */
    int state_count;   /* Up to four numbers that it keeps in each particle. */
    bool kills;
    bool is_steady; /* Its `push` only adds its properties to the totals. */
    bool needs_source;
    bool draws; /* It has a batch of its own, and its `describe` and `look` are for that batch only. */

    /* When the system is loaded. False leaves the module out. */
    bool (*prepare)(GessoModule *module, GessoModuleLoad *load);
    GDestroyNotify free_baked;
    void (*describe)(const GessoModule *module,
                     GessoParticleBatch *batch); /* It may lengthen `stride`. The axis is normalised afterwards. */

    /* In each step */
    void (*pace)(GessoEmission *emission); /* Sets the emission's factors. */
    void (*emit)(GessoEmission *emission);
    void (*start)(GessoSpan *span);     /* Of particles that are being born. */
    void (*push)(GessoSpan *span);      /* Before they move: acceleration and drag. */
    void (*steer)(GessoSpan *span);     /* After they move: changes to that move, or to velocity. */
    void (*constrain)(GessoSpan *span); /* Last: collisions and killing. */
    void (*notice)(GessoSpan *span, const GessoHappening *happening);
    void (*line_up)(const GessoLineUp *line); /* After a step with births: all particles, on one thread. */

    /* At any moment, and leaving no trace */
    void (*displace)(GessoSpan *span); /* Offsets that siblings, events and surveys see too. */
    void (*look)(GessoSpan *span);
    void (*write)(GessoDrawing *drawing); /* In place of one record a particle; or, unless it `draws`, beside that. */
} GessoModuleType;

/* What the loader needs to foresee how many particles there will be, and for how long. */
typedef struct {
    double rate;       /* The most births a second, */
    double mean_rate;  /* the same over a whole loop, */
    double per_event;  /* for each event, */
    double burst;      /* and at once, */
    double bursts;     /* which is this many times a loop, */
    double interval;   /* at least this far apart, */
    double last;       /* and no later than this in the loop. */
    bool is_mortal;    /* It gives a lifetime, */
    double lifetime;   /* of at most this. */
    double drag;       /* The most that it adds, if it `is_steady`. */
    int property;      /* The one to blame. */
    unsigned occasion; /* 1 << GessoOccasion, for those on which it raises the event that `property` names, */
    double chance;     /* this often at most. */
} GessoForecast;

typedef struct GessoSetting GessoSetting;

struct GessoModule {
    const GessoModuleType *type;
    void *baked; /* Its own, from `prepare`. It does not change afterwards. */

    /* The simulation's */
    GessoSetting *settings;
    int kind;  /* Its type's place in the list. */
    int index; /* Among all the system's modules. */
    int first_state;
    uint64_t seed;
    GessoPlace place;
    GessoForecast forecast;
};

/* GESSO_MODULE(size_over_life) = {...}; defines the type in size-over-life.c. */
#define GESSO_MODULE(name) const GessoModuleType GESSO_KERNEL(gesso_module_##name)

#define GESSO_MODULE_SCHEMA(type_name, type_label, type_tip, table)                                                    \
    {                                                                                                                  \
        .name = (type_name), .label = (type_label), .tip = (type_tip), .properties = (table),                          \
        .property_count = G_N_ELEMENTS(table), .base = &gesso_module_base_schema                                       \
    }

/* ---- Settings as the file has them */

float gesso_module_get_number(const GessoModule *module, int property);         /* Of a plain number or switch. */
const float *gesso_module_get_numbers(const GessoModule *module, int property); /* Of a plain vector. */
int gesso_module_get_choice(const GessoModule *module, int property);           /* An index into its `options`. */
const char *gesso_module_get_text(const GessoModule *module, int property); /* Never NULL. A path is absolute, or "". */

/* The least and the most that any component can be; for a parameter, with the value that the file gives it. */
GessoRange gesso_module_get_extent(const GessoModule *module, int property);
double gesso_module_find_greatest_mean(const GessoModule *module, int property); /* Of one number, over its curve. */

/* ---- In `prepare`. A property that `refers_to` an emitter has been checked already. */

/* The message goes on from: Emitter "Sparks", burst count: */
void gesso_module_complain(GessoModuleLoad *load, GessoSeverity severity, int property, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* A new reference to the mesh in the file that a property names. NULL if there is none yet; any fault is reported. */
GessoMesh *gesso_module_find_mesh(GessoModuleLoad *load, int property);

void gesso_module_forecast(GessoModuleLoad *load, GessoForecast forecast);
double gesso_module_get_longest_loop(const GessoModuleLoad *load); /* Seconds. */

/* ---- In `pace` and `emit` */

/* Something that befell a particle in this step, in the world. */
typedef struct {
    float position[3], velocity[3], normal[3];
    float share; /* Of the step. */
    uint32_t particle;
    uint16_t name, emitter;
} GessoRaisedEvent;

typedef struct GessoEmissionWork GessoEmissionWork;

/* The part of a step that lies in one loop of the emitter. */
struct GessoEmission {
    const GessoModule *module;
    double from, to; /* Seconds into the loop. What is due after `from`, and up to `to`, is born now; */
    bool opens;      /* and what is due at `from` too, if the loop starts here. */
    double duration; /* Of this loop. */
    uint32_t loop;   /* From 0. */
    double speed;    /* Of the system, in metres a second. */
    float distance;  /* From the viewer. */
    double *memory;  /* One number that the module keeps from step to step. It starts at zero. */

    float spawn_factor, size_factor; /* For `pace` to set. A particle keeps the size factor that it is born with. */
    float factors_from;              /* The distance from which they hold. */

    /* A module with a property that `refers_to` an event is called once a step, even outside the loops. */
    const GessoRaisedEvent *events;
    size_t event_count;

    GessoEmissionWork *work;
};

/* A property at a time in the loop. Each `draw` has its own place in a range. */
float gesso_emission_sample(const GessoEmission *emission, int property, double time, uint32_t draw);
double gesso_emission_find_mean(const GessoEmission *emission, int property, uint32_t draw); /* Over its time. */
float gesso_emission_draw_lot(const GessoEmission *emission, uint32_t draw);                 /* From 0 up to 1. */
bool gesso_emission_is_named(const GessoEmission *emission, int property, const GessoRaisedEvent *event);

/* To the nearest for `turn` 0, and in later turns up as often as the fraction says, so that the mean is kept. */
GESSO_INLINE double gesso_round_fairly(double count, uint32_t turn)
{
    const uint32_t golden_step = 0x9e3779b9U;
    return floor(count + (uint32_t)(0x80000000U + turn * golden_step) * 0x1p-32);
}

/* `count` particles, from `first` seconds into the loop and `spacing` apart. */
void gesso_emit(GessoEmission *emission, double count, double first, double spacing);
/* Spreads births evenly over the emission at `rate` a second, and carries fractions over in its memory. */
void gesso_emit_steadily(GessoEmission *emission, double rate);
void gesso_emit_at_event(GessoEmission *emission, double count, const GessoRaisedEvent *event, float inherit);
