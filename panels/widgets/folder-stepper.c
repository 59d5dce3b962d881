#include "panels/widgets/folder-stepper.h"

#include "panels/widgets/actions.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/name-picker.h"

#define SETTLE_MILLISECONDS 200

struct _GessoFolderStepper {
    GtkBox parent;
    GActionMap *actions;
    GessoPathTest is_of_kind;
    char *path;
    char *folder;
    GPtrArray *paths;
    GFileMonitor *monitor;
    GCancellable *reading;
    guint read_source;
    int early_steps; /* Asked for before the folder was first read. */
    bool is_read;
    GtkWidget *place;
};

G_DEFINE_FINAL_TYPE(GessoFolderStepper, gesso_folder_stepper, GTK_TYPE_BOX)

static guint chosen_signal;
static guint changed_signal;

static const char *const action_names[] = {"next-file", "previous-file", "first-file", "last-file", "choose-file"};

const char *gesso_folder_stepper_get_path(GessoFolderStepper *stepper)
{
    return stepper->path;
}

const GPtrArray *gesso_folder_stepper_get_paths(GessoFolderStepper *stepper)
{
    return stepper->paths;
}

/* A file that has gone keeps its place between two others. */
const char *gesso_folder_stepper_get_neighbour(GessoFolderStepper *stepper, int offset)
{
    const int count = (int)stepper->paths->len;
    if (!stepper->path || count == 0)
        return NULL;
    guint index = 0;
    if (!gesso_find_in_folder_list(stepper->paths, stepper->path, &index) && offset > 0)
        offset--;
    const char *path = stepper->paths->pdata[(((int)index + offset) % count + count) % count];
    return g_str_equal(path, stepper->path) ? NULL : path;
}

static void update(GessoFolderStepper *self)
{
    guint index = 0;
    const bool is_listed = self->path && gesso_find_in_folder_list(self->paths, self->path, &index);
    g_autofree char *text = is_listed ? g_strdup_printf("%u of %u", index + 1, self->paths->len)
                                      : g_strdup_printf("– of %u", self->paths->len);
    gesso_set_label_text(self->place, self->is_read ? text : "–");
    const bool can_step = self->path && (!self->is_read || gesso_folder_stepper_get_neighbour(self, 1));
    for (size_t i = 0; i < G_N_ELEMENTS(action_names); i++)
        if (g_action_map_lookup_action(self->actions, action_names[i]))
            gesso_action_enable(self->actions, action_names[i], can_step);
    g_signal_emit(self, changed_signal, 0);
}

static void choose(GessoFolderStepper *self, const char *path)
{
    g_autofree char *kept = g_strdup(path);
    GtkWidget *page = gtk_widget_get_ancestor(GTK_WIDGET(self), GESSO_TYPE_PAGE);
    if (kept && g_strcmp0(kept, self->path) != 0 && !(page && gesso_page_go_to_work_on(GESSO_PAGE(page), kept)))
        g_signal_emit(self, chosen_signal, 0, kept);
}

typedef struct {
    char *folder;
    GessoPathTest is_of_kind;
} Reading;

static void free_reading(gpointer data)
{
    g_free(((Reading *)data)->folder);
    g_free(data);
}

static void read_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    const Reading *reading = data;
    g_task_return_pointer(task, gesso_list_folder(reading->folder, reading->is_of_kind),
                          (GDestroyNotify)g_ptr_array_unref);
}

static void on_read(GObject *source, GAsyncResult *result, gpointer data)
{
    GPtrArray *paths = g_task_propagate_pointer(G_TASK(result), NULL);
    if (!paths)
        return;
    GessoFolderStepper *self = data;
    g_ptr_array_unref(self->paths);
    self->paths = paths;
    self->is_read = true;
    update(self);
    const int steps = self->early_steps;
    self->early_steps = 0;
    if (steps != 0)
        choose(self, gesso_folder_stepper_get_neighbour(self, steps));
}

static void stop_reading(GessoFolderStepper *self)
{
    g_clear_handle_id(&self->read_source, g_source_remove);
    g_cancellable_cancel(self->reading);
    g_clear_object(&self->reading);
}

static void read_folder(GessoFolderStepper *self)
{
    stop_reading(self);
    self->reading = g_cancellable_new();
    Reading *reading = g_new(Reading, 1);
    *reading = (Reading){g_strdup(self->folder), self->is_of_kind};
    g_autoptr(GTask) task = g_task_new(NULL, self->reading, on_read, self);
    g_task_set_task_data(task, reading, free_reading);
    g_task_run_in_thread(task, read_in_thread);
}

static void on_settled(gpointer data)
{
    GESSO_FOLDER_STEPPER(data)->read_source = 0;
    read_folder(data);
}

static void on_folder_changed(GessoFolderStepper *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
    if (!self->read_source && (event == G_FILE_MONITOR_EVENT_CREATED || event == G_FILE_MONITOR_EVENT_DELETED))
        self->read_source = g_timeout_add_once(SETTLE_MILLISECONDS, on_settled, self);
}

static void leave_folder(GessoFolderStepper *self)
{
    stop_reading(self);
    if (self->monitor)
        g_signal_handlers_disconnect_by_data(self->monitor, self);
    g_clear_object(&self->monitor);
    g_clear_pointer(&self->folder, g_free);
    g_ptr_array_set_size(self->paths, 0);
    self->is_read = false;
    self->early_steps = 0;
}

static void enter_folder(GessoFolderStepper *self, const char *folder)
{
    g_autoptr(GFile) file = g_file_new_for_path(folder);
    self->folder = g_strdup(folder);
    self->monitor = g_file_monitor_directory(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (self->monitor)
        g_signal_connect_swapped(self->monitor, "changed", G_CALLBACK(on_folder_changed), self);
    read_folder(self);
}

void gesso_folder_stepper_set_path(GessoFolderStepper *stepper, const char *path)
{
    g_autofree char *old = stepper->path;
    g_autofree char *folder = path ? g_path_get_dirname(path) : NULL;
    stepper->path = g_strdup(path);
    if (g_strcmp0(folder, stepper->folder) != 0) {
        leave_folder(stepper);
        if (folder)
            enter_folder(stepper, folder);
    }
    update(stepper);
}

static void on_picked(GtkWidget *stepper, const char *path)
{
    choose(GESSO_FOLDER_STEPPER(stepper), path);
}

static void on_action(GessoFolderStepper *self, GVariant *parameter, GAction *action)
{
    const char *name = g_action_get_name(action);
    const int offset = g_str_equal(name, "next-file") - g_str_equal(name, "previous-file");
    if (!self->is_read)
        self->early_steps += offset;
    if (self->paths->len == 0)
        return;
    if (offset != 0)
        choose(self, gesso_folder_stepper_get_neighbour(self, offset));
    else if (!g_str_equal(name, "choose-file"))
        choose(self, self->paths->pdata[g_str_equal(name, "first-file") ? 0 : self->paths->len - 1]);
    else if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        gesso_pick_name(GTK_WIDGET(self), self->paths, self->path, on_picked);
}

static void dispose(GObject *object)
{
    leave_folder(GESSO_FOLDER_STEPPER(object));
    G_OBJECT_CLASS(gesso_folder_stepper_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    GessoFolderStepper *self = GESSO_FOLDER_STEPPER(object);
    g_ptr_array_unref(self->paths);
    g_object_unref(self->actions);
    g_free(self->path);
    G_OBJECT_CLASS(gesso_folder_stepper_parent_class)->finalize(object);
}

static void gesso_folder_stepper_class_init(GessoFolderStepperClass *class)
{
    const GType type = G_TYPE_FROM_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    G_OBJECT_CLASS(class)->finalize = finalize;
    chosen_signal = g_signal_new("chosen", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
    changed_signal = g_signal_new("changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void gesso_folder_stepper_init(GessoFolderStepper *self)
{
    self->paths = g_ptr_array_new_with_free_func(g_free);
    self->place = g_object_new(GTK_TYPE_LABEL, "width-chars", 7, NULL);
    gtk_widget_add_css_class(self->place, "numeric");
    GtkWidget *jump = gesso_icon_button_new("view-list-symbolic", "Go to File in Folder", "page.choose-file");
    gtk_button_set_child(GTK_BUTTON(jump), self->place);
    gtk_box_append(GTK_BOX(self),
                   gesso_icon_button_new("go-previous-symbolic", "Previous File (Page Up)", "page.previous-file"));
    gtk_box_append(GTK_BOX(self), jump);
    gtk_box_append(GTK_BOX(self), gesso_icon_button_new("go-next-symbolic", "Next File (Page Down)", "page.next-file"));
}

GtkWidget *gesso_folder_stepper_new(GessoPage *page, GessoPathTest is_of_kind)
{
    GessoFolderStepper *self = g_object_new(GESSO_TYPE_FOLDER_STEPPER, NULL);
    self->actions = G_ACTION_MAP(g_object_ref(gesso_page_get_actions(page)));
    self->is_of_kind = is_of_kind;
    for (size_t i = 0; i < G_N_ELEMENTS(action_names); i++) {
        g_autoptr(GSimpleAction) action = g_simple_action_new(action_names[i], NULL);
        g_signal_connect_object(action, "activate", G_CALLBACK(on_action), self, G_CONNECT_SWAPPED);
        g_action_map_add_action(self->actions, G_ACTION(action));
    }
    update(self);
    return GTK_WIDGET(self);
}
