/* A tool small enough to test the window with. A ".note" file is a text; a first line "with NAME" makes the file of
 * that name the page's second document. Its page takes ".obj" files and has the actions "zoom" and "ping". */
#pragma once

#include "panels/widgets/tool.h"

extern const GessoTool note_tool;

#define NOTE_TYPE_PAGE (note_page_get_type())
G_DECLARE_FINAL_TYPE(NotePage, note_page, NOTE, PAGE, GessoPage)

struct _NotePage {
    GessoPage parent;
    GPtrArray *documents;
    GessoDiagnostics *problems;
    GtkWidget *properties;
    GtkWidget *entry;
    char *taken_file;
    int line;
    int pings;
};
