#include "runtime/scenery/texts.h"

#include "runtime/level/letter-colours.h"

#include <string.h>

G_STATIC_ASSERT(GESSO_LONGEST_TEXT == GESSO_MOST_LETTERS);

typedef struct {
    GessoEntity *entity;
    char *text, *colours; /* What a script had written; each may be NULL. */
    GessoTextLabel label;
    GessoDiagnostics *problems;
} Kept;

struct GessoLevelTexts {
    GessoTypeCase *type_case;
    GHashTable *kept; /* By the text of the entity's id. */
};

static void free_kept(gpointer data)
{
    Kept *kept = data;
    gesso_label_clear(&kept->label);
    gesso_diagnostics_free(kept->problems);
    gesso_entity_unref(kept->entity);
    g_free(kept->text);
    g_free(kept->colours);
    g_free(kept);
}

GessoLevelTexts *gesso_level_texts_new(GessoScenerySupplier supplier)
{
    GessoLevelTexts *texts = g_new(GessoLevelTexts, 1);
    texts->type_case = gesso_type_case_new(supplier);
    texts->kept = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_kept);
    return texts;
}

void gesso_level_texts_free(GessoLevelTexts *texts)
{
    g_hash_table_unref(texts->kept);
    gesso_type_case_free(texts->type_case);
    g_free(texts);
}

void gesso_level_texts_forget_art(GessoLevelTexts *texts)
{
    g_hash_table_remove_all(texts->kept);
    gesso_type_case_forget_art(texts->type_case);
}

GessoTypeCase *gesso_level_texts_get_type_case(GessoLevelTexts *texts)
{
    return texts->type_case;
}

static void read_numbers(const GessoEntity *entity, const char *property, float *numbers, int count)
{
    const GessoEntityValue *value = gesso_entity_get_value(entity, property);
    for (int i = 0; i < count; i++)
        numbers[i] = (float)value->numbers[i];
}

static GessoLabelLook read_look(const GessoEntity *entity)
{
    GessoLabelLook look = {.weight = gesso_entity_get_number(entity, "weight"),
                           .outline = gesso_entity_get_number(entity, "outline"),
                           .padding = gesso_entity_get_number(entity, "padding"),
                           .rounding = gesso_entity_get_number(entity, "rounding"),
                           .opacity = gesso_entity_get_number(entity, "opacity"),
                           .brightness = gesso_entity_get_number(entity, "brightness")};
    read_numbers(entity, "outline-colour", look.outline_colour, 4);
    read_numbers(entity, "shadow", look.shadow, 2);
    read_numbers(entity, "shadow-colour", look.shadow_colour, 4);
    read_numbers(entity, "background", look.background, 4);
    return look;
}

static GessoTextLabel read_label(const GessoEntity *entity)
{
    GessoTextLabel label = {
        .entity = entity->id,
        .look = read_look(entity),
        .place = (GessoLabelPlace)gesso_entity_get_number(entity, "place"),
        .size = gesso_entity_get_number(entity, "size"),
        .pivot = {gesso_entity_get_number(entity, "align") / 2, gesso_entity_get_number(entity, "vertical") / 2},
        .angle = gesso_entity_get_number(entity, "angle"),
        .is_on_top = gesso_entity_get_flag(entity, "on-top"),
        .screen_side = GESSO_LEVEL_SCREEN_SIDE,
        .snaps_to_pixels = gesso_entity_has_keyword(entity, "snap", "pixels"),
        .snaps_to_cells = gesso_entity_has_keyword(entity, "snap", "cells"),
    };
    memcpy(label.world, entity->world, sizeof label.world);
    if (label.place == GESSO_LABEL_SCREEN) {
        float offset[2];
        read_numbers(entity, "offset", offset, 2);
        label.size = gesso_entity_get_number(entity, "pixels");
        gesso_label_anchor(&label, (int)gesso_entity_get_number(entity, "anchor"), offset);
    }
    return label;
}

static void paint_letters(GessoTextLayout *layout, const GessoEntity *entity, const char *written)
{
    float colours[2][4];
    read_numbers(entity, "colour", colours[0], 4);
    read_numbers(entity, gesso_entity_get_flag(entity, "gradient") ? "end-colour" : "colour", colours[1], 4);
    gesso_text_layout_blend(layout, colours[0], colours[1]);
    g_autoptr(GArray) entries =
        gesso_letter_colours_parse(written ? written : gesso_entity_get_text(entity, "letter-colours"));
    for (guint i = 0; entries && i < entries->len; i++) {
        const GessoLetterColour *entry = &g_array_index(entries, GessoLetterColour, i);
        gesso_text_layout_paint(layout, entry->first, entry->count, entry->colour);
    }
}

static Kept *new_kept(GessoTypeCase *type_case, const GessoEntity *entity, const GessoWritten *written)
{
    const double *grid = gesso_entity_get_value(entity, "font-grid")->numbers;
    const GessoWording wording = {
        .text = written->text ? written->text : gesso_entity_get_text(entity, "text"),
        .font = gesso_entity_get_text(entity, "font"),
        .texture = gesso_entity_get_text(entity, "texture"),
        .grid = {(int)grid[0], (int)grid[1], gesso_entity_get_text(entity, "font-letters")},
        .layout = {.alignment = (GessoLineAlignment)gesso_entity_get_number(entity, "align"),
                   .wrap = gesso_entity_get_number(entity, "wrap"),
                   .spacing = gesso_entity_get_number(entity, "spacing"),
                   .line_spacing = gesso_entity_get_number(entity, "line-spacing"),
                   .is_in_cells = gesso_entity_has_keyword(entity, "snap", "cells")},
        .label = read_label(entity),
    };
    Kept *kept = g_new(Kept, 1);
    *kept = (Kept){gesso_entity_ref(entity), g_strdup(written->text), g_strdup(written->colours),
                   .problems = gesso_diagnostics_new()};
    kept->label = gesso_type_case_set(type_case, &wording, kept->problems);
    paint_letters(kept->label.layout, entity, written->colours);
    return kept;
}

static const Kept *find_kept(GessoLevelTexts *texts, const GessoEntity *entity, const GessoLevelMoment *moment)
{
    GessoWritten written = {0};
    for (size_t i = 0; moment && i < moment->written_count; i++)
        if (gesso_node_id_equal(moment->written[i].id, entity->id))
            written = moment->written[i];
    Kept *kept = g_hash_table_lookup(texts->kept, entity->id.text);
    if (kept && kept->entity == entity && g_strcmp0(kept->text, written.text) == 0 &&
        g_strcmp0(kept->colours, written.colours) == 0)
        return kept;
    kept = new_kept(texts->type_case, entity, &written);
    g_hash_table_replace(texts->kept, kept->entity->id.text, kept);
    return kept;
}

const GessoTextLabel *gesso_level_texts_find(GessoLevelTexts *texts, const GessoEntity *entity,
                                             const GessoLevelMoment *moment)
{
    return &find_kept(texts, entity, moment)->label;
}

static gboolean is_gone(gpointer id, gpointer kept, gpointer level)
{
    return gesso_level_find(level, ((Kept *)kept)->entity->id) != ((Kept *)kept)->entity;
}

void gesso_level_texts_trim(GessoLevelTexts *texts, const GessoLevel *level)
{
    g_hash_table_foreach_remove(texts->kept, is_gone, (gpointer)level);
}

void gesso_level_texts_check(GessoLevelTexts *texts, const GessoLevel *level, GessoFindings *findings)
{
    for (const GessoEntity *const *entity = gesso_level_list(level, GESSO_ENTITY_TEXT); *entity; entity++) {
        const Kept *kept = g_hash_table_lookup(texts->kept, (*entity)->id.text);
        const GessoDiagnostics *problems =
            (kept && kept->entity == *entity ? kept : find_kept(texts, *entity, NULL))->problems;
        for (size_t i = 0; i < gesso_diagnostics_count(problems); i++)
            gesso_findings_warning(findings, *entity, "the default font stands in for its own: %s",
                                   gesso_diagnostics_get(problems, i)->message);
    }
}
