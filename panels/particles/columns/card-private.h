/* What a card's state and its painting share. */
#pragma once

#include "panels/particles/columns/card.h"
#include "panels/particles/columns/summary.h"
#include "runtime/particles/catalogue.h"

struct _GessoCard {
    GtkWidget parent;
    GessoCardKind kind;
    GessoNodeId id;
    char *source; /* The type and attributes of the node, as last shown. */
    char *title;
    const GessoModuleInfo *module; /* NULL if it is none, or of an unknown type. */
    GessoSummary summary;
    bool enabled;
    guint flags;
    GessoCardPart hovered;
    uint64_t alive;
    GdkTexture *portrait;
    char *problems;
    GessoSeverity worst;
};

graphene_rect_t gesso_card_locate(GessoCard *card, GessoCardPart part); /* Empty if it has no such part. */
void gesso_card_paint(GtkWidget *widget, GtkSnapshot *snapshot);
