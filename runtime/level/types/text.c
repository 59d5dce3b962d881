#include "resources/formats/image-file.h"
#include "runtime/level/types/rows.h"

#define SHOWN_COLOUR .count = 4, .widget = GESSO_WIDGET_COLOUR, .limits = {0, 1}
#define IN_EMS(least, most) .widget = GESSO_WIDGET_SLIDER, .slider = {least, most}, .unit = "em"
#define IN_WORLD "place=world|facing"
#define ON_SCREEN "place=screen"

static const char *const font_suffixes[] = {"ttf", "otf", "ttc", "png", "tga", "bmp", "dds", NULL};

static const char *const picture_suffixes[] = {GESSO_IMAGE_EXTENSIONS, NULL};

static const GessoProperty text[] = {
    {"text", GESSO_WORDS, .columns = 40, .initial = "Text", .label = "Text",
     .tip = "What it says, in any number of lines"},
    {"place", GESSO_OPTIONS("world", "facing", "screen"), .initial = "world", .label = "Stands",
     .tip = "Fixed in the world, turned to the camera, or on the screen"},
    {"size", .initial = "0.5", GESSO_LENGTH, .slider = {0.05, 4}, .label = "Size", .only_if = IN_WORLD,
     .tip = "One em: a capital is about 0.7 of it"},
    {"align", GESSO_OPTIONS("left", "centre", "right"), .initial = "centre", .label = "Align",
     .tip = "Of its lines. In the world, also which side of it stands at its position"},
    {"angle", .limits = {-3600, 3600}, .slider = {-180, 180}, .widget = GESSO_WIDGET_SLIDER, .unit = "°",
     .label = "Angle", .only_if = "place=facing|screen", .tip = "Anticlockwise, as it is seen"},
    {"on-top", GESSO_SWITCH, .label = "On Top", .only_if = IN_WORLD,
     .tip = "Nothing hides it, and post effects leave it alone"},
    {"enabled", GESSO_SWITCH, .initial = "true", .label = "Enabled", .tip = "If not, it waits for a script"},

    {"anchor",
     GESSO_OPTIONS("top-left", "top", "top-right", "left", "centre", "right", "bottom-left", "bottom", "bottom-right"),
     .initial = "top-left", .label = "Anchor", .group = "Screen", .only_if = ON_SCREEN,
     .tip = "That point of the text goes to that point of the picture"},
    {"offset", .count = 2, .initial = "24 24", .limits = {-1e5, 1e5}, .unit = "px", .label = "Offset",
     .group = "Screen", .only_if = ON_SCREEN, .tip = "Inwards from an edge; from the middle, right and down"},
    {"pixels", .initial = "32", .limits = {1, 4096}, .slider = {8, 160}, .widget = GESSO_WIDGET_SLIDER, .unit = "px",
     .label = "Size", .group = "Screen", .only_if = ON_SCREEN,
     .tip = "One em, in a picture 720 pixels high. It grows with the picture"},

    {"colour", SHOWN_COLOUR, .initial = "1 1 1 1", .label = "Colour", .group = "Colours", .tip = "Of its letters"},
    {"gradient", GESSO_SWITCH, .label = "Gradient", .group = "Colours",
     .tip = "The letters change from the colour to the end colour"},
    {"end-colour", SHOWN_COLOUR, .initial = "1 1 1 0.1", .label = "End Colour", .group = "Colours",
     .only_if = "gradient=true", .tip = "Of the last letter. With a low alpha, the text fades out"},
    {"letter-colours", GESSO_WORDS, .label = "Letters", .group = "Colours",
     .tip = "Colours of single letters, counted from 1: 1-5 #ffcc00; 7 #ffffff80"},
    {"opacity", .initial = "1", .limits = {0, 1}, .slider = {0, 1}, .widget = GESSO_WIDGET_SLIDER, .label = "Opacity",
     .group = "Colours", .tip = "Of all of it, with its background"},
    {"brightness", .initial = "1", .limits = {0, 1000}, .slider = {0, 8}, .widget = GESSO_WIDGET_SLIDER,
     .label = "Brightness", .group = "Colours", .only_if = IN_WORLD, .tip = "Above 1, its letters glow under bloom"},

    {"outline", .limits = {0, 0.15}, IN_EMS(0, 0.15), .label = "Outline", .group = "Outline and Shadow",
     .tip = "How far it reaches round each letter"},
    {"outline-colour", SHOWN_COLOUR, .initial = "0 0 0 1", .label = "Outline Colour", .group = "Outline and Shadow",
     .tip = "A dark one lets the text read on any ground"},
    {"shadow", .count = 2, .limits = {-1, 1}, .step = 0.01, .unit = "em", .label = "Shadow",
     .group = "Outline and Shadow", .tip = "How far right and down it falls. At 0, there is none"},
    {"shadow-colour", SHOWN_COLOUR, .initial = "0 0 0 0.6", .label = "Shadow Colour", .group = "Outline and Shadow",
     .tip = "Its alpha is how dark the shadow is"},

    {"background", SHOWN_COLOUR, .initial = "0 0 0 0", .label = "Colour", .group = "Background",
     .tip = "Of a plate behind the text. It tints the texture, unless its alpha is 0"},
    {"texture", GESSO_FILE_OF(picture_suffixes), .label = "Texture", .group = "Background",
     .tip = "It is stretched over the plate"},
    {"padding", .initial = "0.5", .limits = {0, 100}, IN_EMS(0, 2), .label = "Padding", .group = "Background",
     .tip = "From the letters to the plate's edge"},
    {"rounding", .initial = "0.2", .limits = {0, 100}, IN_EMS(0, 1), .label = "Rounding", .group = "Background",
     .tip = "The radius of the plate's corners"},

    {"font", GESSO_FILE_OF(font_suffixes), .label = "Font", .group = "Font", .stand_in = "Default",
     .tip = "A TrueType or OpenType file, or a picture with a letter in each cell. With none, Gesso's own"},
    {"weight", .limits = {-0.03, 0.05}, IN_EMS(-0.03, 0.05), .label = "Weight", .group = "Font",
     .tip = "Makes the strokes thinner or bolder. A font bitmap stays as it is"},
    {"font-grid", GESSO_VALUE_UINT, .count = 2, .initial = "16 6", .limits = {1, 1000}, .label = "Bitmap Grid",
     .group = "Font", .tip = "The columns and rows of a font bitmap"},
    {"font-letters", GESSO_WORDS, .label = "Bitmap Letters", .group = "Font",
     .tip = "The letters of its cells, row by row. With none, ASCII from the space on; or from 0, if it has 256 cells"},

    {"snap", GESSO_OPTIONS("free", "pixels", "cells"), .initial = "free", .label = "Snap", .group = "Layout",
     .tip = "To the screen's whole pixels; or to a grid of cells that are all as wide, as in a console"},
    {"vertical", GESSO_OPTIONS("top", "middle", "bottom"), .initial = "middle", .label = "Vertical", .group = "Layout",
     .only_if = IN_WORLD, .tip = "Which part of it stands at its position"},
    {"wrap", .limits = {0, 1e5}, IN_EMS(0, 40), .label = "Wrap", .group = "Layout",
     .tip = "A longer line is broken between words. At 0, none is"},
    {"spacing", .limits = {-0.5, 10}, IN_EMS(-0.1, 0.5), .label = "Spacing", .group = "Layout",
     .tip = "More room between letters"},
    {"line-spacing", .limits = {-1, 100}, IN_EMS(-0.4, 1), .label = "Line Spacing", .group = "Layout",
     .tip = "More room between lines"},
};
const GessoEntityType gesso_type_text = {
    GESSO_SCHEMA_OF("text", "Text", text, &gesso_placed_schema, "A sign, a floating label, or a line on the screen"),
    GESSO_ENTITY_TEXT,
    .family = "Art",
    .icon = "text",
    .colour = {0.85F, 0.85F, 0.85F},
};
