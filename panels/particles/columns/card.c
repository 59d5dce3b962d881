#include "panels/particles/columns/card-private.h"

#include "panels/particles/columns/arranging.h"
#include "panels/widgets/controls.h"

G_DEFINE_FINAL_TYPE(GessoCard, gesso_card, GTK_TYPE_WIDGET)

GessoCardKind gesso_card_get_kind(GessoCard *card)
{
    return card->kind;
}

GessoNodeId gesso_card_get_id(GessoCard *card)
{
    return card->id;
}

const char *gesso_card_get_title(GessoCard *card)
{
    return card->title;
}

bool gesso_card_is_enabled(GessoCard *card)
{
    return card->enabled;
}

static char *write_source(const GessoNode *node)
{
    GString *source = g_string_new(node->type);
    for (guint i = 0; i < node->attributes->len; i++) {
        const GessoAttribute *attribute = &g_array_index(node->attributes, GessoAttribute, i);
        g_string_append(g_string_append_c(source, '\1'), attribute->name);
        g_string_append(g_string_append_c(source, '\1'), attribute->value);
    }
    return g_string_free(source, FALSE);
}

void gesso_card_show_node(GessoCard *card, const GessoNode *node)
{
    g_autofree char *old_source = card->source;
    card->source = write_source(node);
    if (g_strcmp0(old_source, card->source) == 0)
        return;
    g_free(card->title);
    card->title = gesso_particle_node_describe(node);
    card->module = gesso_modules_find(node->type);
    card->enabled = gesso_node_is_switched_on(node);
    gesso_summary_clear(&card->summary);
    if (card->kind == GESSO_CARD_MODULE)
        card->summary = gesso_summary_of(node);
    gesso_set_accessible_name(GTK_WIDGET(card), card->title);
    gtk_accessible_update_property(GTK_ACCESSIBLE(card), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   card->summary.text ? card->summary.text : "Emitter", -1);
    gtk_accessible_update_state(GTK_ACCESSIBLE(card), GTK_ACCESSIBLE_STATE_CHECKED,
                                card->enabled ? GTK_ACCESSIBLE_TRISTATE_TRUE : GTK_ACCESSIBLE_TRISTATE_FALSE, -1);
    gtk_widget_queue_draw(GTK_WIDGET(card));
}

void gesso_card_set_flag(GessoCard *card, GessoCardFlag flag, bool on)
{
    if (on == ((card->flags & flag) != 0))
        return;
    card->flags ^= flag;
    if (flag == GESSO_CARD_SELECTED)
        gtk_accessible_update_state(GTK_ACCESSIBLE(card), GTK_ACCESSIBLE_STATE_SELECTED, (int)on, -1);
    gtk_widget_queue_draw(GTK_WIDGET(card));
}

void gesso_card_set_hovered(GessoCard *card, GessoCardPart part)
{
    if (part != card->hovered)
        gtk_widget_queue_draw(GTK_WIDGET(card));
    card->hovered = part;
}

void gesso_card_set_count(GessoCard *card, uint64_t alive)
{
    if (alive != card->alive)
        gtk_widget_queue_draw(GTK_WIDGET(card));
    card->alive = alive;
}

void gesso_card_set_portrait(GessoCard *card, GdkTexture *portrait)
{
    if (g_set_object(&card->portrait, portrait))
        gtk_widget_queue_draw(GTK_WIDGET(card));
}

void gesso_card_set_problems(GessoCard *card, const char *messages, GessoSeverity worst)
{
    if (g_strcmp0(messages, card->problems) == 0 && (!messages || worst == card->worst))
        return;
    g_free(card->problems);
    card->problems = g_strdup(messages);
    card->worst = worst;
    gtk_widget_queue_draw(GTK_WIDGET(card));
}

GessoCardPart gesso_card_pick(GessoCard *card, double x, double y)
{
    for (GessoCardPart part = GESSO_PART_SWITCH; part < GESSO_PART_BODY; part++) {
        const graphene_rect_t area = gesso_card_locate(card, part);
        if (area.size.width > 0 && graphene_rect_contains_point(&area, &GRAPHENE_POINT_INIT((float)x, (float)y)))
            return part;
    }
    return GESSO_PART_BODY;
}

static char *describe_body(GessoCard *card)
{
    if (card->kind == GESSO_CARD_ADD)
        return g_strdup("Add a Module (Insert)");
    GString *text = g_string_new(card->title);
    if (card->kind == GESSO_CARD_EMITTER)
        g_string_append_printf(text, "\n%" G_GUINT64_FORMAT " alive", card->alive);
    else if (card->module)
        g_string_append_printf(text, ": %s\n%s", card->summary.text, card->module->schema.tip);
    if (card->problems)
        g_string_append_printf(text, "\n\n%s", card->problems);
    return g_string_free(text, FALSE);
}

char *gesso_card_describe(GessoCard *card, GessoCardPart part)
{
    switch (part) {
    case GESSO_PART_SWITCH:
        return g_strdup(card->enabled ? "Disable (E)" : "Enable (E)");
    case GESSO_PART_SOLO:
        return g_strdup("Solo: draw only this emitter (S)\nCtrl+click to solo several");
    case GESSO_PART_CURVES:
        return g_strdup(card->summary.has_curves ? "Edit Its Curves (C)" : "Edit as a Curve (C)");
    case GESSO_PART_PROBLEM:
        return g_strdup(card->problems);
    default:
        return describe_body(card);
    }
}

static void finalize(GObject *object)
{
    GessoCard *card = GESSO_CARD(object);
    g_free(card->source);
    g_free(card->title);
    g_free(card->problems);
    g_clear_object(&card->portrait);
    gesso_summary_clear(&card->summary);
    G_OBJECT_CLASS(gesso_card_parent_class)->finalize(object);
}

static void on_state_changed(GtkWidget *widget, GtkStateFlags before)
{
    gtk_widget_queue_draw(widget);
}

static void gesso_card_class_init(GessoCardClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    widget_class->snapshot = gesso_card_paint;
    widget_class->state_flags_changed = on_state_changed;
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_LIST_ITEM);
}

static void gesso_card_init(GessoCard *card)
{
    /* Its board knows which card is on top where rows pass under the headers. */
    gtk_widget_set_can_target(GTK_WIDGET(card), FALSE);
}

GessoCard *gesso_card_new(GessoCardKind kind, GessoNodeId id)
{
    GessoCard *card = g_object_new(GESSO_TYPE_CARD, "focusable", kind != GESSO_CARD_ADD, NULL);
    card->kind = kind;
    card->id = id;
    if (kind == GESSO_CARD_ADD)
        gesso_set_accessible_name(GTK_WIDGET(card), "Add a module");
    return card;
}
