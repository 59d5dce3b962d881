#include "tests/runtime/hosts/host.h"

#include <epoxy/egl.h>
#include <math.h>

#define DOT(blend, more)                                                                                               \
    "<particles version='1'><emitter material='flat.fx' blend='" blend "' " more "><burst time='0' count='1'/>"        \
    "<lifetime seconds='9'/><size value='2'/><colour value='1 1 1 0.5'/></emitter></particles>"

static const char *const files[][2] = {
    {"project.xml", "<project version='1'/>"},
    {"flat.fx", "#include \"gesso.fxh\"\ncbuffer cbMaterial { float3 Colour = {0.5, 0.25, 0.1}; float Sunlit = 0; };\n"
                "float4 PS(GessoPixel p) : SV_Target { return p.Colour * float4(lerp(Colour, gessoLightColour * "
                "dot(GessoNormal(p), gessoToLight), Sunlit), 1); }\n"
                "technique10 T { pass { SetVertexShader(CompileShader(vs_4_0, GessoVS())); "
                "SetPixelShader(CompileShader(ps_4_0, PS())); } }"},
    {"flat.material.xml", "<material version='1' effect='flat.fx'/>"},
    {"plain.fx", "float4x4 Wvp : WorldViewProjection;\n"
                 "float4 VS(float3 p : POSITION, inout float2 uv : TEXCOORD0, inout float4 c : COLOR) : SV_Position "
                 "{ return mul(float4(p, 1), Wvp); }\n"
                 "float4 PS(float2 uv : TEXCOORD0, float4 c : COLOR) : SV_Target { return c * float4(uv, 0.5, 1); }\n"
                 "technique10 T { pass { SetVertexShader(CompileShader(vs_4_0, VS())); "
                 "SetPixelShader(CompileShader(ps_4_0, PS())); } }"},
    {"cut.fx", "float4x4 Wvp : WorldViewProjection; float3 Colour = {0, 0, 1};\n"
               "struct V { float4 p : SV_Position; }; V VS(float4 p : POSITION) { V v = {mul(p, Wvp)}; return v; }\n"
               "struct F { float e[3] : SV_TessFactor; float i : SV_InsideTessFactor; };\n"
               "F Cuts() { F f = {{2, 2, 2}, 2}; return f; }\n"
               "[domain(\"tri\")] [partitioning(\"integer\")] [outputtopology(\"triangle_cw\")]\n"
               "[outputcontrolpoints(3)] [patchconstantfunc(\"Cuts\")]\n"
               "V HS(InputPatch<V, 3> c, uint i : SV_OutputControlPointID) { return c[i]; }\n"
               "[domain(\"tri\")] V DS(F f, float3 b : SV_DomainLocation, const OutputPatch<V, 3> c) "
               "{ V v = {b.x * c[0].p + b.y * c[1].p + b.z * c[2].p}; return v; }\n"
               "float4 PS() : SV_Target { return float4(Colour / 5, 1); }\n"
               "technique11 T { pass { SetVertexShader(CompileShader(vs_5_0, VS())); "
               "SetHullShader(CompileShader(hs_5_0, HS())); SetDomainShader(CompileShader(ds_5_0, DS())); "
               "SetPixelShader(CompileShader(ps_5_0, PS())); } }"},
    {"cut.material.xml", "<material version='1' effect='cut.fx'/>"},
    {"dot.material.xml", "<material version='1' effect='stock:effects/unlit.fx'>"
                         "<texture name='ColourMap' file='stock:textures/particles/spark.png'/></material>"},
    {"lens.material.xml",
     "<material version='1' effect='stock:effects/surfaces/glass.fx'><param name='Index' value='2'/>"
     "<param name='Tint' value='1 1 1'/><param name='Dispersion' value='0'/></material>"},
    {"added.particles.xml", DOT("additive", "")},
    {"blended.particles.xml", DOT("alpha", "")},
    {"soft.particles.xml", DOT("additive", "softness='2'")},
    {"guard.actor.xml",
     "<actor version='1' model='stock:models/guard.glb'><clip name='Once' take='Jump' loop='false'/></actor>"},
    {"scale.fx", "#define LIGHT 0 // GUI_TOGGLE\n#if LIGHT\n#define GESSO_POST_LINEAR\n#endif\n"
                 "#include \"lib/post.fxh\"\nfloat Times = 1;\n"
                 "float4 PS(GessoPostPixel p) : SV_Target { return float4(Times * GessoPostColour(p.UV), 1); }\n"
                 "technique11 T { pass { GESSO_POST_PASS(PS()) } }"},
    {"post.level.xml",
     "<level version='1'><post effect='scale.fx'><define name='LIGHT' value='1'/>"
     "<param name='Times' value='0.5'/></post>"
     "<post name='Dim' effect='scale.fx' enabled='false'><param name='Times' value='0'/></post></level>"},
    {"speed.fx", "#include \"lib/post.fxh\"\n"
                 "float4 PS(GessoPostPixel p) : SV_Target { return float4(0.5 + 15 * GessoPostMotion(p.UV), 0, 1); }\n"
                 "technique11 T { pass { GESSO_POST_PASS(PS()) } }"},
    {"speed.level.xml", "<level version='1'><post effect='speed.fx'/></level>"},
    {"sign.level.xml", "<level version='1'><text font='stock:textures/lettering/pixel-font.png'/></level>"},
    {"yard.level.xml", "<level version='1'><box position='0 -1.5 0' size='8 1 8'/><box position='1 0 0'/></level>"},
};

static EGLDisplay display;
static EGLContext context;
static EGLSurface surface;
static char *pack;

static void build_pack(void)
{
    g_autofree char *folder = g_canonicalize_filename("project", NULL);
    g_mkdir_with_parents(folder, 0700);
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = g_build_filename(folder, files[i][0], NULL);
        g_assert_true(g_file_set_contents(path, files[i][1], -1, NULL));
    }
    g_autofree char *program = g_build_filename(g_getenv("GESSO_PROGRAMS"), "gesso-cli", NULL);
    const char *arguments[] = {program, "build", folder, "-o", "built", NULL};
    int status = 0;
    g_assert_true(g_spawn_sync(NULL, (char **)arguments, NULL, G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL, NULL,
                               &status, NULL));
    g_assert_cmpint(status, ==, 0);
    pack = g_canonicalize_filename("built/game.pak", NULL);
}

const char *host_get_pack(void)
{
    return pack;
}

void host_drop_context(void)
{
    if (!context)
        return;
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display, context);
    eglDestroySurface(display, surface);
    context = NULL;
}

void host_use_context(bool is_compatible)
{
    const EGLint wanted[] = {
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_RED_SIZE, 8, EGL_DEPTH_SIZE, 24,
        EGL_NONE};
    const EGLint profile =
        is_compatible ? EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT : EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT;
    const EGLint version[] = {
        EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK, profile, EGL_NONE};
    host_drop_context();
    display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    g_assert_true(eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API));
    EGLConfig configs[64];
    EGLint count = 0;
    EGLint red = 0;
    eglChooseConfig(display, wanted, configs, G_N_ELEMENTS(configs), &count);
    int chosen = 0;
    while (chosen < count && eglGetConfigAttrib(display, configs[chosen], EGL_RED_SIZE, &red) && red != 8)
        chosen++;
    g_assert_cmpint(chosen, <, count);
    surface = eglCreatePbufferSurface(display, configs[chosen],
                                      (EGLint[]){EGL_WIDTH, 2 * SIDE, EGL_HEIGHT, 2 * SIDE, EGL_NONE});
    context = eglCreateContext(display, configs[chosen], EGL_NO_CONTEXT, version);
    g_assert_true(eglMakeCurrent(display, surface, surface, context));
}

static GLuint make_framebuffer(FrameKind kind, GLuint buffers[2])
{
    const bool has_stencil = kind.depth == GL_DEPTH24_STENCIL8 || kind.depth == GL_DEPTH32F_STENCIL8;
    const GLenum attachments[] = {GL_COLOR_ATTACHMENT0,
                                  has_stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT};
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenRenderbuffers(2, buffers);
    for (int i = 0; i < (kind.depth ? 2 : 1); i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffers[i]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, kind.samples, i == 0 ? kind.colour : kind.depth, 2 * SIDE,
                                         2 * SIDE);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachments[i], GL_RENDERBUFFER, buffers[i]);
    }
    g_assert_cmphex(glCheckFramebufferStatus(GL_FRAMEBUFFER), ==, GL_FRAMEBUFFER_COMPLETE);
    return framebuffer;
}

static void note_message(const GessoMessage *message, void *data)
{
    g_test_message("%s: %s", message->file, message->text);
}

Host *host_new(FrameKind kind)
{
    if (!pack)
        build_pack();
    if (!context)
        host_use_context(false);
    Host *host = g_new0(Host, 1);
    host->kind = kind;
    host->world = gesso_world_new(&(GessoWorldOptions){.size = sizeof(GessoWorldOptions), .log = note_message});
    g_assert_true(gesso_world_open_pack(host->world, pack));
    host->painter = gesso_painter_new();
    host->options.size = sizeof host->options;
    gesso_draw_options_set_camera(&host->options, (float[]){0, 0, EYE}, (float[]){0, 0, 0}, 90, 1, NEAREST, FURTHEST);
    host->framebuffer = kind.colour ? make_framebuffer(kind, host->buffers) : 0;
    glBindFramebuffer(GL_FRAMEBUFFER, host->framebuffer);
    glViewport(LEFT, BOTTOM, SIDE, SIDE);
    glClearColor(0, 0, 0, 0);
    glClearDepth(1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    return host;
}

void host_free(Host *host)
{
    gesso_painter_free(host->painter);
    gesso_world_free(host->world);
    glDeleteFramebuffers(1, &host->framebuffer);
    glDeleteRenderbuffers(2, host->buffers);
    g_assert_cmphex(glGetError(), ==, GL_NO_ERROR);
    g_free(host);
}

void host_paint(int first, int count, const float colour[4], float depth)
{
    glEnable(GL_SCISSOR_TEST);
    glScissor(LEFT + first, BOTTOM, count, SIDE);
    glClearBufferfv(GL_COLOR, 0, colour);
    glClearBufferfv(GL_DEPTH, 0, &depth);
    glDisable(GL_SCISSOR_TEST);
}

float host_get_depth(const Host *host, float distance)
{
    const float depth = (1 / NEAREST - 1 / distance) / (1 / NEAREST - 1 / FURTHEST);
    return host->options.depth_is_reversed ? 1 - depth : depth;
}

GessoActorId host_add_quad(Host *host, const char *material, float x, float z)
{
    const GessoMaterialOptions options = {
        .size = sizeof options, .path = material, .shape = "quad", .pose.position = {x, 0, z}};
    const GessoActorId id = gesso_actor_create_from_material(host->world, &options);
    g_assert_cmpuint(id.generation, >, 0);
    return id;
}

void host_draw(Host *host)
{
    const char *fault = NULL;
    if (!gesso_painter_draw(host->painter, host->world, &host->options))
        gesso_world_get_error(host->world, &fault);
    g_assert_cmpstr(fault, ==, NULL);
}

Picture *host_read(const Host *host)
{
    Picture *picture = g_new0(Picture, 1);
    GLuint buffers[2] = {0};
    const GLuint mean =
        host->kind.samples ? make_framebuffer((FrameKind){host->kind.colour, host->kind.depth, 0}, buffers) : 0;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, host->framebuffer);
    if (mean) {
        glBlitFramebuffer(0, 0, 2 * SIDE, 2 * SIDE, 0, 0, 2 * SIDE, 2 * SIDE, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT,
                          GL_NEAREST);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, mean);
    }
    glReadPixels(LEFT, BOTTOM, SIDE, SIDE, GL_RGBA, GL_FLOAT, picture->colour);
    if (host->kind.depth || !host->kind.colour)
        glReadPixels(LEFT, BOTTOM, SIDE, SIDE, GL_DEPTH_COMPONENT, GL_FLOAT, picture->depth);
    glDeleteFramebuffers(1, &mean);
    glDeleteRenderbuffers(2, buffers);
    glBindFramebuffer(GL_FRAMEBUFFER, host->framebuffer);
    g_assert_cmphex(glGetError(), ==, GL_NO_ERROR);
    return picture;
}

float encode(float light)
{
    return light <= 0.0031308f ? 12.92f * light : 1.055f * powf(light, 1 / 2.4f) - 0.055f;
}

float decode(float shown)
{
    return shown <= 0.04045f ? shown / 12.92f : powf((shown + 0.055f) / 1.055f, 2.4f);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_frame_tests();
    add_actor_tests();
    add_text_tests();
    add_state_tests();
    const int result = test_run();
    host_drop_context();
    g_free(pack);
    return result;
}
