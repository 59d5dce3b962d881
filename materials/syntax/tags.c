#include "materials/syntax/tags.h"

#include <glib.h>
#include <string.h>

const char *const tag_widget_names[] = {"GUI_COLOUR", "GUI_COLOR",   "GUI_SLIDER", "GUI_TOGGLE",
                                        "GUI_CHOICE", "GUI_TEXTURE", "GUI_HIDDEN", NULL};
const char *const tag_key_names[] = {"MIN",  "MAX",     "STEP", "LABEL", "GROUP", "TIP",
                                     "UNIT", "OPTIONS", "FILE", "ROLE",  NULL};

static void read_value(const char *opening, Tag *tag)
{
    const char *at = opening + 1;
    for (int depth = 1; *at && *at != '\n'; at++) {
        depth += (*at == '[') - (*at == ']');
        if (depth == 0)
            break;
    }
    tag->value = opening + 1;
    tag->value_length = (size_t)(at - tag->value);
    tag->unclosed = *at != ']';
    tag->end = tag->unclosed ? at : at + 1;
}

bool tag_read(const char *text, Tag *tag)
{
    const char *at = text;
    while (g_ascii_isalnum(*at) || *at == '_')
        at++;
    *tag = (Tag){.name = text, .name_length = (size_t)(at - text), .end = at};
    if (at == text)
        return false;
    at += strspn(at, " \t");
    if (*at == '[')
        read_value(at, tag);
    return true;
}

bool tag_next(const char **text, Tag *tag)
{
    for (; **text; (*text)++) {
        if (tag_read(*text, tag)) {
            *text = tag->end;
            return true;
        }
    }
    return false;
}

bool tag_is(const Tag *tag, const char *name)
{
    return tag->name_length == strlen(name) && g_ascii_strncasecmp(tag->name, name, tag->name_length) == 0;
}

bool tag_is_among(const Tag *tag, const char *const *names)
{
    for (; *names; names++)
        if (tag_is(tag, *names))
            return true;
    return false;
}

bool tag_has_gui_prefix(const Tag *tag)
{
    return tag->name_length > strlen("GUI_") && g_ascii_strncasecmp(tag->name, "GUI_", strlen("GUI_")) == 0;
}

/* Without a GUI_ word, only a comment that opens with a key in capitals counts: "step[2]" is ordinary prose. */
bool comment_has_tags(const char *comment)
{
    Tag tag;
    for (bool first = true; tag_next(&comment, &tag); first = false) {
        const bool is_key = first && tag.value && g_ascii_isupper(tag.name[1]) && tag_is_among(&tag, tag_key_names);
        if (is_key || tag_has_gui_prefix(&tag))
            return true;
    }
    return false;
}

bool comment_is_only_tags(const char *comment)
{
    Tag tag;
    while (tag_next(&comment, &tag))
        if (!tag_is_among(&tag, tag.value ? tag_key_names : tag_widget_names))
            return false;
    return true;
}
