/* Properties that several modules have. */
#pragma once

#include "runtime/particles/module.h"

#define GESSO_POINT_PROPERTY(property_name, property_label, where, property_tip)                                       \
    {                                                                                                                  \
        .name = (property_name), .count = 3, .initial = (where), .forms = GESSO_ALL_FORMS, .slider = {-5, 5},          \
        .unit = "m", .label = (property_label), .tip = (property_tip)                                                  \
    }

#define GESSO_CENTRE_PROPERTY(property_tip) GESSO_POINT_PROPERTY("centre", "Centre", "0 0 0", property_tip)

#define GESSO_AXIS_PROPERTY(property_tip)                                                                              \
    {                                                                                                                  \
        .name = "axis", .count = 3, .initial = "0 1 0", .forms = GESSO_ALL_FORMS, .slider = {-1, 1}, .label = "Axis",  \
        .tip = (property_tip)                                                                                          \
    }

/* Metres, and not negative. */
#define GESSO_LENGTH_PROPERTY(property_name, property_label, length, property_tip)                                     \
    {                                                                                                                  \
        .name = (property_name), .initial = (length), .forms = GESSO_ALL_FORMS, .limits = {0, INFINITY},               \
        .slider = {0, 5}, .unit = "m", .label = (property_label), .tip = (property_tip)                                \
    }

#define GESSO_SWITCH_PROPERTY(property_name, property_label, state, property_tip)                                      \
    {                                                                                                                  \
        .name = (property_name), .type = GESSO_VALUE_BOOL, .initial = (state), .widget = GESSO_WIDGET_TOGGLE,          \
        .label = (property_label), .tip = (property_tip)                                                               \
    }

#define GESSO_CHOICE_PROPERTY(property_name, property_label, words, word, property_tip)                                \
    {                                                                                                                  \
        .name = (property_name), .type = GESSO_VALUE_KEYWORD, .initial = (word), .widget = GESSO_WIDGET_CHOICE,        \
        .options = (words), .label = (property_label), .tip = (property_tip)                                           \
    }

#define GESSO_EMITTER_PROPERTY(property_tip)                                                                           \
    {                                                                                                                  \
        .name = "emitter", .type = GESSO_VALUE_TEXT, .widget = GESSO_WIDGET_NAME, .refers_to = "emitter",              \
        .label = "Emitter", .tip = (property_tip)                                                                      \
    }

#define GESSO_TILE_PROPERTY                                                                                            \
    {                                                                                                                  \
        .name = "tile", .initial = "0", .limits = {0, 1e6}, .slider = {0, 10}, .unit = "m", .label = "Tile",           \
        .tip = "The length of one repeat of the texture. At 0 it is stretched once from end to end"                    \
    }
