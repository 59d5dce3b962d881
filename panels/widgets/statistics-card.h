/* The frame statistics of a viewport, on a card beneath its picture: passes, their draws, and those draws' textures. */
#pragma once

#include "panels/widgets/tool.h"
#include "viewport/viewport.h"

#define GESSO_STATISTICS_COMMAND(menu, section)                                                                        \
    GESSO_TOGGLE("show-statistics", "Show Frame Statistics", menu, section, "<Control>5")

#define GESSO_TYPE_STATISTICS_CARD (gesso_statistics_card_get_type())
G_DECLARE_FINAL_TYPE(GessoStatisticsCard, gesso_statistics_card, GESSO, STATISTICS_CARD, GtkBox)

/* Adds that action. Returns a GtkPaned of `picture` and, as its end child, a hidden card. */
GtkWidget *gesso_offer_statistics(GtkWidget *picture, GessoViewport *viewport, GActionMap *actions);

/* For a tool with several views. `name` is static, and may be NULL. */
void gesso_statistics_card_follow(GessoStatisticsCard *card, GessoViewport *viewport, const char *name);
