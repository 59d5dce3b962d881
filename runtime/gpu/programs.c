#include "runtime/gpu/programs.h"

#include "resources/core/serial.h"
#include "runtime/gpu/lru.h"

#include <epoxy/gl.h>
#include <string.h>

#define KEPT_PROGRAMS 32
#define LOG_SIZE 1024

/* A shader or a program. One that failed is kept too, so that it is not tried on every frame. */
typedef struct {
    GLuint name;
    uint64_t serial; /* GL uses a name again once it is free. */
    char *failure;
} Built;

/* What a draw asks for, by where its GLSL lies. That holds only while the effects live, so until the next trim. */
typedef struct {
    const char *glsl[GESSO_DRAWING_STAGE_COUNT];
    uint32_t features, blending;
} Request;

struct GessoPrograms {
    GessoLru *shaders, *programs;
    GHashTable *answers; /* From a Request to a GL name. It spares each draw the writing and hashing of its GLSL. */
};

static guint hash_request(gconstpointer data)
{
    const Request *request = data;
    return g_direct_hash(request->glsl[GESSO_STAGE_PIXEL]) ^ request->features;
}

static gboolean are_same_requests(gconstpointer first, gconstpointer second)
{
    return memcmp(first, second, sizeof(Request)) == 0;
}

static void free_shader(gpointer data)
{
    Built *shader = data;
    glDeleteShader(shader->name);
    g_free(shader->failure);
    g_free(shader);
}

static void free_program(gpointer data)
{
    Built *program = data;
    glDeleteProgram(program->name);
    g_free(program->failure);
    g_free(program);
}

GessoPrograms *gesso_programs_new(size_t room)
{
    GessoPrograms *self = g_new(GessoPrograms, 1);
    self->shaders = gesso_lru_new(room * 2 * KEPT_PROGRAMS, SIZE_MAX, free_shader);
    self->programs = gesso_lru_new(room * KEPT_PROGRAMS, SIZE_MAX, free_program);
    self->answers = g_hash_table_new_full(hash_request, are_same_requests, g_free, NULL);
    return self;
}

void gesso_programs_free(GessoPrograms *programs)
{
    g_hash_table_unref(programs->answers);
    gesso_lru_free(programs->programs);
    gesso_lru_free(programs->shaders);
    g_free(programs);
}

void gesso_programs_trim(GessoPrograms *programs)
{
    g_hash_table_remove_all(programs->answers);
    gesso_lru_trim(programs->programs);
    gesso_lru_trim(programs->shaders);
}

/* The first error of a driver's log, without its place in the GLSL, which the user did not write. */
static char *summarise(const char *log)
{
    const char *error = strstr(log, "error: ");
    const char *start = error ? error + strlen("error: ") : log;
    return g_strstrip(g_utf8_make_valid(start, (gssize)strcspn(start, "\n")));
}

static bool reads_second_output(const GessoBlendState *blend)
{
    const GessoBlend last =
        MAX(MAX(blend->source, blend->destination), MAX(blend->source_alpha, blend->destination_alpha));
    return blend->enabled && last >= GESSO_BLEND_SRC1_COLOUR;
}

/* NULL if it gives no colour. */
static char *find_first_output(const GString *glsl)
{
    static const char declaration[] = "layout(location = 0) out vec4 ";
    const char *found = strstr(glsl->str, declaration);
    return found ? g_strndup(found + strlen(declaration), strcspn(found + strlen(declaration), ";")) : NULL;
}

/* It clamps first, as a target of eight bits would, where NaN is 0. */
static void add_decoding(GString *glsl)
{
    g_autofree char *output = find_first_output(glsl);
    if (!output)
        return;
    g_string_replace(glsl, "void main()", "void gesso_shade_plainly()", 1);
    g_string_append_printf(
        glsl,
        "\nuniform vec3 " GESSO_DECODING_UNIFORM ";\n"
        "vec3 gesso_decode(vec3 c) {\n"
        "    return mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, lessThan(c, vec3(0.04045)));\n"
        "}\n"
        "vec4 gesso_to_light(vec4 given, vec3 how) {\n"
        "    vec4 c = mix(vec4(0.0), min(given, 1.0), greaterThan(given, vec4(0.0)));\n"
        "    float cover = how.z > 0.0 ? max(c.a, 1e-6) : 1.0;\n"
        "    vec3 covered = min(c.rgb, cover);\n"
        "    vec3 light = cover * gesso_decode(how.x * covered / cover) + gesso_decode(c.rgb - covered);\n"
        "    return vec4(min(how.y * light, 65504.0), c.a);\n"
        "}\n"
        "void main() { gesso_shade_plainly(); %s = gesso_to_light(%s, " GESSO_DECODING_UNIFORM "); }\n",
        output, output);
}

static void add_veil(GString *glsl)
{
    g_autofree char *output = find_first_output(glsl);
    if (!output)
        return;
    g_string_replace(glsl, "void main()", "void gesso_shade_clearly()", 1);
    g_string_append_printf(glsl,
                           "\nuniform vec4 " GESSO_VEIL_UNIFORM "[2];\n"
                           "vec4 gesso_add_haze(vec4 c, vec4 haze, float how) {\n"
                           "    return vec4(c.rgb * haze.a + haze.rgb * mix(1.0, clamp(c.a, 0.0, 1.0), how), c.a);\n"
                           "}\n"
                           "void main() { gesso_shade_clearly(); "
                           "%s = gesso_add_haze(%s, " GESSO_VEIL_UNIFORM "[0], " GESSO_VEIL_UNIFORM "[1].x); }\n",
                           output, output);
}

/* Targets have one sample, and a picture is the mean of several draws, so each draw tests another threshold. */
static void add_coverage_test(GString *glsl)
{
    g_autofree char *output = find_first_output(glsl);
    if (!output)
        return;
    g_string_replace(glsl, "void main()", "void gesso_shade()", 1);
    g_string_append_printf(glsl,
                           "\nuniform float " GESSO_COVERAGE_UNIFORM ";\n"
                           "void main() { gesso_shade(); if (%s.a < " GESSO_COVERAGE_UNIFORM ") discard; }\n",
                           output);
}

/* SPIRV-Cross gives each specialisation constant a macro, which is false until it is changed here. */
static void turn_on_features(GString *glsl, uint32_t features)
{
    for (int bit = 0; features >> bit != 0; bit++) {
        g_autofree char *off = g_strdup_printf("#define SPIRV_CROSS_CONSTANT_ID_%d false", bit);
        g_autofree char *on = g_strdup_printf("#define SPIRV_CROSS_CONSTANT_ID_%d true", bit);
        if (features >> bit & 1)
            g_string_replace(glsl, off, on, 1);
    }
}

/* Two of Direct3D's blend states are part of the pixel shader here. */
static GString *get_source(const GessoPass *pass, GessoStageKind kind, uint32_t features)
{
    GString *glsl = g_string_new(pass->stages[kind].glsl);
    turn_on_features(glsl, features & ~(GESSO_PROGRAM_DECODES | GESSO_PROGRAM_VEILS));
    if (kind == GESSO_STAGE_PIXEL && features & GESSO_PROGRAM_DECODES)
        add_decoding(glsl);
    if (kind == GESSO_STAGE_PIXEL && features & GESSO_PROGRAM_VEILS)
        add_veil(glsl);
    if (kind == GESSO_STAGE_PIXEL && reads_second_output(&pass->states.blend))
        g_string_replace(glsl, "layout(location = 1) out", "layout(location = 0, index = 1) out", 1);
    if (kind == GESSO_STAGE_PIXEL && pass->states.blend.alpha_to_coverage)
        add_coverage_test(glsl);
    return glsl;
}

static const Built *get_shader(GessoPrograms *self, const GessoPass *pass, GessoStageKind kind, uint32_t features)
{
    static const GLenum types[GESSO_DRAWING_STAGE_COUNT] = {GL_VERTEX_SHADER, GL_GEOMETRY_SHADER, GL_FRAGMENT_SHADER,
                                                            GL_TESS_CONTROL_SHADER, GL_TESS_EVALUATION_SHADER};
    g_autoptr(GString) glsl = get_source(pass, kind, features);
    /* An empty main() is the same text in any stage. */
    g_string_append_printf(glsl, "\n// %s\n", gesso_stage_get_name(kind));
    Built *shader = gesso_lru_find(self->shaders, glsl->str, glsl->len);
    if (shader)
        return shader;

    shader = g_new0(Built, 1);
    shader->name = glCreateShader(types[kind]);
    shader->serial = gesso_next_serial();
    glShaderSource(shader->name, 1, (const char *const *)&glsl->str, NULL);
    glCompileShader(shader->name);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader->name, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[LOG_SIZE] = "";
        glGetShaderInfoLog(shader->name, sizeof log, NULL, log);
        shader->failure = summarise(log);
    }
    gesso_lru_add(self->shaders, glsl->str, glsl->len, shader, 0);
    return shader;
}

static const Built *get_program(GessoPrograms *self, const Built *const shaders[GESSO_DRAWING_STAGE_COUNT])
{
    uint64_t key[GESSO_DRAWING_STAGE_COUNT];
    for (int kind = 0; kind < GESSO_DRAWING_STAGE_COUNT; kind++)
        key[kind] = shaders[kind] ? shaders[kind]->serial : 0;
    Built *program = gesso_lru_find(self->programs, key, sizeof key);
    if (program)
        return program;

    program = g_new0(Built, 1);
    program->name = glCreateProgram();
    for (int kind = 0; kind < GESSO_DRAWING_STAGE_COUNT; kind++)
        if (shaders[kind])
            glAttachShader(program->name, shaders[kind]->name);
    glLinkProgram(program->name);
    GLint linked = GL_FALSE;
    glGetProgramiv(program->name, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[LOG_SIZE] = "";
        glGetProgramInfoLog(program->name, sizeof log, NULL, log);
        program->failure = summarise(log);
    }
    gesso_lru_add(self->programs, key, sizeof key, program, 0);
    return program;
}

bool gesso_programs_check_version(const GessoPass *pass, GessoSeverity severity, GessoDiagnostics *problems)
{
    for (int step = 0; step < GESSO_DRAWING_STAGE_COUNT; step++) {
        const GessoStageKind kind = gesso_stage_order[step];
        const GessoStage *stage = &pass->stages[kind];
        const bool tessellates = kind == GESSO_STAGE_HULL || kind == GESSO_STAGE_DOMAIN;
        if (!stage->entry || !(tessellates || g_str_has_prefix(stage->glsl, "#version 4")) || epoxy_gl_version() >= 40)
            continue;
        g_autofree char *message = g_strdup_printf(
            "pass %s cannot be drawn, as its %s shader %s needs OpenGL 4.0 and the graphics driver has "
            "%d.%d; update the driver, or use another technique",
            pass->name, gesso_stage_get_name(kind), stage->entry, epoxy_gl_version() / 10, epoxy_gl_version() % 10);
        gesso_diagnostics_add(problems, &(GessoDiagnostic){severity, pass->place, message});
        return false;
    }
    return true;
}

static GLuint find_or_link(GessoPrograms *programs, const GessoPass *pass, uint32_t features,
                           GessoDiagnostics *problems)
{
    if (!pass->stages[GESSO_STAGE_VERTEX].entry) {
        gesso_diagnostics_error(problems, pass->place, "pass %s has no vertex shader; give it one with SetVertexShader",
                                pass->name);
        return 0;
    }

    if (!gesso_programs_check_version(pass, GESSO_SEVERITY_ERROR, problems))
        return 0;

    const Built *shaders[GESSO_DRAWING_STAGE_COUNT] = {NULL};
    for (int kind = 0; kind < GESSO_DRAWING_STAGE_COUNT; kind++) {
        if (!pass->stages[kind].entry)
            continue;
        shaders[kind] = get_shader(programs, pass, kind, features);
        if (shaders[kind]->failure) {
            gesso_diagnostics_error(problems, pass->place,
                                    "the %s shader %s needs something that the graphics driver lacks in OpenGL 3.3: %s",
                                    gesso_stage_get_name(kind), pass->stages[kind].entry, shaders[kind]->failure);
            return 0;
        }
    }

    const Built *program = get_program(programs, shaders);
    if (program->failure) {
        gesso_diagnostics_error(problems, pass->place, "the graphics driver cannot link the shaders of pass %s: %s",
                                pass->name, program->failure);
        return 0;
    }
    return program->name;
}

unsigned gesso_programs_get(GessoPrograms *programs, const GessoPass *pass, uint32_t features,
                            GessoDiagnostics *problems)
{
    const GessoBlendState *blend = &pass->states.blend;
    Request request = {.features = features, .blending = 2U * reads_second_output(blend) + blend->alpha_to_coverage};
    for (int kind = 0; kind < GESSO_DRAWING_STAGE_COUNT; kind++)
        request.glsl[kind] = pass->stages[kind].entry ? pass->stages[kind].glsl : NULL;
    GLuint name = GPOINTER_TO_UINT(g_hash_table_lookup(programs->answers, &request));
    if (name)
        return name;
    name = find_or_link(programs, pass, features, problems);
    if (name)
        g_hash_table_insert(programs->answers, g_memdup2(&request, sizeof request), GUINT_TO_POINTER(name));
    return name;
}
