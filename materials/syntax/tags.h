/* The spelling of tags, such as GUI_SLIDER and MIN[0]. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* A word, and the brackets after it if there are any. It points into the text that it was read from. */
typedef struct {
    const char *name;
    size_t name_length;
    const char *value; /* Between the brackets, or NULL. */
    size_t value_length;
    bool unclosed; /* The line ends before the closing bracket. */
    const char *end;
} Tag;

/* Both end with NULL. */
extern const char *const tag_widget_names[];
extern const char *const tag_key_names[];

bool tag_read(const char *text, Tag *tag);     /* False unless a word begins `text`. */
bool tag_next(const char **text, Tag *tag);    /* Passes over all that is no word, and moves `text` on. */
bool tag_is(const Tag *tag, const char *name); /* In any letter case. */
bool tag_is_among(const Tag *tag, const char *const *names);
bool tag_has_gui_prefix(const Tag *tag);

bool comment_has_tags(const char *comment);
bool comment_is_only_tags(const char *comment);
