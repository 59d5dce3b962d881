#include "resources/documents/text-document.h"

#include "resources/documents/document-private.h"
#include "resources/documents/text-diff.h"

#include <string.h>

struct _GessoTextDocument {
    GessoDocument parent_instance;
    GessoRebaseText rebase;
};

G_DEFINE_FINAL_TYPE(GessoTextDocument, gesso_text_document, GESSO_TYPE_DOCUMENT)

static guint spliced_signal;

typedef struct {
    GString *text;
    guint characters;
    guint known_offset; /* A character whose byte is known. Edits cluster, so counting from it is short. */
    size_t known_byte;
} Content;

typedef struct {
    guint offset;
    char *present; /* What stands at `offset`. */
    char *absent;  /* What applying puts in its place. */
} Splice;

static guint count_characters(const char *text)
{
    return (guint)g_utf8_strlen(text, -1);
}

static size_t find_byte(Content *content, guint offset)
{
    const char *known = content->text->str + content->known_byte;
    const char *found = g_utf8_offset_to_pointer(known, (glong)offset - (glong)content->known_offset);
    content->known_offset = offset;
    content->known_byte = (size_t)(found - content->text->str);
    return content->known_byte;
}

static gpointer parse(const char *text, const char *file, GessoDiagnostics *problems)
{
    Content *content = g_new(Content, 1);
    *content = (Content){.text = g_string_new(text), .characters = count_characters(text)};
    return content;
}

static const GString *get_text(gpointer data)
{
    const Content *content = data;
    return content->text;
}

static gpointer copy_content(gpointer content)
{
    return parse(get_text(content)->str, NULL, NULL);
}

static void free_content(gpointer data)
{
    Content *content = data;
    g_string_free(content->text, TRUE);
    g_free(content);
}

/* Pasted text can bring carriage returns, which a CRLF file would otherwise double. */
static GBytes *encode(const char *text, GessoTextStyle style)
{
    g_autofree char *unified = g_strdup(text);
    char *out = unified;
    for (const char *in = text; *in; in++)
        if (in[0] != '\r' || in[1] != '\n')
            *out++ = (char)(*in == '\r' ? '\n' : *in);
    *out = '\0';
    return gesso_text_encode(unified, style);
}

static void rebase_content(GessoDocument *document, gpointer data, const char *old_path, const char *new_path)
{
    const GessoRebaseText rebase = GESSO_TEXT_DOCUMENT(document)->rebase;
    Content *content = data;
    g_autofree char *rebased = rebase ? rebase(content->text->str, old_path, new_path) : NULL;
    if (!rebased)
        return;
    g_autofree char *valid = g_utf8_make_valid(rebased, -1);
    *content = (Content){.text = g_string_assign(content->text, valid), .characters = count_characters(valid)};
}

/* Takes both strings. */
static Splice *new_splice(guint offset, char *present, char *absent)
{
    Splice *splice = g_new(Splice, 1);
    *splice = (Splice){offset, present, absent};
    return splice;
}

static void free_splice(gpointer data)
{
    Splice *splice = data;
    g_free(splice->present);
    g_free(splice->absent);
    g_free(splice);
}

static void apply_splice(gpointer data, gpointer edit)
{
    Content *content = data;
    Splice *splice = edit;
    const size_t byte = find_byte(content, splice->offset);
    const size_t removed = strlen(splice->present);
    const size_t shared = MIN(removed, strlen(splice->absent));
    memcpy(content->text->str + byte, splice->absent, shared);
    if (removed > shared)
        g_string_erase(content->text, (gssize)(byte + shared), (gssize)(removed - shared));
    else
        g_string_insert(content->text, (gssize)(byte + shared), splice->absent + shared);
    content->characters = content->characters - count_characters(splice->present) + count_characters(splice->absent);
    *splice = (Splice){splice->offset, splice->absent, splice->present};
}

static void announce_splice(GessoDocument *document, gpointer edit)
{
    const Splice *splice = edit;
    g_signal_emit(document, spliced_signal, 0, splice->offset, count_characters(splice->absent), splice->present);
}

/* As small as can be, so that a view's cursor and scroll position outlive a reload. */
static void list_splices(gpointer from, gpointer to, GPtrArray *edits)
{
    const char *old_text = get_text(from)->str;
    const char *new_text = get_text(to)->str;
    g_autoptr(GArray) hunks = gesso_text_diff(old_text, new_text);
    guint offset = 0;
    size_t counted = 0;
    for (guint i = 0; i < hunks->len; i++) {
        const GessoHunk hunk = g_array_index(hunks, GessoHunk, i);
        offset += (guint)g_utf8_strlen(new_text + counted, (gssize)(hunk.new_start - counted));
        counted = hunk.new_start;
        g_ptr_array_add(edits, new_splice(offset, g_strndup(old_text + hunk.old_start, hunk.old_end - hunk.old_start),
                                          g_strndup(new_text + hunk.new_start, hunk.new_end - hunk.new_start)));
    }
}

static const GessoDocumentKind kind = {
    .name = "text",
    .decode = gesso_text_decode,
    .encode = encode,
    .parse = parse,
    .copy = copy_content,
    .free = free_content,
    .get_text = get_text,
    .rebase = rebase_content,
    .apply = apply_splice,
    .free_edit = free_splice,
    .list_edits = list_splices,
    .announce = announce_splice,
};

static void gesso_text_document_class_init(GessoTextDocumentClass *class)
{
    GESSO_DOCUMENT_CLASS(class)->kind = &kind;
    spliced_signal = g_signal_new("spliced", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 3, G_TYPE_UINT, G_TYPE_UINT, G_TYPE_STRING | G_SIGNAL_TYPE_STATIC_SCOPE);
}

static void gesso_text_document_init(GessoTextDocument *document)
{
}

GessoTextDocument *gesso_text_document_open(const char *path, GessoDiagnostics *problems)
{
    return GESSO_TEXT_DOCUMENT(gesso_document_open(GESSO_TYPE_TEXT_DOCUMENT, path, problems));
}

GessoTextDocument *gesso_text_document_new_untitled(const char *path, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    return GESSO_TEXT_DOCUMENT(gesso_document_new_untitled(GESSO_TYPE_TEXT_DOCUMENT, path, parse(valid, NULL, NULL)));
}

void gesso_text_document_set_rebase(GessoTextDocument *document, GessoRebaseText rebase)
{
    document->rebase = rebase;
}

const char *gesso_text_document_get_text(GessoTextDocument *document)
{
    return gesso_document_get_text(GESSO_DOCUMENT(document))->str;
}

void gesso_text_document_splice(GessoTextDocument *document, guint offset, guint removed, const char *inserted)
{
    Content *content = gesso_document_get_content(GESSO_DOCUMENT(document));
    const char *text = inserted ? inserted : "";
    g_return_if_fail(offset <= content->characters && removed <= content->characters - offset);
    g_return_if_fail(g_utf8_validate(text, -1, NULL));
    if (removed == 0 && *text == '\0')
        return;
    const char *start = content->text->str + find_byte(content, offset);
    char *present = g_strndup(start, (size_t)(g_utf8_offset_to_pointer(start, removed) - start));
    gesso_document_edit(GESSO_DOCUMENT(document), new_splice(offset, present, g_strdup(text)));
}
