/* What the tests of motion and of the stock post effects share. Their cards are unlit, and face a camera at the origin
 * whose picture is as wide as they are far. */
#pragma once

#include "tests/runtime/scenery/set.h"

#define CARD(position, size, colour)                                                                                   \
    "<box position='" position "' size='" size " 0.001' material='" colour ".material.xml'/>"
#define POST(name, children) "<post effect='stock:effects/post/" name ".fx'>" children "</post>"
#define PARAM(name, value) "<param name='" name "' value='" value "'/>"

Set *set_of_cards(const char *entities); /* It writes their materials, each of which is named by its colour. */
GessoScene *stage_cards(Set *set);       /* Over black. */
GessoImage *draw_cards(const char *entities, int side);
double sum_light(const GessoImage *image);
