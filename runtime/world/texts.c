#include "runtime/world/texts.h"

#include "resources/core/paths.h"
#include "runtime/animation/matrices.h"
#include "runtime/include/gesso/text.h"
#include "runtime/particles/transform.h"
#include "runtime/scenery/texts.h"
#include "runtime/world/wardrobe.h"

#define MOST_TEXTS 65536
#define USUAL_PIXELS 20
#define USUAL_METRES 0.5f
#define LONGEST_CHARACTER 4 /* Bytes. */
#define FURTHEST 1e6f

typedef struct {
    uint32_t generation;
    GList link;               /* In the order of their making. */
    GessoTextOptions options; /* It owns what they point to. */
    GessoTextLabel label;     /* With no layout until it is drawn, or after a change. */
} Text;

typedef struct {
    GHashTable *by_generation;
    GQueue order;
    char *last_said; /* What is wrong in every frame is logged once. */
} Texts;

static void clear_text(Text *text)
{
    gesso_label_clear(&text->label);
    g_free((char *)text->options.text);
    g_free((uint32_t *)text->options.letter_colours);
    g_free((char *)text->options.font);
    g_free((char *)text->options.font_letters);
    g_free((char *)text->options.texture);
}

static void free_text(gpointer text)
{
    clear_text(text);
    g_free(text);
}

static void follow(void *data, GHashTable *changed)
{
    for (GList *link = ((Texts *)data)->order.head; link; link = link->next)
        gesso_label_clear(&((Text *)link->data)->label);
}

static void free_texts(void *data)
{
    Texts *texts = data;
    g_hash_table_unref(texts->by_generation);
    g_free(texts->last_said);
    g_free(texts);
}

static Texts *get_texts(GessoWorld *world)
{
    GessoWorldPart *part = &world->parts[GESSO_PART_TEXTS];
    if (!part->data) {
        Texts *texts = g_new0(Texts, 1);
        texts->by_generation = g_hash_table_new_full(NULL, NULL, NULL, free_text);
        *part = (GessoWorldPart){.data = texts, .follow = follow, .free = free_texts};
    }
    return part->data;
}

static bool is_within(float number, float least, float most)
{
    return number >= least && number <= most;
}

static const char *find_fault(const GessoTextOptions *given)
{
    if ((unsigned)given->place > GESSO_TEXT_FACING || (unsigned)given->anchor > GESSO_ANCHOR_BOTTOM_RIGHT ||
        (unsigned)given->alignment > GESSO_TEXT_RIGHT || (unsigned)given->snap > GESSO_TEXT_IN_CELLS)
        return "there is no such place, anchor, alignment or snap";
    if (given->letter_colour_count > 0 && !given->letter_colours)
        return "its letter colours are counted, but NULL";
    const float lengths[] = {given->em,      given->screen_side, given->wrap, given->outline,
                             given->padding, given->rounding,    given->glow};
    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++)
        if (!is_within(lengths[i], 0, FURTHEST))
            return "its em, screen side, wrap, outline, padding, rounding and glow must be from 0 to a million";
    const float shifts[] = {given->offset[0], given->offset[1], given->angle, given->spacing, given->line_spacing};
    for (size_t i = 0; i < G_N_ELEMENTS(shifts); i++)
        if (!is_within(shifts[i], -FURTHEST, FURTHEST))
            return "its offset, angle and spacings must be within a million of 0";
    if (!is_within(given->shadow[0], -1, 1) || !is_within(given->shadow[1], -1, 1) || !is_within(given->weight, -1, 1))
        return "its shadow and weight must be from -1 to 1";
    return is_within(given->fade, 0, 1) ? NULL : "its fade must be from 0 to 1";
}

static bool take(GessoWorld *world, GessoTextOptions *given, const GessoTextOptions *options)
{
    if (!world || !gesso_world_take(world, given, sizeof *given, options) ||
        !gesso_world_check_pose(world, &given->pose))
        return false;
    const char *fault = find_fault(given);
    if (given->em == 0)
        given->em = given->place == GESSO_TEXT_ON_SCREEN ? USUAL_PIXELS : USUAL_METRES;
    given->text = given->text ? given->text : "";
    given->letter_colour_count = MIN(given->letter_colour_count, GESSO_MOST_LETTERS);
    return !fault || gesso_world_fail(world, GESSO_ERROR_ARGUMENT, "a text is refused: %s", fault);
}

static void set_options(Text *text, GessoTextOptions given)
{
    given.text = g_strndup(given.text, strnlen(given.text, (size_t)LONGEST_CHARACTER * GESSO_MOST_LETTERS));
    given.letter_colours = g_memdup2(given.letter_colours, given.letter_colour_count * sizeof *given.letter_colours);
    given.font = g_strdup(given.font);
    given.font_letters = g_strdup(given.font_letters);
    given.texture = g_strdup(given.texture);
    clear_text(text);
    text->options = given;
}

static void unpack_colour(uint32_t packed, float colour[4])
{
    for (int channel = 0; channel < 4; channel++)
        colour[channel] = (float)(packed >> (24 - 8 * channel) & 0xff) / 255;
}

static GessoTextLabel describe_label(const GessoTextOptions *given)
{
    static const GessoLabelPlace places[] = {GESSO_LABEL_SCREEN, GESSO_LABEL_FIXED, GESSO_LABEL_FACING};
    GessoTextLabel label = {.look = {.weight = given->weight,
                                     .outline = given->outline,
                                     .shadow = {given->shadow[0], given->shadow[1]},
                                     .padding = given->padding,
                                     .rounding = given->rounding,
                                     .opacity = 1 - given->fade,
                                     .brightness = 1 + given->glow},
                            .place = places[given->place],
                            .size = given->em,
                            .angle = given->angle,
                            .is_on_top = given->is_on_top,
                            .screen_side = given->screen_side,
                            .snaps_to_pixels = given->snap == GESSO_TEXT_ON_PIXELS,
                            .snaps_to_cells = given->snap == GESSO_TEXT_IN_CELLS};
    unpack_colour(given->outline_colour ? given->outline_colour : 0x000000ff, label.look.outline_colour);
    unpack_colour(given->shadow_colour ? given->shadow_colour : 0x00000099, label.look.shadow_colour);
    unpack_colour(given->background, label.look.background);
    gesso_label_anchor(&label, (int)given->anchor, given->offset);

    const GessoPose pose = gesso_pose_tidy(given->pose);
    GessoLocalTransform place = {.scale = {1, 1, 1}};
    memcpy(place.rotation, pose.rotation, sizeof pose.rotation);
    memcpy(place.translation, pose.position, sizeof pose.position);
    gesso_matrix_compose(&place, label.world);
    return label;
}

/* What no pack has gets a path too, so that the library says once that it is missing. */
static char *find_path(GessoWorld *world, const char *name)
{
    if (!name || !*name)
        return NULL;
    char *path = gesso_world_find_renamed(world, name);
    if (!path)
        path = gesso_library_find_path(world->library, name);
    return path ? path : g_build_filename(GESSO_BUILT_ROOT, name, NULL);
}

static void log_once(GessoWorld *world, const GessoDiagnostics *problems)
{
    Texts *texts = get_texts(world);
    g_autofree char *said = gesso_diagnostics_count(problems) > 0 ? gesso_diagnostics_format(problems) : NULL;
    if (!said || g_strcmp0(said, texts->last_said) == 0)
        return;
    gesso_world_log(world, problems);
    g_free(texts->last_said);
    texts->last_said = g_steal_pointer(&said);
}

static GessoTextLabel make_label(GessoWorld *world, const GessoTextOptions *given)
{
    g_autofree char *font = find_path(world, given->font);
    g_autofree char *texture = find_path(world, given->texture);
    const GessoWording wording = {
        .text = given->text,
        .font = font,
        .texture = texture,
        .grid = {given->font_columns ? given->font_columns : 16, given->font_rows ? given->font_rows : 6,
                 given->font_letters},
        .layout = {.alignment = (GessoLineAlignment)given->alignment,
                   .wrap = given->wrap,
                   .spacing = given->spacing,
                   .line_spacing = given->line_spacing,
                   .is_in_cells = given->snap == GESSO_TEXT_IN_CELLS},
        .label = describe_label(given),
    };
    GessoLevelTexts *of_level = gesso_scenery_get_texts(gesso_world_get_scenery(world));
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    const GessoTextLabel label = gesso_type_case_set(gesso_level_texts_get_type_case(of_level), &wording, problems);
    log_once(world, problems);
    const uint32_t usual = given->colour ? given->colour : 0xffffffff;
    for (GessoLetter *letter = label.layout->letters; letter < label.layout->letters + label.layout->count; letter++)
        unpack_colour(letter->character < given->letter_colour_count ? given->letter_colours[letter->character] : usual,
                      letter->colour);
    return label;
}

void gesso_world_stage_texts(GessoWorld *world, GessoScene *scene)
{
    const Texts *texts = world->parts[GESSO_PART_TEXTS].data;
    for (GList *link = texts ? texts->order.head : NULL; link; link = link->next) {
        Text *text = link->data;
        if (!text->label.layout)
            text->label = make_label(world, &text->options);
        gesso_scene_add_label(scene, &text->label);
    }
}

static Text *find(GessoWorld *world, GessoTextId id)
{
    Text *text = world ? g_hash_table_lookup(get_texts(world)->by_generation, GUINT_TO_POINTER(id.generation)) : NULL;
    if (!text)
        gesso_world_fail(world, GESSO_ERROR_STALE_ID, "there is no such text");
    return text;
}

GessoTextId gesso_text_create(GessoWorld *world, const GessoTextOptions *options)
{
    GESSO_WORLD_CALL(world);
    GessoTextOptions given;
    if (!take(world, &given, options))
        return (GessoTextId){0};
    Texts *texts = get_texts(world);
    if (texts->order.length >= MOST_TEXTS) {
        gesso_world_fail(world, GESSO_ERROR_STATE, "a world has at most %d texts; destroy some", MOST_TEXTS);
        return (GessoTextId){0};
    }
    Text *text = g_new0(Text, 1);
    do
        text->generation = gesso_take_generation();
    while (g_hash_table_contains(texts->by_generation, GUINT_TO_POINTER(text->generation)));
    text->link.data = text;
    set_options(text, given);
    g_queue_push_tail_link(&texts->order, &text->link);
    g_hash_table_insert(texts->by_generation, GUINT_TO_POINTER(text->generation), text);
    return (GessoTextId){0, text->generation};
}

void gesso_text_destroy(GessoWorld *world, GessoTextId id)
{
    Text *text = find(world, id);
    if (!text)
        return;
    g_queue_unlink(&get_texts(world)->order, &text->link);
    g_hash_table_remove(get_texts(world)->by_generation, GUINT_TO_POINTER(id.generation));
}

bool gesso_text_change(GessoWorld *world, GessoTextId id, const GessoTextOptions *options)
{
    GESSO_WORLD_CALL(world);
    Text *text = find(world, id);
    GessoTextOptions given;
    if (!text || !take(world, &given, options))
        return false;
    set_options(text, given);
    return true;
}

bool gesso_text_measure(GessoWorld *world, const GessoTextOptions *options, GessoTextMeasures *measures)
{
    GESSO_WORLD_CALL(world);
    GessoTextOptions given;
    if (!take(world, &given, options))
        return false;
    GessoTextLabel label = make_label(world, &given);
    const GessoLabelFrame frame = gesso_label_frame_in_world(&label, &(GessoCameraAxes){0}, NULL);
    const float *box = frame.box;
    const GessoTextMeasures ours = {.width = given.em * (box[2] - box[0]),
                                    .height = given.em * (box[3] - box[1]),
                                    .baseline = given.em * (label.layout->ascent - box[1]),
                                    .line_count = label.layout->line_count};
    gesso_label_clear(&label);
    return gesso_world_give(world, measures, &ours, sizeof ours);
}
