#include "resources/documents/draft.h"

#include <string.h>

#define GROUP "Gesso Draft"

static const char *const encodings[] = {
    [GESSO_ENCODING_UTF8] = "UTF-8",
    [GESSO_ENCODING_UTF16_LE] = "UTF-16LE",
    [GESSO_ENCODING_UTF16_BE] = "UTF-16BE",
    [GESSO_ENCODING_WINDOWS_1252] = "Windows-1252",
};

void gesso_draft_free(GessoDraft *draft)
{
    if (!draft)
        return;
    g_free(draft->kind);
    g_free(draft->path);
    g_free(draft->base);
    g_free(draft->text);
    g_free(draft);
}

GBytes *gesso_draft_format(const GessoDraft *draft)
{
    /* A path need not be UTF-8, but a key file must. */
    g_autofree char *path = g_uri_escape_string(draft->path, "/", TRUE);
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_MD5, draft->text, -1);
    g_autoptr(GKeyFile) keys = g_key_file_new();
    g_key_file_set_integer(keys, GROUP, "Version", GESSO_DRAFT_VERSION);
    g_key_file_set_string(keys, GROUP, "Kind", draft->kind);
    g_key_file_set_string(keys, GROUP, "Path", path);
    g_key_file_set_boolean(keys, GROUP, "Untitled", draft->untitled);
    g_key_file_set_boolean(keys, GROUP, "Modified", draft->modified);
    g_key_file_set_string(keys, GROUP, "Encoding", encodings[draft->style.encoding]);
    g_key_file_set_boolean(keys, GROUP, "ByteOrderMark", draft->style.byte_order_mark);
    g_key_file_set_boolean(keys, GROUP, "CRLF", draft->style.crlf);
    g_key_file_set_string(keys, GROUP, "BaseSHA256", draft->base);
    g_key_file_set_string(keys, GROUP, "TextMD5", checksum);
    g_autofree char *header = g_key_file_to_data(keys, NULL, NULL);
    char *whole = g_strconcat(header, "\n", draft->text, NULL);
    return g_bytes_new_take(whole, strlen(whole));
}

static GessoTextStyle read_style(GKeyFile *keys)
{
    GessoTextStyle style = {
        .byte_order_mark = g_key_file_get_boolean(keys, GROUP, "ByteOrderMark", NULL),
        .crlf = g_key_file_get_boolean(keys, GROUP, "CRLF", NULL),
    };
    g_autofree char *name = g_key_file_get_string(keys, GROUP, "Encoding", NULL);
    for (GessoEncoding each = 0; each < G_N_ELEMENTS(encodings); each++)
        if (g_strcmp0(name, encodings[each]) == 0)
            style.encoding = each;
    return style;
}

static bool is_intact(const GessoDraft *draft, GKeyFile *keys)
{
    g_autofree char *stored = g_key_file_get_string(keys, GROUP, "TextMD5", NULL);
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_MD5, draft->text, -1);
    return draft->kind && draft->base && draft->path && g_path_is_absolute(draft->path) &&
           g_strcmp0(stored, checksum) == 0 && g_utf8_validate(draft->text, -1, NULL);
}

GessoDraft *gesso_draft_parse(GBytes *bytes, int *version)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    const char *gap = size > 0 ? g_strstr_len(data, (gssize)size, "\n\n") : NULL;
    g_autoptr(GKeyFile) keys = g_key_file_new();
    const bool has_header = gap && g_key_file_load_from_data(keys, data, (gsize)(gap - data), G_KEY_FILE_NONE, NULL);
    *version = has_header ? g_key_file_get_integer(keys, GROUP, "Version", NULL) : 0;
    if (!has_header || *version != GESSO_DRAFT_VERSION)
        return NULL;
    g_autofree char *path = g_key_file_get_string(keys, GROUP, "Path", NULL);
    g_autoptr(GessoDraft) draft = g_new(GessoDraft, 1);
    *draft = (GessoDraft){
        .kind = g_key_file_get_string(keys, GROUP, "Kind", NULL),
        .path = g_uri_unescape_string(path, NULL),
        .untitled = g_key_file_get_boolean(keys, GROUP, "Untitled", NULL),
        .modified = g_key_file_get_boolean(keys, GROUP, "Modified", NULL),
        .style = read_style(keys),
        .base = g_key_file_get_string(keys, GROUP, "BaseSHA256", NULL),
        .text = g_strndup(gap + 2, size - (size_t)(gap + 2 - data)),
    };
    return is_intact(draft, keys) ? g_steal_pointer(&draft) : NULL;
}
