#include "runtime/gpu/textures.h"

#include "runtime/gpu/lru.h"
#include "runtime/gpu/mips.h"

#include <epoxy/gl.h>

#define KEPT_TEXTURES 64
#define KEPT_BYTES ((size_t)256 << 20)

static const GLenum targets[] = {
    [GESSO_TEXTURE_2D] = GL_TEXTURE_2D,
    [GESSO_TEXTURE_CUBE] = GL_TEXTURE_CUBE_MAP,
    [GESSO_TEXTURE_1D] = GL_TEXTURE_1D,
    [GESSO_TEXTURE_3D] = GL_TEXTURE_3D,
    [GESSO_TEXTURE_1D_ARRAY] = GL_TEXTURE_1D_ARRAY,
    [GESSO_TEXTURE_2D_ARRAY] = GL_TEXTURE_2D_ARRAY,
    [GESSO_TEXTURE_2D_MULTISAMPLE] = GL_TEXTURE_2D_MULTISAMPLE,
    [GESSO_TEXTURE_BUFFER] = GL_TEXTURE_BUFFER,
};

typedef struct {
    GLint stored;
    GLenum channels, type;
    bool gains_mips;
} Format;

static const Format formats[][2] = {
    [GESSO_TEXELS_PLAIN] = {{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, true}, {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, true}},
    [GESSO_TEXELS_SRGB] = {{GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, true},
                           {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, true}},
    [GESSO_TEXELS_DEPTH] = {{GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, false},
                            {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, false}},
    [GESSO_TEXELS_INT] = {{GL_RGBA8I, GL_RGBA_INTEGER, GL_BYTE, false}, {GL_RGBA16I, GL_RGBA_INTEGER, GL_SHORT, false}},
    [GESSO_TEXELS_UINT] = {{GL_RGBA8UI, GL_RGBA_INTEGER, GL_UNSIGNED_BYTE, false},
                           {GL_RGBA16UI, GL_RGBA_INTEGER, GL_UNSIGNED_SHORT, false}},
};

typedef struct {
    GLuint name, buffer;
} Texture;

struct GessoTextures {
    GessoLru *cache;
};

static void free_texture(gpointer data)
{
    Texture *texture = data;
    glDeleteTextures(1, &texture->name);
    glDeleteBuffers(1, &texture->buffer);
    g_free(texture);
}

GessoTextures *gesso_textures_new(void)
{
    GessoTextures *textures = g_new(GessoTextures, 1);
    textures->cache = gesso_lru_new(KEPT_TEXTURES, KEPT_BYTES, free_texture);
    return textures;
}

void gesso_textures_free(GessoTextures *textures)
{
    gesso_lru_free(textures->cache);
    g_free(textures);
}

void gesso_textures_trim(GessoTextures *textures)
{
    gesso_lru_trim(textures->cache);
}

static float *extract_red(const uint8_t *pixels, GessoPixelFormat format, size_t count)
{
    const uint16_t *halves = (const void *)pixels;
    float *red = g_new(float, count);
    for (size_t i = 0; i < count; i++)
        red[i] = format == GESSO_PIXELS_RGBA8 ? (float)pixels[4 * i] / 255 : gesso_half_to_float(halves[4 * i]);
    return red;
}

typedef struct {
    int mip, face, width, height;
    const uint8_t *pixels;
} Level;

static void upload_level(Level level, GessoPixelFormat source, GLenum target, const Format *format)
{
    const void *pixels = level.pixels;
    g_autofree float *depths = NULL;
    if (format->channels == GL_DEPTH_COMPONENT) {
        depths = extract_red(pixels, source, (size_t)level.width * level.height);
        pixels = depths;
    }

    const GLenum side = target == GL_TEXTURE_CUBE_MAP ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)level.face : target;
    if (target == GL_TEXTURE_1D)
        glTexImage1D(target, level.mip, format->stored, level.width, 0, format->channels, format->type, pixels);
    else if (target == GL_TEXTURE_3D || target == GL_TEXTURE_2D_ARRAY)
        glTexImage3D(target, level.mip, format->stored, level.width, level.height, 1, 0, format->channels, format->type,
                     pixels);
    else
        glTexImage2D(side, level.mip, format->stored, level.width, level.height, 0, format->channels, format->type,
                     pixels);
}

static void upload_levels(const GessoImage *image, GLenum target, const Format *format)
{
    const int height = target == GL_TEXTURE_1D || target == GL_TEXTURE_1D_ARRAY ? 1 : image->height;
    const int whole_chain = (int)g_bit_storage(MAX(image->width, height));
    const int mips = image->mips == 1 && format->gains_mips ? whole_chain : MIN(image->mips, whole_chain);
    glTexParameteri(target, GL_TEXTURE_MAX_LEVEL, mips - 1);
    for (int face = 0; face < image->faces; face++) {
        g_autofree uint8_t *made = NULL;
        Level level = {0};
        for (int mip = 0; mip < mips; mip++) {
            if (mip >= image->mips) {
                uint8_t *next = gesso_mip_new_next(level.pixels, level.width, level.height, image->format,
                                                   format->stored == GL_SRGB8_ALPHA8);
                g_free(made);
                made = next;
            }
            level = (Level){mip, face, MAX(image->width >> mip, 1), MAX(height >> mip, 1),
                            made ? made : gesso_image_get_pixels(image, mip, face)};
            upload_level(level, image->format, target, format);
        }
    }
}

static void upload_buffer(Texture *texture, const GessoImage *image, const Format *format)
{
    const GLsizeiptr texel_size = image->format == GESSO_PIXELS_RGBA8 ? 4 : 8;
    glGenBuffers(1, &texture->buffer);
    glBindBuffer(GL_TEXTURE_BUFFER, texture->buffer);
    glBufferData(GL_TEXTURE_BUFFER, texel_size * image->width, image->pixels, GL_STATIC_DRAW);
    glTexBuffer(GL_TEXTURE_BUFFER, format->stored, texture->buffer);
}

/* Such a texture takes no upload; it can only be drawn into. */
static void fill_multisampled(const Texture *texture, const GessoImage *image, GessoTexels texels)
{
    GLuint framebuffer = 0;
    glTexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, 1, formats[texels][GESSO_PIXELS_RGBA8].stored, image->width,
                            image->height, GL_TRUE);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture->name, 0);
    glDisable(GL_SCISSOR_TEST);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    if (texels == GESSO_TEXELS_INT)
        glClearBufferiv(GL_COLOR, 0, (const GLint[]){-1, -1, -1, -1});
    else if (texels == GESSO_TEXELS_UINT)
        glClearBufferuiv(GL_COLOR, 0, (const GLuint[]){255, 255, 255, 255});
    else
        glClearBufferfv(GL_COLOR, 0, (const GLfloat[]){1, 1, 1, 1});
    glDeleteFramebuffers(1, &framebuffer);
}

void gesso_textures_bind(GessoTextures *textures, const GessoImage *image, GessoTextureShape shape, GessoTexels texels)
{
    const bool can_decode = image->format == GESSO_PIXELS_RGBA8 && shape != GESSO_TEXTURE_BUFFER;
    if (texels == GESSO_TEXELS_SRGB && !can_decode)
        texels = GESSO_TEXELS_PLAIN;

    const uint64_t key[] = {image->serial, shape, texels};
    Texture *texture = gesso_lru_find(textures->cache, key, sizeof key);
    if (texture) {
        glBindTexture(targets[shape], texture->name);
        return;
    }

    texture = g_new0(Texture, 1);
    glGenTextures(1, &texture->name);
    glBindTexture(targets[shape], texture->name);
    if (shape == GESSO_TEXTURE_BUFFER)
        upload_buffer(texture, image, &formats[texels][image->format]);
    else if (shape == GESSO_TEXTURE_2D_MULTISAMPLE)
        fill_multisampled(texture, image, texels);
    else
        upload_levels(image, targets[shape], &formats[texels][image->format]);
    gesso_lru_add(textures->cache, key, sizeof key, texture, image->size + image->size / 3);
}
