/* The folder of one editor's drafts. Call on the main thread; it writes on one of its own. Private to this folder.
 *
 * Each editor has a folder under STATE/recovery, which it holds locked. The system frees a lock when its holder dies,
 * so a folder that can be locked is a dead editor's. */
#pragma once

#include "resources/documents/draft.h"

typedef struct GessoRecovery GessoRecovery;

/* Called on the main thread when writing fails, and with NULL when it works again. */
typedef void (*GessoRecoveryReport)(const char *failure, gpointer data);

GessoRecovery *gesso_recovery_new(const char *state_folder, GessoRecoveryReport report, gpointer data);
void gesso_recovery_free(GessoRecovery *recovery); /* The drafts that are left stay, for the next editor. */

/* `id` is a number that stands for one document. Write takes `draft` and returns at once; remove has taken effect by
 * the time it returns, so that an editor may exit straight after it. */
void gesso_recovery_write(GessoRecovery *recovery, guint id, GessoDraft *draft);
void gesso_recovery_remove(GessoRecovery *recovery, guint id);
void gesso_recovery_wait(GessoRecovery *recovery); /* Until all is written. */

/* Reopens a draft. Returns false if it makes no sense; else sets `id`, or leaves it 0 if the draft is not needed. */
typedef bool (*GessoRecoveryRestore)(const GessoDraft *draft, guint *id, gpointer data);

/* Hands each draft of each dead editor to `restore`, and makes it this editor's. */
void gesso_recovery_adopt(GessoRecovery *recovery, GessoRecoveryRestore restore, gpointer data,
                          GessoDiagnostics *problems);
