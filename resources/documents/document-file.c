/* A document and its file: opening, saving, changes made by others, and drafts. */
#include "resources/core/files.h"
#include "resources/documents/document-private.h"

static void clear_file_state(GessoFileState *file)
{
    g_clear_pointer(&file->bytes, g_bytes_unref);
    file->exists = false;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GessoFileState, clear_file_state)

static void set_file_state(GessoFileState *file, GessoFileState value)
{
    if (value.bytes)
        g_bytes_ref(value.bytes);
    clear_file_state(file);
    *file = value;
}

static GessoFileState read_file(const char *path, GessoDiagnostics *problems)
{
    GBytes *bytes = gesso_file_read(path, GESSO_MAX_TEXT_BYTES, (GessoPlace){0}, problems);
    return (GessoFileState){bytes || g_file_test(path, G_FILE_TEST_EXISTS), bytes};
}

/* By content: a time stamp can stay when a file changes, and change when it stays. */
static bool is_same_file(GessoFileState a, GessoFileState b)
{
    return a.bytes && b.bytes ? g_bytes_equal(a.bytes, b.bytes) : a.exists == b.exists && a.bytes == b.bytes;
}

static gpointer parse_file(const GessoDocumentKind *kind, GessoFileState file, const char *path, GessoTextStyle *style,
                           GessoDiagnostics *problems)
{
    g_autofree char *text = file.bytes ? kind->decode(file.bytes, path, style, problems) : NULL;
    return text ? kind->parse(text, path, problems) : NULL;
}

/* Saving may replace `file` from now on. */
static void set_base(GessoDocumentPrivate *self, GessoFileState file)
{
    set_file_state(&self->base, file);
    clear_file_state(&self->foreign);
    g_clear_pointer(&self->base_checksum, g_free);
    self->conflict = GESSO_CONFLICT_NONE;
}

static void agree_with_file(GessoDocument *document, GessoFileState file)
{
    GessoDocumentPrivate *self = gesso_document_get_private(document);
    self->untitled = false;
    set_base(self, file);
    gesso_document_mark_clean(document);
    gesso_history_seal(self->history);
}

GessoDocument *gesso_document_open(GType type, const char *path, GessoDiagnostics *problems)
{
    g_auto(GessoFileState) file = read_file(path, problems);
    GessoTextStyle style = {0};
    gpointer content = parse_file(gesso_document_kind_of(type), file, path, &style, problems);
    if (!content)
        return NULL;
    GessoDocument *document = gesso_document_new_untitled(type, path, content);
    gesso_document_get_private(document)->style = style;
    agree_with_file(document, file);
    return document;
}

static bool replace_content(GessoDocumentPrivate *self, const char *label, gpointer content)
{
    gesso_history_begin(self->history, label, false);
    const bool changed = gesso_history_replace(self->history, content);
    gesso_history_commit(self->history);
    return changed;
}

/* Takes `content`, which is what `file` parsed to. */
static void load(GessoDocument *document, GessoFileState file, gpointer content, GessoTextStyle style)
{
    GessoDocumentPrivate *self = gesso_document_get_private(document);
    const bool changed = replace_content(self, "Reload", content);
    self->kind->free(content);
    self->style = style;
    agree_with_file(document, file);
    gesso_document_announce(document, changed, true);
}

bool gesso_document_reload(GessoDocument *document, GessoDiagnostics *problems)
{
    GessoDocumentPrivate *self = gesso_document_get_private(document);
    g_auto(GessoFileState) file = read_file(self->path, problems);
    GessoTextStyle style = {0};
    gpointer content = parse_file(self->kind, file, self->path, &style, problems);
    if (!content)
        return false;
    load(document, file, content, style);
    return true;
}

static void set_conflict(GessoDocumentPrivate *self, GessoFileState file, bool readable)
{
    set_file_state(&self->foreign, file);
    if (!file.exists)
        self->conflict = GESSO_CONFLICT_DELETED;
    else
        self->conflict = readable ? GESSO_CONFLICT_CHANGED : GESSO_CONFLICT_UNREADABLE;
}

/* `file` is not the base. Returns whether the document now agrees with it. */
static bool meet_foreign_file(GessoDocument *document, GessoFileState file, bool may_reload)
{
    GessoDocumentPrivate *self = gesso_document_get_private(document);
    GessoTextStyle style = {0};
    gpointer content = parse_file(self->kind, file, self->path, &style, NULL);
    if (content && (may_reload || g_string_equal(self->kind->get_text(content), gesso_document_get_text(document)))) {
        load(document, file, content, style);
        return true;
    }
    set_conflict(self, file, content != NULL);
    if (content)
        self->kind->free(content);
    gesso_document_announce(document, false, false);
    return false;
}

void gesso_document_check_file(GessoDocument *document)
{
    GessoDocumentPrivate *self = gesso_document_get_private(document);
    /* A reload in mid-drag would become part of the drag. */
    self->must_check_file = gesso_history_is_open(self->history);
    if (self->untitled || self->must_check_file)
        return;
    g_auto(GessoFileState) file = read_file(self->path, NULL);
    if (is_same_file(file, self->base)) {
        set_base(self, file);
        gesso_document_announce(document, false, false);
    } else {
        meet_foreign_file(document, file, !gesso_document_is_edited(document));
    }
}

/* Only the file that the user was told of may be overwritten; a later change is a conflict again. */
void gesso_document_keep_mine(GessoDocument *document)
{
    GessoDocumentPrivate *self = gesso_document_get_private(document);
    if (self->conflict == GESSO_CONFLICT_NONE)
        return;
    set_base(self, self->foreign);
    gesso_document_mark_modified(document);
    gesso_document_announce(document, false, false);
}

/* Text that is as it was read goes back as the bytes that it came from, mixed line ends and all. */
static GBytes *encode(GessoDocumentPrivate *self, gpointer content)
{
    const GString *text = self->kind->get_text(content);
    if (self->base.bytes && self->clean_text && g_string_equal(text, self->clean_text))
        return g_bytes_ref(self->base.bytes);
    return self->kind->encode(text->str, self->style);
}

static bool may_save(GessoDocument *document, const char *path, GessoDiagnostics *problems)
{
    const GessoDocumentKind *kind = gesso_document_get_private(document)->kind;
    return !kind->may_save || kind->may_save(document, path, problems);
}

static bool write_file(const char *path, GBytes *bytes, GessoDiagnostics *problems)
{
    if (!gesso_file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), problems))
        return false;
    if (g_bytes_get_size(bytes) > GESSO_MAX_TEXT_BYTES)
        gesso_diagnostics_warning(problems, GESSO_IN_FILE(path),
                                  "this file is saved, but Gesso reads none above %zu MiB", GESSO_MAX_TEXT_BYTES >> 20);
    return true;
}

static void finish_saving(GessoDocument *document, GBytes *bytes, bool content_changed)
{
    const GessoDocumentKind *kind = gesso_document_get_private(document)->kind;
    if (kind->saved)
        kind->saved(document);
    const bool can_be_read = g_bytes_get_size(bytes) <= GESSO_MAX_TEXT_BYTES;
    agree_with_file(document, (GessoFileState){true, can_be_read ? bytes : NULL});
    gesso_document_announce(document, content_changed, false);
}

bool gesso_document_save(GessoDocument *document, GessoDiagnostics *problems)
{
    GessoDocumentPrivate *self = gesso_document_get_private(document);
    if (self->untitled) {
        gesso_diagnostics_error(problems, (GessoPlace){0}, "%s has no file yet; use Save As", self->name);
        return false;
    }
    g_auto(GessoFileState) file = read_file(self->path, NULL);
    if (file.exists && !is_same_file(file, self->base)) {
        g_autofree char *path = g_strdup(self->path);
        if (meet_foreign_file(document, file, false))
            return true;
        gesso_diagnostics_error(
            problems, GESSO_IN_FILE(path),
            "this file has changed on disk since it was read; reload it, or keep your version, first");
        return false;
    }
    if (!may_save(document, self->path, problems))
        return false;
    g_autoptr(GBytes) bytes = encode(self, gesso_document_get_content(document));
    if (!is_same_file(file, (GessoFileState){true, bytes}) && !write_file(self->path, bytes, problems))
        return false;
    finish_saving(document, bytes, false);
    return true;
}

static bool in_same_folder(const char *first, const char *second)
{
    g_autofree char *first_folder = g_path_get_dirname(first);
    g_autofree char *second_folder = g_path_get_dirname(second);
    return g_str_equal(first_folder, second_folder);
}

/* `rebased` is the content for another folder, or NULL. Nothing changes until the file is written. */
static bool move_to(GessoDocument *document, const char *path, gpointer rebased, GessoDiagnostics *problems)
{
    GessoDocumentPrivate *self = gesso_document_get_private(document);
    g_autoptr(GBytes) bytes = encode(self, rebased ? rebased : gesso_document_get_content(document));
    if (!write_file(path, bytes, problems))
        return false;
    const bool changed = rebased && !g_string_equal(self->kind->get_text(rebased), gesso_document_get_text(document));
    if (rebased)
        gesso_history_move(self->history, rebased, self->path);
    gesso_document_set_path(document, path);
    finish_saving(document, bytes, changed);
    return true;
}

bool gesso_document_save_as(GessoDocument *document, const char *path, GessoDiagnostics *problems)
{
    GessoDocumentPrivate *self = gesso_document_get_private(document);
    const GessoDocumentKind *kind = self->kind;
    g_autofree char *target = g_canonicalize_filename(path, NULL);
    if ((self->keeper && !self->keeper->may_move(self->keeper_data, target, problems)) ||
        !may_save(document, target, problems))
        return false;
    if (in_same_folder(self->path, target))
        return move_to(document, target, NULL, problems);
    if (gesso_history_is_open(self->history)) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(target), "an edit is under way; finish it, then save again");
        return false;
    }
    gpointer rebased = kind->copy(gesso_document_get_content(document));
    kind->rebase(document, rebased, self->path, target);
    const bool saved = move_to(document, target, rebased, problems);
    kind->free(rebased);
    return saved;
}

static bool is_only_mended(GessoDocumentPrivate *self, GessoFileState file, const GessoRelocation *relocation)
{
    GessoTextStyle style = {0};
    g_autofree char *before = self->base.bytes ? self->kind->decode(self->base.bytes, self->path, &style, NULL) : NULL;
    g_autofree char *after = file.bytes ? self->kind->decode(file.bytes, self->path, &style, NULL) : NULL;
    g_autofree char *mended = before ? relocation->mend(before, self->path, relocation->data) : NULL;
    return after && g_strcmp0(mended, after) == 0;
}

/* The move has mended the file at `path`, so what is unmodified is measured against that. Returns its content, or NULL
 * if the file is as it was. */
static gpointer follow_mended_file(GessoDocument *document, const char *path, const GessoRelocation *relocation,
                                   bool is_late)
{
    GessoDocumentPrivate *self = gesso_document_get_private(document);
    if (self->untitled || (self->conflict != GESSO_CONFLICT_NONE && !is_late))
        return NULL;
    g_auto(GessoFileState) file = read_file(path, NULL);
    if (is_late && gesso_document_is_edited(document) && !is_only_mended(self, file, relocation))
        return NULL;
    GessoTextStyle style = {0};
    gpointer saved = is_same_file(file, self->base) ? NULL : parse_file(self->kind, file, path, &style, NULL);
    if (!saved)
        return NULL;
    set_base(self, file);
    if (self->clean_text)
        g_string_assign(self->clean_text, self->kind->get_text(saved)->str);
    if (self->kind->get_digest)
        self->clean_digest = self->kind->get_digest(saved);
    return saved;
}

bool gesso_document_relocate(GessoDocument *document, GessoRelocation *relocation, bool is_late)
{
    GessoDocumentPrivate *self = gesso_document_get_private(document);
    const GessoDocumentKind *kind = self->kind;
    g_autofree char *path = gesso_relocation_locate(relocation, self->path);
    const bool was_edited = gesso_document_is_edited(document);
    gpointer saved = follow_mended_file(document, path, relocation, is_late);
    gpointer mended = saved && !was_edited
                          ? kind->copy(saved)
                          : gesso_content_mend(kind, gesso_document_get_content(document), self->path, relocation);
    const bool changed = !g_string_equal(kind->get_text(mended), gesso_document_get_text(document));
    gesso_history_relocate(self->history, mended, self->path, relocation);
    gesso_document_set_path(document, path);
    kind->free(mended);
    if (saved)
        kind->free(saved);
    return changed;
}

static const char *get_base_checksum(GessoDocumentPrivate *self)
{
    if (!self->base_checksum)
        self->base_checksum =
            self->base.bytes ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, self->base.bytes) : g_strdup("");
    return self->base_checksum;
}

GessoDraft *gesso_document_make_draft(GessoDocument *document)
{
    GessoDocumentPrivate *self = gesso_document_get_private(document);
    GessoDraft *draft = g_new(GessoDraft, 1);
    *draft = (GessoDraft){
        .kind = g_strdup(self->kind->name),
        .path = g_strdup(self->path),
        .untitled = self->untitled,
        .modified = gesso_document_is_modified(document),
        .style = self->style,
        .base = g_strdup(get_base_checksum(self)),
        .text = gesso_document_to_text(document),
    };
    return draft;
}

/* The draft was made from a file that is no longer there to be read, so whatever is there now is foreign. */
static void lose_base(GessoDocument *document, bool readable)
{
    GessoDocumentPrivate *self = gesso_document_get_private(document);
    g_auto(GessoFileState) file = read_file(self->path, NULL);
    self->untitled = false;
    set_base(self, (GessoFileState){0});
    set_conflict(self, file, readable);
    gesso_document_mark_modified(document);
}

void gesso_document_restore(GessoDocument *document, const GessoDraft *draft, gpointer content)
{
    GessoDocumentPrivate *self = gesso_document_get_private(document);
    const bool has_file = !self->untitled;
    const bool changed = replace_content(self, "Recover", content);
    const bool same_base = has_file && g_str_equal(draft->base, get_base_checksum(self));
    if (!has_file)
        self->style = draft->style;
    if (has_file ? changed && !same_base : !draft->untitled)
        lose_base(document, has_file);
    else if (!has_file && draft->modified)
        gesso_document_mark_modified(document);
    gesso_document_announce(document, changed, false);
}
