/* Keeps an effect's relative paths true when it moves. */
#pragma once

/* `text` with its includes and texture files, as seen from `old_path`, named as seen from `new_path`. All else stays
 * byte for byte, as does an include that is found in the stock folder. Takes half-typed text too. */
char *gesso_effect_text_rebase(const char *text, const char *old_path, const char *new_path);
