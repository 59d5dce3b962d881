/* One tile of the columns: an emitter's header, a module's row, or the row that adds a module. It only draws and holds
 * the focus. Having no children and a fixed size, it lays nothing out when what it shows changes. */
#pragma once

#include "resources/core/node-id.h"

#include <gtk/gtk.h>

#define GESSO_CARD_WIDTH 142
#define GESSO_HEADER_HEIGHT 52
#define GESSO_MODULE_HEIGHT 31
#define GESSO_PORTRAIT_SIDE 44

typedef enum { GESSO_CARD_EMITTER, GESSO_CARD_MODULE, GESSO_CARD_ADD } GessoCardKind;

typedef enum {
    GESSO_PART_NONE,
    GESSO_PART_SWITCH,
    GESSO_PART_SOLO,
    GESSO_PART_CURVES,
    GESSO_PART_PROBLEM,
    GESSO_PART_BODY,
} GessoCardPart;

typedef enum {
    GESSO_CARD_SELECTED = 1 << 0,
    GESSO_CARD_SOLO = 1 << 1,
    GESSO_CARD_MUTED = 1 << 2,  /* Its emitter is disabled, or hidden by another's solo. */
    GESSO_CARD_LIFTED = 1 << 3, /* It is being dragged away. */
    GESSO_CARD_TARGET = 1 << 4, /* A file is held over it. */
} GessoCardFlag;

#define GESSO_TYPE_CARD (gesso_card_get_type())
G_DECLARE_FINAL_TYPE(GessoCard, gesso_card, GESSO, CARD, GtkWidget)

GessoCard *gesso_card_new(GessoCardKind kind, GessoNodeId id); /* The row that adds has its emitter's id. */
GessoCardKind gesso_card_get_kind(GessoCard *card);
GessoNodeId gesso_card_get_id(GessoCard *card);
const char *gesso_card_get_title(GessoCard *card);
bool gesso_card_is_enabled(GessoCard *card);

/* Each redraws only if something differs. */
void gesso_card_show_node(GessoCard *card, const GessoNode *node);
void gesso_card_set_flag(GessoCard *card, GessoCardFlag flag, bool on);
void gesso_card_set_hovered(GessoCard *card, GessoCardPart part);
void gesso_card_set_count(GessoCard *card, uint64_t alive);
void gesso_card_set_portrait(GessoCard *card, GdkTexture *portrait);
void gesso_card_set_problems(GessoCard *card, const char *messages, GessoSeverity worst); /* NULL for none. */

GessoCardPart gesso_card_pick(GessoCard *card, double x, double y);
char *gesso_card_describe(GessoCard *card, GessoCardPart part);       /* Its tooltip, as plain text. */
void gesso_card_paint_lifted(GessoCard *card, GtkSnapshot *snapshot); /* As it looks under the pointer in a drag. */
