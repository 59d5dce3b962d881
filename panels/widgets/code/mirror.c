#include "panels/widgets/code/mirror.h"

#define LABEL_KEY "gesso-action-label"

/* A splice costs the document its whole length, so an action of more than these is sent as one. */
#define MOST_SPLICES 32

typedef struct {
    guint offset, removed;
    char *inserted;
    gunichar character; /* The first that was inserted or removed. */
} Edit;

/* Where the next key must strike to join the last step. */
typedef struct {
    const char *label; /* NULL: nothing may join. */
    guint offset;
    gunichar character;
} Run;

struct GessoTextMirror {
    GtkTextView *view;
    GtkTextBuffer *buffer;
    GessoTextDocument *document;
    GArray *edits; /* Of the open user action, which the document has yet to hear of. */
    bool in_action;
    bool sending, receiving;
    Run run;
    int changed_at; /* Where the last splice from outside ended, or -1. */
    uint64_t redo_order;
    char *redo_label;
};

static const char typing[] = "Typing";
static const char deleting[] = "Delete";

static void clear_edit(gpointer edit)
{
    g_free(((Edit *)edit)->inserted);
}

/* How many bytes two texts share at each end, in whole characters. */
static void find_common_ends(const char *a, const char *b, size_t *head, size_t *tail)
{
    const size_t a_size = strlen(a);
    const size_t b_size = strlen(b);
    const size_t shorter = MIN(a_size, b_size);
    *head = 0;
    while (*head < shorter && a[*head] == b[*head])
        ++*head;
    while (*head > 0 && (a[*head] & 0xC0) == 0x80)
        --*head;
    *tail = 0;
    while (*head + *tail < shorter && a[a_size - 1 - *tail] == b[b_size - 1 - *tail])
        ++*tail;
    while (*tail > 0 && (a[a_size - *tail] & 0xC0) == 0x80)
        --*tail;
}

/* The smallest edit that turns `before`, which stands at `offset`, into `after`. */
static Edit find_difference(guint offset, const char *before, const char *after)
{
    size_t head;
    size_t tail;
    find_common_ends(before, after, &head, &tail);
    return (Edit){
        .offset = offset + (guint)g_utf8_strlen(before, (gssize)head),
        .removed = (guint)g_utf8_strlen(before + head, (gssize)(strlen(before) - head - tail)),
        .inserted = g_strndup(after + head, strlen(after) - head - tail),
    };
}

static void merge_edits(GessoTextMirror *mirror)
{
    GtkTextIter start;
    GtkTextIter end;
    gtk_text_buffer_get_bounds(mirror->buffer, &start, &end);
    g_autofree char *text = gtk_text_iter_get_text(&start, &end);
    const Edit whole = find_difference(0, gesso_text_document_get_text(mirror->document), text);
    g_array_set_size(mirror->edits, 0);
    g_array_append_val(mirror->edits, whole);
}

static bool is_word_character(gunichar character)
{
    return character == '_' || g_unichar_isalnum(character);
}

/* The run that the open action leaves behind: none unless it is the work of one key. */
static Run find_run(const GArray *edits)
{
    const Edit *last = &g_array_index(edits, Edit, edits->len - 1);
    const guint length = (guint)g_utf8_strlen(last->inserted, -1);
    if (length == 1 || (length > 0 && last->inserted[strspn(last->inserted, " \t\n")] == '\0'))
        return (Run){typing, last->offset + length, last->character};
    if (edits->len == 1 && last->removed == 1)
        return (Run){deleting, last->offset, last->character};
    return (Run){0};
}

static bool continues_run(const GessoTextMirror *mirror, Run next)
{
    const Run *run = &mirror->run;
    const Edit *first = &g_array_index(mirror->edits, Edit, 0);
    if (!next.label || next.label != run->label || first->character == '\n')
        return false;
    if (is_word_character(next.character) && !is_word_character(run->character) && run->character != '.')
        return false;
    if (next.label == typing)
        return first->removed == 0 && first->offset == run->offset;
    return first->offset == run->offset || first->offset + 1 == run->offset;
}

static void open_transaction(GessoTextMirror *mirror, const char *label)
{
    GessoDocument *document = GESSO_DOCUMENT(mirror->document);
    const Run next = label ? (Run){0} : find_run(mirror->edits);
    const Edit *last = &g_array_index(mirror->edits, Edit, mirror->edits->len - 1);
    if (!label)
        label = next.label ? next.label : last->removed ? deleting : "Insert Text";
    if (continues_run(mirror, next))
        gesso_document_resume(document, label);
    else
        gesso_document_begin(document, label);
    mirror->run = next;
}

static void send_edits(GessoTextMirror *mirror)
{
    const char *label = g_object_steal_data(G_OBJECT(mirror->buffer), LABEL_KEY);
    if (mirror->document && mirror->edits->len > 0) {
        mirror->sending = true;
        open_transaction(mirror, label);
        if (mirror->edits->len > MOST_SPLICES)
            merge_edits(mirror);
        for (guint i = 0; i < mirror->edits->len; i++) {
            const Edit *edit = &g_array_index(mirror->edits, Edit, i);
            gesso_text_document_splice(mirror->document, edit->offset, edit->removed, edit->inserted);
        }
        gesso_document_commit(GESSO_DOCUMENT(mirror->document));
        mirror->sending = false;
    }
    g_array_set_size(mirror->edits, 0);
}

static char *with_plain_line_ends(const char *text, int size)
{
    GString *plain = g_string_new_len(text, size);
    g_string_replace(plain, "\r\n", "\n", 0);
    g_strdelimit(plain->str, "\r", '\n');
    return g_string_free(plain, FALSE);
}

static void on_insert(GtkTextBuffer *buffer, GtkTextIter *place, const char *text, int size, GessoTextMirror *mirror)
{
    if (mirror->receiving)
        return;
    if (memchr(text, '\r', (size_t)size)) {
        g_autofree char *plain = with_plain_line_ends(text, size);
        g_signal_stop_emission_by_name(buffer, "insert-text");
        gtk_text_buffer_insert(buffer, place, plain, -1);
        return;
    }
    const Edit edit = {(guint)gtk_text_iter_get_offset(place), 0, g_strndup(text, (size_t)size), g_utf8_get_char(text)};
    g_array_append_val(mirror->edits, edit);
}

static void on_delete(GtkTextBuffer *buffer, GtkTextIter *start, GtkTextIter *end, GessoTextMirror *mirror)
{
    if (mirror->receiving)
        return;
    const guint offset = (guint)gtk_text_iter_get_offset(start);
    const guint removed = (guint)gtk_text_iter_get_offset(end) - offset;
    const Edit edit = {offset, removed, g_strdup(""), gtk_text_iter_get_char(start)};
    g_array_append_val(mirror->edits, edit);
}

/* Assistive tools edit with no user action. */
static void on_buffer_changed(GessoTextMirror *mirror)
{
    if (!mirror->in_action && !mirror->receiving)
        send_edits(mirror);
}

static void on_begin_action(GessoTextMirror *mirror)
{
    mirror->in_action = true;
}

static void on_end_action(GessoTextMirror *mirror)
{
    mirror->in_action = false;
    send_edits(mirror);
}

static GtkTextIter get_cursor(GessoTextMirror *mirror)
{
    GtkTextIter cursor;
    gtk_text_buffer_get_iter_at_mark(mirror->buffer, &cursor, gtk_text_buffer_get_insert(mirror->buffer));
    return cursor;
}

/* Puts the cursor back on its line and column after the text round it was replaced. */
static void restore_cursor(GessoTextMirror *mirror, int line, int column)
{
    GtkTextIter cursor;
    gtk_text_buffer_get_iter_at_line_offset(mirror->buffer, &cursor, line, column);
    gtk_text_buffer_place_cursor(mirror->buffer, &cursor);
    gtk_text_view_scroll_mark_onscreen(mirror->view, gtk_text_buffer_get_insert(mirror->buffer));
}

static void apply(GessoTextMirror *mirror, const Edit *edit)
{
    GtkTextIter start;
    GtkTextIter end;
    gtk_text_buffer_get_iter_at_offset(mirror->buffer, &start, (int)edit->offset);
    gtk_text_buffer_get_iter_at_offset(mirror->buffer, &end, (int)(edit->offset + edit->removed));
    const GtkTextIter cursor = get_cursor(mirror);
    const bool swallowed = gtk_text_iter_compare(&start, &cursor) < 0 && gtk_text_iter_compare(&cursor, &end) < 0;
    const int line = gtk_text_iter_get_line(&cursor);
    const int column = gtk_text_iter_get_line_offset(&cursor);

    mirror->receiving = true;
    gtk_text_buffer_delete(mirror->buffer, &start, &end);
    gtk_text_buffer_insert(mirror->buffer, &start, edit->inserted, -1);
    mirror->receiving = false;
    mirror->changed_at = gtk_text_iter_get_offset(&start);
    if (swallowed && *edit->inserted)
        restore_cursor(mirror, line, column);
}

static void on_spliced(GessoTextMirror *mirror, guint offset, guint removed, const char *inserted)
{
    if (mirror->sending)
        return;
    GtkTextIter start;
    GtkTextIter end;
    gtk_text_buffer_get_iter_at_offset(mirror->buffer, &start, (int)offset);
    gtk_text_buffer_get_iter_at_offset(mirror->buffer, &end, (int)(offset + removed));
    g_autofree char *before = gtk_text_iter_get_text(&start, &end);
    Edit edit = find_difference(offset, before, inserted);
    apply(mirror, &edit);
    clear_edit(&edit);
    mirror->run = (Run){0};
}

static void remember_history(GessoTextMirror *mirror)
{
    GessoDocument *document = GESSO_DOCUMENT(mirror->document);
    g_free(mirror->redo_label);
    mirror->redo_label = document ? g_strdup(gesso_document_get_redo_label(document)) : NULL;
    mirror->redo_order = document ? gesso_document_get_redo_order(document) : 0;
    mirror->changed_at = -1;
}

/* A splice does not say why it came, but the history shows it: a reload or another view must not move the cursor. */
static void on_state_changed(GessoTextMirror *mirror)
{
    GessoDocument *document = GESSO_DOCUMENT(mirror->document);
    const bool undone = gesso_document_get_redo_order(document) > mirror->redo_order;
    const bool redone =
        mirror->redo_label && g_strcmp0(gesso_document_get_undo_label(document), mirror->redo_label) == 0;
    if ((undone || redone) && mirror->changed_at >= 0 && gtk_widget_get_mapped(GTK_WIDGET(mirror->view))) {
        GtkTextIter place;
        gtk_text_buffer_get_iter_at_offset(mirror->buffer, &place, mirror->changed_at);
        gtk_text_buffer_place_cursor(mirror->buffer, &place);
        gtk_text_view_scroll_to_mark(mirror->view, gtk_text_buffer_get_insert(mirror->buffer), 0.1, FALSE, 0, 0);
    }
    remember_history(mirror);
}

GessoTextMirror *gesso_text_mirror_new(GtkTextView *view)
{
    GessoTextMirror *mirror = g_new0(GessoTextMirror, 1);
    mirror->view = view;
    mirror->buffer = gtk_text_view_get_buffer(view);
    mirror->edits = g_array_new(FALSE, FALSE, sizeof(Edit));
    g_array_set_clear_func(mirror->edits, clear_edit);
    g_signal_connect(mirror->buffer, "insert-text", G_CALLBACK(on_insert), mirror);
    g_signal_connect(mirror->buffer, "delete-range", G_CALLBACK(on_delete), mirror);
    g_signal_connect_swapped(mirror->buffer, "changed", G_CALLBACK(on_buffer_changed), mirror);
    g_signal_connect_swapped(mirror->buffer, "begin-user-action", G_CALLBACK(on_begin_action), mirror);
    g_signal_connect_swapped(mirror->buffer, "end-user-action", G_CALLBACK(on_end_action), mirror);
    remember_history(mirror);
    return mirror;
}

static void drop_document(GessoTextMirror *mirror)
{
    if (mirror->document)
        g_signal_handlers_disconnect_by_data(mirror->document, mirror);
    g_clear_object(&mirror->document);
}

void gesso_text_mirror_free(GessoTextMirror *mirror)
{
    drop_document(mirror);
    g_signal_handlers_disconnect_by_data(mirror->buffer, mirror);
    g_array_unref(mirror->edits);
    g_free(mirror->redo_label);
    g_free(mirror);
}

void gesso_text_mirror_set_document(GessoTextMirror *mirror, GessoTextDocument *document)
{
    if (document == mirror->document)
        return;
    drop_document(mirror);
    g_set_object(&mirror->document, document);
    mirror->run = (Run){0};
    if (document) {
        g_signal_connect_swapped(document, "spliced", G_CALLBACK(on_spliced), mirror);
        g_signal_connect_swapped(document, "state-changed", G_CALLBACK(on_state_changed), mirror);
    }
    mirror->receiving = true;
    gtk_text_buffer_set_text(mirror->buffer, document ? gesso_text_document_get_text(document) : "", -1);
    mirror->receiving = false;
    GtkTextIter start;
    gtk_text_buffer_get_start_iter(mirror->buffer, &start);
    gtk_text_buffer_place_cursor(mirror->buffer, &start);
    remember_history(mirror);
}

GessoTextDocument *gesso_text_mirror_get_document(GessoTextMirror *mirror)
{
    return mirror->document;
}

void gesso_text_mirror_begin_action(GtkTextBuffer *buffer, const char *label)
{
    gtk_text_buffer_begin_user_action(buffer);
    g_object_set_data(G_OBJECT(buffer), LABEL_KEY, (gpointer)label);
}
