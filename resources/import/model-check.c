#include "resources/import/model-check.h"

#include "resources/core/paths.h"

#include <string.h>

typedef struct {
    const char *data;
    size_t size;
} Content;

static bool begins_with(Content content, const char *signature)
{
    return content.size >= strlen(signature) && memcmp(content.data, signature, strlen(signature)) == 0;
}

/* A length that the file is too short to hold counts as endless. */
static guint64 read_length(Content content, size_t offset)
{
    uint32_t length = G_MAXUINT32;
    if (content.size >= offset + sizeof length)
        memcpy(&length, content.data + offset, sizeof length);
    return GUINT32_FROM_LE(length);
}

static bool is_whole(Content content, const char *path)
{
    enum { GLB_LENGTH_OFFSET = 8, MAX_3DS_LENGTH_OFFSET = 2 };
    if (begins_with(content, "glTF"))
        return content.size >= read_length(content, GLB_LENGTH_OFFSET);
    if (gesso_path_has_suffix(path, ".3ds") && begins_with(content, "MM"))
        return content.size >= read_length(content, MAX_3DS_LENGTH_OFFSET);
    return true;
}

bool gesso_model_check_whole(const char *path, GBytes *bytes, GessoDiagnostics *problems)
{
    Content content = {0};
    content.data = g_bytes_get_data(bytes, &content.size);
    const char *fault = NULL;
    if (content.size == 0)
        fault = "this model file is empty; export it again";
    else if (begins_with(content, "version https://git-lfs"))
        fault = "this is a Git LFS pointer, not the model; run 'git lfs pull'";
    else if (!is_whole(content, path))
        fault = "this model is cut off or damaged; copy or export it again";
    if (fault)
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "%s", fault);
    return !fault;
}
