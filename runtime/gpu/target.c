#include "runtime/gpu/target.h"

#include <epoxy/gl.h>

/* llvmpipe compiles other code to read a texture whose side is a power of two, so no target has such a side. */
static int pad(int side, int limit)
{
    return MIN(MAX(side | 1, 3), limit);
}

static GLuint attach(const GessoTarget *target, GLenum attachment, GLint stored, GLenum channels, GLenum type)
{
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    glTexImage2D(GL_TEXTURE_2D, 0, stored, target->stored_width, target->stored_height, 0, channels, type, NULL);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
    return texture;
}

static bool begin(GessoTarget *target, int width, int height, GessoPixelFormat format, GessoDiagnostics *problems)
{
    gesso_target_release(target);
    GLint limit = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    if (width > limit || height > limit) {
        gesso_diagnostics_error(problems, (GessoPlace){0},
                                "this graphics driver draws at most %d pixels a side; ask for a smaller picture",
                                limit);
        return false;
    }

    *target = (GessoTarget){width, height, pad(width, limit), pad(height, limit), .format = format};
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    return true;
}

static bool finish(GessoTarget *target, GessoDiagnostics *problems)
{
    const int width = target->width;
    const int height = target->height;
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
        return true;

    glGetError(); /* Or the next draw would take it for its own. */
    gesso_target_release(target);
    gesso_diagnostics_error(problems, (GessoPlace){0},
                            "there is not enough graphics memory for %d x %d pixels; ask for a smaller picture", width,
                            height);
    return false;
}

bool gesso_target_prepare(GessoTarget *target, int width, int height, GessoPixelFormat format, bool with_depth,
                          GessoDiagnostics *problems)
{
    if (target->width == width && target->height == height && target->format == format &&
        (target->depth != 0) == with_depth)
        return true;
    if (!begin(target, width, height, format, problems))
        return false;
    const GLint plain = format == GESSO_PIXELS_RGBA16F ? GL_RGBA16F : GL_RGBA8;
    const GLint stored = format == GESSO_PIXELS_RGBA32F ? GL_RGBA32F : plain;
    target->colour = attach(target, GL_COLOR_ATTACHMENT0, stored, GL_RGBA, GL_UNSIGNED_BYTE);
    if (with_depth)
        target->depth =
            attach(target, GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8);
    return finish(target, problems);
}

bool gesso_target_prepare_depth(GessoTarget *target, int width, int height, GessoDiagnostics *problems)
{
    if (target->width == width && target->height == height)
        return true;
    if (!begin(target, width, height, GESSO_PIXELS_RGBA8, problems))
        return false;
    target->depth = attach(target, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    return finish(target, problems);
}

bool gesso_target_prepare_depth_like(GessoTarget *target, int width, int height, const GessoTarget *model,
                                     GessoDiagnostics *problems)
{
    const GLenum format = model->depth_format;
    if (target->width == width && target->height == height && target->depth_format == format &&
        target->samples == model->samples)
        return true;
    if (!begin(target, width, height, GESSO_PIXELS_RGBA8, problems))
        return false;
    target->depth_format = format;
    target->samples = model->samples;
    const bool has_stencil = format == GL_DEPTH24_STENCIL8 || format == GL_DEPTH32F_STENCIL8;
    const GLenum attachment = has_stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT;
    if (model->samples > 0) {
        glGenTextures(1, &target->depth);
        glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, target->depth);
        glTexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, model->samples, format, width, height, GL_TRUE);
        glFramebufferTexture(GL_FRAMEBUFFER, attachment, target->depth, 0);
    } else {
        target->depth = attach(target, attachment, (GLint)format, has_stencil ? GL_DEPTH_STENCIL : GL_DEPTH_COMPONENT,
                               has_stencil ? GL_UNSIGNED_INT_24_8 : GL_FLOAT);
    }
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    return finish(target, problems);
}

void gesso_target_release(GessoTarget *target)
{
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(1, &target->colour);
    glDeleteTextures(1, &target->depth);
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

static void copy(GessoTarget *target, const GessoTarget *source, GLbitfield buffers)
{
    const int width = target->width;
    const int height = target->height;
    bind_whole(target);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, source->framebuffer);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, buffers, GL_NEAREST);
}

void gesso_target_copy_colour(GessoTarget *target, const GessoTarget *source)
{
    copy(target, source, GL_COLOR_BUFFER_BIT);
}

/* With the stencil, which shares its memory, so that this is a plain copy. */
void gesso_target_copy_depth(GessoTarget *target, const GessoTarget *source)
{
    copy(target, source, GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

void gesso_target_read(const GessoTarget *target, uint8_t *rgba)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    glReadPixels(0, 0, target->width, target->height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
}

void gesso_target_read_floats(const GessoTarget *target, float *rgba)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    glReadPixels(0, 0, target->width, target->height, GL_RGBA, GL_FLOAT, rgba);
}

void gesso_target_write_floats(GessoTarget *target, const float *rgba)
{
    glBindTexture(GL_TEXTURE_2D, target->colour);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, target->width, target->height, GL_RGBA, GL_FLOAT, rgba);
}

void gesso_target_clear_depth_in(GessoTarget *target, GessoArea area)
{
    bind_whole(target);
    glEnable(GL_SCISSOR_TEST);
    glScissor(area.x, area.y, area.width, area.height);
    glDepthMask(GL_TRUE);
    glClearBufferfv(GL_DEPTH, 0, (const float[]){1});
}

void gesso_target_copy_depth_in(GessoTarget *target, const GessoTarget *source, GessoArea area)
{
    const int right = area.x + area.width;
    const int bottom = area.y + area.height;
    bind_whole(target);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, source->framebuffer);
    glBlitFramebuffer(area.x, area.y, right, bottom, area.x, area.y, right, bottom, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
}
