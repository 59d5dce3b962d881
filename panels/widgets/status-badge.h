/* Says over a picture when it is not what the documents now say, and why. It is hidden while it has nothing to say. */
#pragma once

#include <adwaita.h>
#include <stdbool.h>

#define GESSO_TYPE_STATUS_BADGE (gesso_status_badge_get_type())
G_DECLARE_FINAL_TYPE(GessoStatusBadge, gesso_status_badge, GESSO, STATUS_BADGE, AdwBin)

GtkWidget *gesso_status_badge_new(void);

/* `text` may be NULL for none. `style` is "error", "warning" or NULL. Both are static. */
void gesso_status_badge_set_notice(GessoStatusBadge *badge, const char *text, const char *style);

/* `doing` is static, such as "Compiling…", or NULL once the work is over. It takes the notice's place if the work goes
 * on for long without a new picture; `has_new_picture` starts that wait again. */
void gesso_status_badge_set_work(GessoStatusBadge *badge, const char *doing, bool has_new_picture);
