#include "runtime/gpu/target.h"

#include <epoxy/gl.h>

/* llvmpipe compiles other code to read a texture whose side is a power of two, so no target has such a side. */
static int pad(int side, int limit)
{
    return MIN(MAX(side | 1, 3), limit);
}

static void attach_colour(GessoTarget *target, int width, int height)
{
    const GLint format = target->format == GESSO_PIXELS_RGBA16F ? GL_RGBA16F : GL_RGBA8;
    glGenTextures(1, &target->colour);
    glBindTexture(GL_TEXTURE_2D, target->colour);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    glTexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->colour, 0);
}

static void attach_depth(GessoTarget *target, int width, int height)
{
    glGenRenderbuffers(1, &target->depth);
    glBindRenderbuffer(GL_RENDERBUFFER, target->depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, target->depth);
}

bool gesso_target_prepare(GessoTarget *target, int width, int height, GessoPixelFormat format, bool with_depth,
                          GessoDiagnostics *problems)
{
    if (target->width == width && target->height == height && target->format == format &&
        (target->depth != 0) == with_depth)
        return true;

    gesso_target_release(target);
    GLint limit = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    if (width > limit || height > limit) {
        gesso_diagnostics_error(problems, (GessoPlace){0},
                                "this graphics driver draws at most %d pixels a side; ask for a smaller picture",
                                limit);
        return false;
    }

    *target = (GessoTarget){.width = width, .height = height, .format = format};
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    attach_colour(target, pad(width, limit), pad(height, limit));
    if (with_depth)
        attach_depth(target, pad(width, limit), pad(height, limit));
    if (glGetError() == GL_NO_ERROR && glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
        return true;

    gesso_target_release(target);
    gesso_diagnostics_error(problems, (GessoPlace){0},
                            "there is not enough graphics memory for %d x %d pixels; ask for a smaller picture", width,
                            height);
    return false;
}

void gesso_target_release(GessoTarget *target)
{
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(1, &target->colour);
    glDeleteRenderbuffers(1, &target->depth);
    *target = (GessoTarget){0};
}

static void bind_whole(const GessoTarget *target)
{
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glDisable(GL_SCISSOR_TEST);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

void gesso_target_clear_colour(GessoTarget *target, const float colour[4])
{
    bind_whole(target);
    glClearBufferfv(GL_COLOR, 0, colour);
}

void gesso_target_clear_depth(GessoTarget *target)
{
    bind_whole(target);
    glDepthMask(GL_TRUE);
    glStencilMask(0xff);
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 0);
}

void gesso_target_copy_colour(GessoTarget *target, const GessoTarget *source)
{
    const int width = target->width;
    const int height = target->height;
    bind_whole(target);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, source->framebuffer);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void gesso_target_read(const GessoTarget *target, uint8_t *rgba)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    glReadPixels(0, 0, target->width, target->height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
}
