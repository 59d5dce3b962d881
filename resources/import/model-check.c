#include "resources/import/model-check.h"

#include "resources/core/paths.h"
#include "resources/import/ply-check.h"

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

static bool is_blank(char c)
{
    return c == '\0' || g_ascii_isspace(c);
}

static Content find_last_line(Content content)
{
    size_t end = content.size;
    while (end > 0 && is_blank(content.data[end - 1]))
        end--;
    size_t start = end;
    while (start > 0 && content.data[start - 1] != '\n' && content.data[start - 1] != '\r')
        start--;
    while (start < end && is_blank(content.data[start]))
        start++;
    return (Content){content.data + start, end - start};
}

/* A binary file may begin with "solid" as a text one does, so its length is tried first. */
static bool is_whole_stl(Content content)
{
    enum { COUNT_OFFSET = 80, HEADER_SIZE = 84, FACET_SIZE = 50 };
    return content.size >= HEADER_SIZE + FACET_SIZE * read_length(content, COUNT_OFFSET) ||
           begins_with(find_last_line(content), "endsolid");
}

/* Three corners or more, all of the same form, such as 1/2/3. */
static bool is_whole_face(Content line)
{
    int corners = 0;
    int slashes = 0;
    int first_slashes = 0;
    for (size_t i = 1; i < line.size && line.data[i] != '#'; i++) {
        if (is_blank(line.data[i - 1]) && !is_blank(line.data[i])) {
            corners++;
            slashes = 0;
        }
        slashes += line.data[i] == '/';
        if (corners == 1)
            first_slashes = slashes;
    }
    return corners >= 3 && slashes == first_slashes && !strchr("/-", line.data[line.size - 1]);
}

/* OBJ has no end mark, so only a cut within a line shows. People often leave out the last line break of a small file
 * that they write by hand; exporters do not. */
static bool is_whole_obj(Content content, const char *path, GessoDiagnostics *problems)
{
    const size_t largest_by_hand = 4096;
    const Content line = find_last_line(content);
    const char *after = line.data + line.size;
    const size_t left = content.data + content.size - after;
    if (memchr(after, '\n', left) || memchr(after, '\r', left))
        return true;
    if (begins_with(line, "v") || (begins_with(line, "f") && !is_whole_face(line)))
        return false;
    if (content.size > largest_by_hand && !begins_with(line, "#"))
        gesso_diagnostics_warning(problems, GESSO_IN_FILE(path),
                                  "this model ends without a line break, so it may be cut off");
    return true;
}

static bool is_whole(Content content, const char *path, GessoDiagnostics *problems)
{
    enum { GLB_LENGTH_OFFSET = 8, MAX_3DS_LENGTH_OFFSET = 2 };
    if (begins_with(content, "glTF"))
        return content.size >= read_length(content, GLB_LENGTH_OFFSET);
    if (begins_with(content, "ply") || begins_with(content, "PLY"))
        return gesso_ply_is_whole(content.data, content.size);
    if (gesso_path_has_suffix(path, ".3ds") && begins_with(content, "MM"))
        return content.size >= read_length(content, MAX_3DS_LENGTH_OFFSET);
    if (gesso_path_has_suffix(path, ".stl"))
        return is_whole_stl(content);
    if (gesso_path_has_suffix(path, ".obj"))
        return is_whole_obj(content, path, problems);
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
    else if (!is_whole(content, path, problems))
        fault = "this model is cut off or damaged; copy or export it again";
    if (fault)
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "%s", fault);
    return !fault;
}
