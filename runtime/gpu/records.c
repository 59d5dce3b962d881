#include "runtime/gpu/records.h"

#include "runtime/gpu/lru.h"

#include <epoxy/gl.h>

#define KEPT_FRAMES 4
#define KEPT_BYTES ((size_t)32 << 20)

typedef struct {
    GLuint texture, buffer;
} Upload;

struct GessoRecords {
    GessoLru *cache;
    GLint max_words;
};

static void free_upload(gpointer data)
{
    Upload *upload = data;
    glDeleteTextures(1, &upload->texture);
    glDeleteBuffers(1, &upload->buffer);
    g_free(upload);
}

GessoRecords *gesso_records_new(void)
{
    GessoRecords *records = g_new0(GessoRecords, 1);
    records->cache = gesso_lru_new(KEPT_FRAMES, KEPT_BYTES, free_upload);
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &records->max_words);
    return records;
}

void gesso_records_free(GessoRecords *records)
{
    gesso_lru_free(records->cache);
    g_free(records);
}

void gesso_records_shed(GessoRecords *records)
{
    gesso_lru_shed(records->cache);
}

void gesso_records_trim(GessoRecords *records)
{
    gesso_lru_trim(records->cache);
}

bool gesso_records_fit(const GessoRecords *records, const GessoParticleFrame *frame)
{
    return frame->size / sizeof(uint32_t) <= (size_t)records->max_words;
}

static void bind(GessoRecords *records, uint64_t serial, const void *bytes, size_t size, GLenum format)
{
    Upload *upload = gesso_lru_find(records->cache, &serial, sizeof serial);
    if (upload) {
        glBindTexture(GL_TEXTURE_BUFFER, upload->texture);
        return;
    }

    upload = g_new0(Upload, 1);
    glGenBuffers(1, &upload->buffer);
    glBindBuffer(GL_TEXTURE_BUFFER, upload->buffer);
    glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)size, bytes, GL_STREAM_DRAW);
    glGenTextures(1, &upload->texture);
    glBindTexture(GL_TEXTURE_BUFFER, upload->texture);
    glTexBuffer(GL_TEXTURE_BUFFER, format, upload->buffer);
    gesso_lru_add(records->cache, &serial, sizeof serial, upload, size);
}

void gesso_records_bind(GessoRecords *records, const GessoParticleFrame *frame)
{
    bind(records, frame->serial, frame->records, frame->size, GL_R32UI);
}

void gesso_records_bind_table(GessoRecords *records, const GessoTable *table)
{
    bind(records, table->serial, table->rows, 4 * sizeof(float) * table->count, GL_RGBA32F);
}
