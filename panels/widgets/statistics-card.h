/* The frame statistics of a viewport, on a card over its picture: passes, their draws, and those draws' textures. */
#pragma once

#include "panels/widgets/tool.h"
#include "viewport/viewport.h"

#define GESSO_STATISTICS_COMMAND(menu, section)                                                                        \
    GESSO_TOGGLE("show-statistics", "Show Frame Statistics", menu, section, "<Control>5")

#define GESSO_TYPE_STATISTICS_CARD (gesso_statistics_card_get_type())
G_DECLARE_FINAL_TYPE(GessoStatisticsCard, gesso_statistics_card, GESSO, STATISTICS_CARD, GtkBox)

/* Adds that action, and a hidden card that `overlay` owns. */
GessoStatisticsCard *gesso_offer_statistics(GtkOverlay *overlay, GessoViewport *viewport, GActionMap *actions);

/* For a tool with several views. `name` is static, and may be NULL. */
void gesso_statistics_card_follow(GessoStatisticsCard *card, GessoViewport *viewport, const char *name);
