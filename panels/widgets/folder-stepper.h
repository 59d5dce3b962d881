/* Steps a page through the files of one kind in a folder, in natural order: two buttons and "12 of 60", which opens a
 * list to jump by. It follows changes to the folder, which it reads on another thread.
 *
 * It gives its page the actions of GESSO_STEPPER_COMMANDS, and opens no file itself.
 *
 * Signals:
 *   chosen (const char *path)  the user asks for that file. The page shows it, calls gesso_folder_stepper_set_path and
 *                              gesso_page_documents_changed; with unsaved work it calls gesso_page_request_open instead
 *   changed ()                 the list or the place in it did, and so the neighbours may have
 */
#pragma once

#include "panels/widgets/folder-list.h"
#include "panels/widgets/tool.h"

/* For a tool's table of commands. */
#define GESSO_STEPPER_COMMANDS                                                                                         \
    GESSO_ITEM("next-file", "Next File in Folder", "File", -1, "Page_Down"),                                           \
        GESSO_ITEM("previous-file", "Previous File in Folder", "File", -1, "Page_Up"),                                 \
        GESSO_ITEM("first-file", "First File in Folder", "File", -1, "<Alt>Home"),                                     \
        GESSO_ITEM("last-file", "Last File in Folder", "File", -1, "<Alt>End"),                                        \
        GESSO_ITEM("choose-file", "Go to File in Folder…", "File", -1, "<Control>g")

#define GESSO_TYPE_FOLDER_STEPPER (gesso_folder_stepper_get_type())
G_DECLARE_FINAL_TYPE(GessoFolderStepper, gesso_folder_stepper, GESSO, FOLDER_STEPPER, GtkBox)

GtkWidget *gesso_folder_stepper_new(GessoPage *page, GessoPathTest is_of_kind);

void gesso_folder_stepper_set_path(GessoFolderStepper *stepper, const char *path); /* Absolute; NULL for none. */

const char *gesso_folder_stepper_get_path(GessoFolderStepper *stepper);
const GPtrArray *gesso_folder_stepper_get_paths(GessoFolderStepper *stepper); /* In order. Valid until "changed". */

/* The file `offset` steps away, going round at the ends; NULL if there is no other. Valid until "changed". */
const char *gesso_folder_stepper_get_neighbour(GessoFolderStepper *stepper, int offset);
