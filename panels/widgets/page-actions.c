#include "panels/widgets/page-actions.h"

#include "panels/widgets/pending.h"

G_DECLARE_FINAL_TYPE(GessoPageActions, gesso_page_actions, GESSO, PAGE_ACTIONS, GSimpleActionGroup)

struct _GessoPageActions {
    GSimpleActionGroup parent;
    GtkWidget *page; /* Weak. */
};

static void activate_action(GActionGroup *group, const char *name, GVariant *parameter)
{
    GtkWidget *page = GESSO_PAGE_ACTIONS(group)->page;
    if (page)
        gesso_hand_in_edits(page);
    const GActionGroupInterface *plain = g_type_interface_peek_parent(G_ACTION_GROUP_GET_IFACE(group));
    plain->activate_action(group, name, parameter);
}

static void init_group(GActionGroupInterface *interface)
{
    interface->activate_action = activate_action;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(GessoPageActions, gesso_page_actions, G_TYPE_SIMPLE_ACTION_GROUP,
                              G_IMPLEMENT_INTERFACE(G_TYPE_ACTION_GROUP, init_group))

static void finalize(GObject *object)
{
    g_clear_weak_pointer(&GESSO_PAGE_ACTIONS(object)->page);
    G_OBJECT_CLASS(gesso_page_actions_parent_class)->finalize(object);
}

static void gesso_page_actions_class_init(GessoPageActionsClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void gesso_page_actions_init(GessoPageActions *actions)
{
}

GSimpleActionGroup *gesso_page_actions_new(GtkWidget *page)
{
    GessoPageActions *actions = g_object_new(gesso_page_actions_get_type(), NULL);
    g_set_weak_pointer(&actions->page, page);
    return G_SIMPLE_ACTION_GROUP(actions);
}
