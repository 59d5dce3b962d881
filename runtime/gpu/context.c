#include "runtime/gpu/context.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>
#include <gmodule.h>
#include <string.h>

#define MAX_DEVICES 16

struct GessoContext {
    EGLDisplay display;
    EGLContext context;
    EGLSurface surface; /* Only where the driver cannot do without one. */
    char *renderer_name;
};

/* libepoxy aborts when it cannot open a library, so look first. */
static bool can_open(const char *library)
{
    GModule *module = g_module_open(library, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);
    if (module)
        g_module_make_resident(module);
    return module != NULL;
}

static bool client_has(const char *extension)
{
    const char *all = eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
    g_auto(GStrv) names = g_strsplit(all ? all : "", " ", -1);
    return g_strv_contains((const char *const *)names, extension);
}

/* The display stays initialised: it is shared by every context of the process, a toolkit's among them. */
static void release(GessoContext *self)
{
    if (self->context != EGL_NO_CONTEXT) {
        eglMakeCurrent(self->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(self->display, self->context);
    }
    if (self->surface != EGL_NO_SURFACE)
        eglDestroySurface(self->display, self->surface);
    self->context = EGL_NO_CONTEXT;
    self->surface = EGL_NO_SURFACE;
}

static bool try_display(GessoContext *self, EGLDisplay display)
{
    static const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
    static const EGLint version[] = {
        EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    static const EGLint one_pixel[] = {EGL_WIDTH, 1, EGL_HEIGHT, 1, EGL_NONE};

    EGLConfig config = NULL;
    EGLint count = 0;
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API))
        return false;
    if (!eglChooseConfig(display, wanted, &config, 1, &count) || count == 0)
        return false;

    self->display = display;
    self->context = eglCreateContext(display, config, EGL_NO_CONTEXT, version);
    if (self->context == EGL_NO_CONTEXT)
        return false;
    if (!epoxy_has_egl_extension(display, "EGL_KHR_surfaceless_context"))
        self->surface = eglCreatePbufferSurface(display, config, one_pixel);
    if (eglMakeCurrent(display, self->surface, self->surface, self->context))
        return true;
    release(self);
    return false;
}

/* libepoxy's own lookup of these functions needs a current display, which is what they are to find. */
static EGLDisplay get_platform_display(EGLenum platform, void *native)
{
    PFNEGLGETPLATFORMDISPLAYEXTPROC get = (void *)eglGetProcAddress("eglGetPlatformDisplayEXT");
    return get ? get(platform, native, NULL) : EGL_NO_DISPLAY;
}

static bool try_surfaceless(GessoContext *self)
{
    return client_has("EGL_MESA_platform_surfaceless") &&
           try_display(self, get_platform_display(EGL_PLATFORM_SURFACELESS_MESA, NULL));
}

static bool try_devices(GessoContext *self)
{
    PFNEGLQUERYDEVICESEXTPROC query = (void *)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!client_has("EGL_EXT_platform_device") || !query || !query(MAX_DEVICES, devices, &count))
        return false;
    for (int i = 0; i < count; i++)
        if (try_display(self, get_platform_display(EGL_PLATFORM_DEVICE_EXT, devices[i])))
            return true;
    return false;
}

GessoContext *gesso_context_new(GessoDiagnostics *problems)
{
    if (!can_open("libEGL.so.1") || !(can_open("libGL.so.1") || can_open("libOpenGL.so.0"))) {
        gesso_diagnostics_error(problems, (GessoPlace){0},
                                "the EGL and OpenGL libraries are missing; install libegl1, libgl1 and a driver such "
                                "as libgl1-mesa-dri");
        return NULL;
    }

    g_autoptr(GessoContext) self = g_new0(GessoContext, 1);
    if (!try_surfaceless(self) && !try_devices(self) && !try_display(self, eglGetDisplay(EGL_DEFAULT_DISPLAY))) {
        gesso_diagnostics_error(problems, (GessoPlace){0},
                                "no graphics driver offers OpenGL 3.3 through EGL; update the driver, or install "
                                "libegl-mesa0 and libgl1-mesa-dri to draw in software");
        return NULL;
    }
    const char *name = (const char *)glGetString(GL_RENDERER);
    self->renderer_name = g_utf8_make_valid(name ? name : "unknown", -1);
    return g_steal_pointer(&self);
}

void gesso_context_free(GessoContext *context)
{
    if (!context)
        return;
    release(context);
    eglReleaseThread();
    g_free(context->renderer_name);
    g_free(context);
}

const char *gesso_context_get_renderer_name(const GessoContext *context)
{
    return context->renderer_name;
}

bool gesso_context_is_software(const GessoContext *context)
{
    static const char *const names[] = {"llvmpipe", "softpipe", "SwiftShader", "Software Rasterizer"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (strstr(context->renderer_name, names[i]))
            return true;
    return false;
}
