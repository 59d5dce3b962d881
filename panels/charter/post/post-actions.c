#include "panels/charter/post/post-actions.h"

#include "materials/post-kind.h"
#include "panels/charter/editing/actions.h"
#include "panels/charter/post/post-sessions.h"
#include "panels/charter/session/project-files.h"
#include "panels/widgets/actions.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/file-names.h"
#include "resources/core/paths.h"

#define LIGHT_SECTION 0
#define STATE_SECTION 2
#define STOCK_ROW(file, label, section)                                                                                \
    {                                                                                                                  \
        file, label, section                                                                                           \
    }

static const struct {
    const char *file, *label;
    int section;
} stock[] = {GESSO_STOCK_POST_EFFECTS(STOCK_ROW)};

static const GessoEntity *const *list_posts(GessoLevelSession *session)
{
    return gesso_level_list(gesso_level_session_get_level(session), GESSO_ENTITY_POST);
}

static const char *const *get_suffixes(void)
{
    return gesso_schema_find(&gesso_entity_type_of_kind(GESSO_ENTITY_POST)->schema, "effect")->suffixes;
}

static char *make_stock_path(size_t rank)
{
    g_autofree char *name = g_strdup_printf("effects/post/%s.fx", stock[rank].file);
    return gesso_path_in_stock(name);
}

/* -1 for an effect that is not among the stock ones. */
static int find_rank(const char *path)
{
    for (size_t i = 0; i < G_N_ELEMENTS(stock); i++) {
        g_autofree char *known = make_stock_path(i);
        if (g_str_equal(known, path))
            return (int)i;
    }
    return -1;
}

/* The count of all, if it is not among them. */
static int find_index(GessoLevelSession *session, GessoNodeId id)
{
    const GessoEntity *const *posts = list_posts(session);
    int index = 0;
    while (posts[index] && !gesso_node_id_equal(posts[index]->id, id))
        index++;
    return index;
}

const GessoEntity *gesso_charter_get_selected_post(GessoLevelSession *session)
{
    const GessoEntity *active = gesso_level_session_get_active(session);
    const bool is_alone = gesso_level_session_get_selection(session)->len == 1;
    return is_alone && active->kind == GESSO_ENTITY_POST ? active : NULL;
}

void gesso_charter_move_post(GessoLevelSession *session, GessoNodeId id, int index)
{
    const GessoEntity *const *posts = list_posts(session);
    const int from = find_index(session, id);
    if (!posts[from] || index == from || index < 0 || index >= find_index(session, (GessoNodeId){{0}}))
        return;
    if (*posts[from]->scope.text) {
        gesso_charter_explain_prefab(session, posts[from]);
        return;
    }
    const GessoEntity *next = posts[index < from ? index : index + 1];
    if (next && *next->scope.text)
        next = gesso_level_find(gesso_level_session_get_level(session), next->instance);
    const GessoNodeId none = {{0}};
    g_autoptr(GessoIds) ids = gesso_ids_new_one(id);
    gesso_level_edit_reparent(gesso_level_session_get_draft(session), ids, next ? next->parent : none,
                              next ? next->id : none);
}

/* Of a stock effect: the tone map does, and those before it. */
static bool takes_light(int rank)
{
    return stock[rank].section == LIGHT_SECTION || g_str_equal(stock[rank].file, "tone-map");
}

/* One that has not compiled is taken to work on shown colours, as most do. */
static bool belongs_after(GessoLevelSession *session, const GessoEntity *post, int rank)
{
    const int own = find_rank(gesso_entity_get_text(post, "effect"));
    if (own >= 0 || !takes_light(rank))
        return own > rank;
    const GessoMaterial *material = gesso_post_sessions_find_material(gesso_post_sessions_of(session), post);
    return !material || gesso_effect_get_post_kind(material->effect) != GESSO_POST_LINEAR;
}

/* A stock effect goes before the first that belongs after it. */
static void put_in_order(GessoLevelSession *session, GessoNodeId id, int rank)
{
    const GessoEntity *const *posts = list_posts(session);
    for (int i = 0; rank >= 0 && posts[i]; i++) {
        if (belongs_after(session, posts[i], rank)) {
            gesso_charter_move_post(session, id, i);
            return;
        }
    }
}

bool gesso_charter_add_post(GessoLevelSession *session, const char *path)
{
    if (!gesso_path_fits(path, get_suffixes()))
        return false;
    const int rank = find_rank(path);
    const bool is_state = rank >= 0 && stock[rank].section == STATE_SECTION;
    g_autofree char *name = gesso_post_label_of_file(path);
    const char *const values[] = {"name", name,       "effect", path, is_state ? "fade-in" : NULL,
                                  "1",    "fade-out", "1",      NULL};
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    GessoDocument *document = gesso_level_session_get_document(session);
    gesso_document_begin(document, "Add Post Effect");
    const GessoNodeId id =
        gesso_level_edit_add(gesso_level_session_get_draft(session), (GessoNodeId){{0}}, "post", values, problems);
    put_in_order(session, id, rank);
    gesso_document_commit(document);
    gesso_level_session_announce_error(session, problems);
    if (*id.text)
        gesso_level_session_select_one(session, id, GESSO_SELECT_ONLY);
    gesso_charter_raise_panel(session, "properties");
    return true;
}

static void add_named(GSimpleAction *action, GVariant *argument, gpointer session)
{
    const char *name = g_variant_get_string(argument, NULL);
    g_autofree char *path = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(stock) && !path; i++)
        path = g_str_equal(stock[i].file, name) ? make_stock_path(i) : NULL;
    path = path ? path : gesso_path_from_argument(name);
    if (!gesso_charter_add_post(session, path))
        gesso_level_session_announce(session, "A post effect is a .fx or a material");
}

static void on_file_chosen(GtkWidget *page, const char *path, gpointer session)
{
    if (path && !gesso_charter_add_post(session, path))
        gesso_level_session_announce(session, "A post effect is a .fx or a material");
}

static void choose(GSimpleAction *action, GVariant *argument, gpointer session)
{
    g_autofree char *beside =
        gesso_suggest_path_beside(gesso_document_get_path(gesso_level_session_get_document(session)), "");
    g_autofree char *folder = g_path_get_dirname(beside);
    const GessoFileQuestion question = {.title = "Choose a Post Effect",
                                        .suggestion = folder,
                                        .filter_name = "Effects and materials",
                                        .suffixes = get_suffixes()};
    gesso_ask_for_file(GTK_WIDGET(gesso_level_session_get_page(session)), &question, on_file_chosen, session);
}

static void move(GSimpleAction *action, GVariant *argument, gpointer session)
{
    const GessoEntity *post = gesso_charter_get_selected_post(session);
    const int step = g_str_equal(g_action_get_name(G_ACTION(action)), "raise-post") ? -1 : 1;
    if (post)
        gesso_charter_move_post(session, post->id, find_index(session, post->id) + step);
}

static void try_or_stop(GSimpleAction *action, GVariant *argument, gpointer session)
{
    const GessoEntity *post = gesso_charter_get_selected_post(session);
    GessoPostSessions *posts = gesso_post_sessions_of(session);
    if (post)
        gesso_post_sessions_set_tried(posts, post->id, !gesso_post_sessions_is_tried(posts, post->id));
}

static void open_code(GSimpleAction *action, GVariant *argument, gpointer session)
{
    const GessoEntity *post = gesso_charter_get_selected_post(session);
    GessoSession *made = post ? gesso_post_sessions_find(gesso_post_sessions_of(session), post) : NULL;
    const GessoRecipe *recipe = made ? gesso_session_get_recipe(made) : NULL;
    if (made)
        gesso_page_request_open(gesso_level_session_get_page(session),
                                GESSO_IN_FILE(recipe ? recipe->effect : gesso_entity_get_text(post, "effect")));
}

static void enable_actions(GessoLevelSession *session)
{
    GActionMap *actions = gesso_level_session_get_actions(session);
    const GessoEntity *post = gesso_charter_get_selected_post(session);
    const int index = post ? find_index(session, post->id) : 0;
    gesso_action_enable(actions, "raise-post", index > 0);
    gesso_action_enable(actions, "lower-post", post && list_posts(session)[index + 1]);
    gesso_action_enable(actions, "try-post", post && gesso_post_is_waiting(post));
    gesso_action_enable(actions, "open-post", post && gesso_post_get_look(post)->wearer);
}

void gesso_charter_add_post_actions(GessoLevelSession *session)
{
    static const GActionEntry actions[] = {
        {.name = "add-post", .activate = add_named, .parameter_type = "s"},
        {.name = "choose-post", .activate = choose},
        {.name = "raise-post", .activate = move},
        {.name = "lower-post", .activate = move},
        {.name = "try-post", .activate = try_or_stop},
        {.name = "open-post", .activate = open_code},
    };
    g_action_map_add_action_entries(gesso_level_session_get_actions(session), actions, G_N_ELEMENTS(actions), session);
    g_signal_connect(session, "selection-changed", G_CALLBACK(enable_actions), NULL);
    g_signal_connect(session, "level-changed", G_CALLBACK(enable_actions), NULL);
    enable_actions(session);
}

GMenuModel *gesso_post_menu_new(void)
{
    GMenu *menu = g_menu_new();
    GMenu *section = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(stock); i++) {
        g_autofree char *action = g_strconcat("page.add-post::", stock[i].file, NULL);
        if (i == 0 || stock[i].section != stock[i - 1].section)
            section = gesso_menu_add_section(menu, NULL);
        g_menu_append(section, stock[i].label, action);
    }
    g_menu_append(gesso_menu_add_section(menu, NULL), "Other Effect…", "page.choose-post");
    return G_MENU_MODEL(menu);
}
