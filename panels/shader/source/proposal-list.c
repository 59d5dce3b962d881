#include "panels/shader/source/proposal-list.h"

#include "panels/widgets/controls.h"

struct _GessoProposalList {
    GtkBox parent;
    const GessoProposals *proposals;
    int top, chosen; /* Indices of proposals. */
    bool firm;
    GtkWidget *rows[GESSO_PROPOSAL_ROWS];
    GtkWidget *help;
};

G_DEFINE_FINAL_TYPE(GessoProposalList, gesso_proposal_list, GTK_TYPE_BOX)

static guint accepted_signal;

static const GessoProposal *get_proposal(GessoProposalList *list, int index)
{
    return &g_array_index(list->proposals->items, GessoProposal, index);
}

static void update_row(GessoProposalList *list, GtkWidget *row, int index)
{
    const bool used = index < (int)list->proposals->items->len;
    gtk_widget_set_visible(row, used);
    if (!used)
        return;
    const GessoProposal *proposal = get_proposal(list, index);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(row)), proposal->word);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(row)), proposal->detail);
    gesso_set_accessible_name(row, proposal->word);
    gtk_accessible_update_state(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_STATE_SELECTED, index == list->chosen, -1);
    const char *choice = index != list->chosen ? NULL : list->firm ? "firm" : "tentative";
    gtk_widget_set_css_classes(row, (const char *[]){"gesso-proposal", choice, NULL});
}

static void update(GessoProposalList *list)
{
    list->top = CLAMP(list->top, list->chosen - GESSO_PROPOSAL_ROWS + 1, list->chosen);
    for (int i = 0; i < GESSO_PROPOSAL_ROWS; i++)
        update_row(list, list->rows[i], list->top + i);
    const GessoProposal *chosen = get_proposal(list, list->chosen);
    g_autofree char *help =
        chosen->symbol ? gesso_outline_describe(chosen->outline, chosen->symbol) : g_strdup(chosen->help);
    gtk_label_set_text(GTK_LABEL(list->help), help);
    gtk_widget_set_visible(list->help, help != NULL);
}

void gesso_proposal_list_show(GessoProposalList *list, const GessoProposals *proposals, bool firm)
{
    list->proposals = proposals;
    list->top = 0;
    list->chosen = 0;
    list->firm = firm;
    if (proposals)
        update(list);
    gtk_widget_set_visible(GTK_WIDGET(list), proposals != NULL);
}

void gesso_proposal_list_move(GessoProposalList *list, int steps)
{
    const int count = (int)list->proposals->items->len;
    const int wanted = list->chosen + steps;
    list->chosen = ABS(steps) == 1 ? (wanted + count) % count : CLAMP(wanted, 0, count - 1);
    list->firm = true;
    update(list);
}

const GessoProposal *gesso_proposal_list_get_chosen(GessoProposalList *list)
{
    return get_proposal(list, list->chosen);
}

bool gesso_proposal_list_is_firm(GessoProposalList *list)
{
    return list->firm;
}

static void on_pressed(GtkGesture *click, int presses, double x, double y, GessoProposalList *list)
{
    GtkWidget *row = gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(click));
    gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
    for (int i = 0; i < GESSO_PROPOSAL_ROWS; i++)
        if (list->rows[i] == row)
            list->chosen = list->top + i;
    if (list->proposals)
        g_signal_emit(list, accepted_signal, 0);
}

static gboolean on_scroll(GessoProposalList *list, double across, double down)
{
    const int wanted = list->chosen + (int)down;
    if (list->proposals && wanted >= 0 && wanted < (int)list->proposals->items->len)
        gesso_proposal_list_move(list, (int)down);
    return TRUE;
}

static GtkWidget *build_row(GessoProposalList *list)
{
    GtkWidget *row = g_object_new(GTK_TYPE_BOX, "spacing", 12, "accessible-role", GTK_ACCESSIBLE_ROLE_OPTION, NULL);
    GtkWidget *detail =
        g_object_new(GTK_TYPE_LABEL, "hexpand", TRUE, "xalign", 1.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    gtk_widget_add_css_class(detail, "dim-label");
    gtk_box_append(GTK_BOX(row), g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL));
    gtk_box_append(GTK_BOX(row), detail);
    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect(click, "pressed", G_CALLBACK(on_pressed), list);
    gtk_widget_add_controller(row, GTK_EVENT_CONTROLLER(click));
    return row;
}

static void gesso_proposal_list_class_init(GessoProposalListClass *class)
{
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_LIST_BOX);
    accepted_signal =
        g_signal_new("accepted", GESSO_TYPE_PROPOSAL_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void gesso_proposal_list_init(GessoProposalList *list)
{
    g_object_set(list, "orientation", GTK_ORIENTATION_VERTICAL, "visible", FALSE, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(list), "gesso-proposals");
    gesso_set_accessible_name(GTK_WIDGET(list), "Completions");
    for (int i = 0; i < GESSO_PROPOSAL_ROWS; i++) {
        list->rows[i] = build_row(list);
        gtk_box_append(GTK_BOX(list), list->rows[i]);
    }
    list->help = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines",
                              3, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    gtk_widget_add_css_class(list->help, "gesso-proposal-help");
    gtk_box_append(GTK_BOX(list), list->help);

    GtkEventController *wheel =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL | GTK_EVENT_CONTROLLER_SCROLL_DISCRETE);
    g_signal_connect_swapped(wheel, "scroll", G_CALLBACK(on_scroll), list);
    gtk_widget_add_controller(GTK_WIDGET(list), wheel);
}
