/* The widget in a real window, driven through the X server. */
#include "runtime/scenery/type-case.h"
#include "tests/runtime/drawing.h"
#include "viewport/text-layer.h"
#include "viewport/viewport-private.h"

#include <math.h>
#include <string.h>

#define WIDTH 300
#define HEIGHT 200

typedef struct {
    GessoRenderThread *thread;
    GtkWindow *window;
    GessoViewport *viewport;
    int pictures, view_changes;
    bool finished;
    char *failure;
} Fixture;

static void on_shown(GessoViewport *viewport, gboolean finished, Fixture *f)
{
    f->pictures++;
    f->finished = finished;
}

static void on_view_changed(GessoViewport *viewport, Fixture *f)
{
    f->view_changes++;
    f->finished = false;
}

static void on_failed(GessoViewport *viewport, const char *message, Fixture *f)
{
    g_free(f->failure);
    f->failure = g_strdup(message);
}

static void set_up(Fixture *f, gconstpointer data)
{
    f->thread = gesso_render_thread_new();
    f->viewport = GESSO_VIEWPORT(gesso_viewport_new(f->thread));
    f->window = g_object_new(GTK_TYPE_WINDOW, "decorated", FALSE, "default-width", WIDTH, "default-height", HEIGHT,
                             "child", f->viewport, NULL);
    g_signal_connect(f->viewport, "picture-shown", G_CALLBACK(on_shown), f);
    g_signal_connect(f->viewport, "view-changed", G_CALLBACK(on_view_changed), f);
    g_signal_connect(f->viewport, "draw-failed", G_CALLBACK(on_failed), f);
    gtk_window_present(f->window);
}

static void tear_down(Fixture *f, gconstpointer data)
{
    gtk_window_destroy(f->window);
    g_object_unref(f->thread);
    g_free(f->failure);
}

static void show(Fixture *f, GessoScene *scene)
{
    f->finished = false;
    gesso_viewport_set_scene(f->viewport, scene);
    test_wait_until(f->finished);
}

typedef struct {
    bool done;
    GessoImage *image;
    GError *error;
} Drawn;

static void on_drawn(GObject *thread, GAsyncResult *result, gpointer data)
{
    Drawn *drawn = data;
    drawn->image = gesso_render_thread_draw_finish(GESSO_RENDER_THREAD(thread), result, &drawn->error);
    drawn->done = true;
}

static GessoImage *export(Fixture *f, int width, int height)
{
    g_autoptr(GessoScene) scene = gesso_viewport_copy_scene(f->viewport);
    Drawn drawn = {0};
    gesso_render_thread_draw_async(f->thread, scene, width, height, NULL, on_drawn, &drawn);
    test_wait_until(drawn.done);
    g_assert_no_error(drawn.error);
    return drawn.image;
}

/* What the widget paints, in the screen's pixels. */
static GessoImage *photograph(Fixture *f)
{
    GtkWidget *widget = GTK_WIDGET(f->viewport);
    const int scale = gtk_widget_get_scale_factor(widget);
    gtk_window_set_focus_visible(f->window, FALSE);
    GtkSnapshot *snapshot = gtk_snapshot_new();
    GTK_WIDGET_GET_CLASS(widget)->snapshot(widget, snapshot);
    g_autoptr(GskRenderNode) node = gtk_snapshot_free_to_node(snapshot);

    GessoImage *image = gesso_image_new(scale * WIDTH, scale * HEIGHT, 1, 1, GESSO_PIXELS_RGBA8);
    cairo_surface_t *surface = cairo_image_surface_create_for_data(image->pixels, CAIRO_FORMAT_ARGB32, image->width,
                                                                   image->height, 4 * image->width);
    cairo_surface_set_device_scale(surface, scale, scale);
    cairo_t *cr = cairo_create(surface);
    gsk_render_node_draw(node, cr);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    for (uint8_t *pixel = image->pixels; pixel < image->pixels + image->size; pixel += 4) {
        uint32_t word = 0;
        memcpy(&word, pixel, 4);
        memcpy(pixel, (uint8_t[]){word >> 16, word >> 8, word, word >> 24}, 4);
    }
    return image;
}

static G_GNUC_PRINTF(2, 3) void act(Fixture *f, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *commands = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    const int changes = f->view_changes;
    g_autofree char *line = g_strconcat("xdotool ", commands, NULL);
    g_assert_true(g_spawn_command_line_sync(line, NULL, NULL, NULL, NULL));
    test_wait_until(f->view_changes > changes && f->finished && f->viewport->input.drag == GESSO_DRAG_NONE);
}

/* In the widget's units. */
static void drag(Fixture *f, int button, graphene_point_t from, int right, int down)
{
    const int scale = gtk_widget_get_scale_factor(GTK_WIDGET(f->viewport));
    act(f, "mousemove %d %d mousedown %d mousemove_relative -- %d %d mouseup %d", scale * (int)from.x,
        scale * (int)from.y, button, scale * right, scale * down, button);
}

static float get_distance(Fixture *f)
{
    const GessoCamera c = gesso_viewport_get_camera(f->viewport);
    return hypotf(hypotf(c.eye[0] - c.target[0], c.eye[1] - c.target[1]), c.eye[2] - c.target[2]);
}

static void test_shows_the_exported_picture_pixel_for_pixel(Fixture *f, gconstpointer data)
{
    g_autoptr(GessoScene) scene = scene_giving("torus", LINEAR, "float4(frac(9 * v.uv), 0.2, 0.5)", "");
    scene->backdrop = GESSO_BACKDROP_STUDIO;
    g_object_set(f->viewport, "show-light", FALSE, NULL);
    show(f, scene);
    g_autoptr(GessoImage) shown = photograph(f);
    g_autoptr(GessoImage) exported = export(f, shown->width, shown->height);
    g_assert_cmpmem(shown->pixels, shown->size, exported->pixels, exported->size);
    g_autoptr(GessoImage) direct = draw(scene, shown->width, shown->height, GESSO_FULL_SAMPLES);
    g_assert_cmpmem(shown->pixels, shown->size, direct->pixels, direct->size);

    g_object_set(f->viewport, "antialias", FALSE, NULL);
    show(f, scene);
    g_autoptr(GessoImage) aliased = photograph(f);
    g_autoptr(GessoImage) one_sample = draw(scene, shown->width, shown->height, 1);
    g_assert_cmpmem(aliased->pixels, aliased->size, one_sample->pixels, one_sample->size);
}

static void test_last_of_many_changes_is_shown_in_a_square(Fixture *f, gconstpointer data)
{
    g_autoptr(GessoScene) scene = scene_giving("quad", "float T : Time;", "float4(T / 255, 0, 1, 1)", "");
    for (int time = 0; time <= 100; time++) {
        g_autoptr(GessoScene) next = gesso_scene_copy(scene);
        next->time = time;
        gesso_viewport_set_scene(f->viewport, next);
        f->finished = false;
        g_main_context_iteration(NULL, FALSE);
    }
    test_wait_until(f->finished);
    g_autoptr(GessoImage) shown = photograph(f);
    const int left = (shown->width - shown->height) / 2;
    assert_pixel(shown, left, 0, 100, 0, 255);
    assert_pixel(shown, left + shown->height - 1, shown->height - 1, 100, 0, 255);
    g_assert_cmpint(pixel_at(shown, left - 1, 0)[2], <, 64);
}

static void test_hidden_viewport_draws_nothing(Fixture *f, gconstpointer data)
{
    g_autoptr(GessoScene) scene = scene_giving("sphere", "", "1", "");
    gtk_widget_hide(GTK_WIDGET(f->viewport));
    gesso_viewport_set_scene(f->viewport, scene);
    g_autoptr(GessoImage) later_work = export(f, 8, 8);
    g_assert_cmpint(f->pictures, ==, 0);
    gtk_widget_show(GTK_WIDGET(f->viewport));
    test_wait_until(f->finished);
}

static void test_pointer_moves_the_camera(Fixture *f, gconstpointer data)
{
    g_autoptr(GessoScene) scene = scene_giving("sphere", "", "1", "");
    show(f, scene);
    const GessoCamera start = gesso_viewport_get_camera(f->viewport);
    const float distance = get_distance(f);

    drag(f, 1, GRAPHENE_POINT_INIT(200, 150), 30, 20);
    const GessoCamera orbited = gesso_viewport_get_camera(f->viewport);
    g_assert_cmpfloat(orbited.eye[0], <, start.eye[0]);
    g_assert_cmpfloat(orbited.eye[1], >, start.eye[1]);
    g_assert_cmpfloat_with_epsilon(get_distance(f), distance, 1e-3);

    drag(f, 2, GRAPHENE_POINT_INIT(250, 100), 0, 20);
    g_assert_cmpfloat(gesso_viewport_get_camera(f->viewport).target[1], >, 0.1);
    drag(f, 3, GRAPHENE_POINT_INIT(250, 160), 0, -30);
    const float closer = get_distance(f);
    g_assert_cmpfloat(closer, <, 0.9 * distance);
    act(f, "click 5");
    g_assert_cmpfloat(get_distance(f), >, 1.1 * closer);

    act(f, "mousemove 20 20 click --repeat 2 --delay 20 1");
    g_assert_cmpfloat_with_epsilon(get_distance(f), distance, 1e-3);
    act(f, "key Home");
    g_assert_cmpfloat_with_epsilon(gesso_viewport_get_camera(f->viewport).eye[0], start.eye[0], 1e-4);
    act(f, "key Left");
    g_assert_cmpfloat(gesso_viewport_get_camera(f->viewport).eye[0], >, start.eye[0]);
}

static void test_filters_are_shown_and_not_exported(Fixture *f, gconstpointer data)
{
    const GessoFilters filters = {.luminance = true, .mirror = true, .blur = 1};
    g_autoptr(GessoScene) scene = scene_giving("cube", "", "float4(v.uv, 0, 1)", "");
    g_object_set(f->viewport, "show-light", FALSE, NULL);
    gesso_viewport_set_filters(f->viewport, filters);
    show(f, scene);
    g_autoptr(GessoImage) shown = photograph(f);
    g_autoptr(GessoImage) exported = export(f, shown->width, shown->height);
    g_assert_cmpint(pixel_at(exported, shown->width / 2, shown->height / 2)[2], ==, 0);
    gesso_filter_image(&filters, scene, exported);
    g_assert_cmpmem(shown->pixels, shown->size, exported->pixels, exported->size);
}

static void test_mirrored_subject_follows_the_pointer(Fixture *f, gconstpointer data)
{
    g_autoptr(GessoScene) scene = scene_giving("sphere", "", "float4(0, 1, 0, 1)", "");
    gesso_viewport_set_filters(f->viewport, (GessoFilters){.mirror = true});
    show(f, scene);
    const GessoCamera start = gesso_viewport_get_camera(f->viewport);
    drag(f, 1, GRAPHENE_POINT_INIT(20, 180), 30, 0);
    g_assert_cmpfloat(gesso_viewport_get_camera(f->viewport).eye[0], >, start.eye[0]);

    drag(f, 2, GRAPHENE_POINT_INIT(20, 180), 120, 0);
    const int scale = gtk_widget_get_scale_factor(GTK_WIDGET(f->viewport));
    g_autoptr(GessoImage) shown = photograph(f);
    assert_pixel(shown, scale * (WIDTH / 2 + 120), shown->height / 2, 0, 255, 0);
    graphene_point_t middle;
    const GessoLens lens = gesso_viewport_get_lens(f->viewport, &f->viewport->camera);
    g_assert_true(gesso_lens_project(&lens, (vec3s){0}, &middle));
    g_assert_cmpfloat_with_epsilon(middle.x, WIDTH / 2.0 + 120, 1);

    int column = 0;
    int row = 0;
    g_assert_true(gesso_viewport_point_to_pixel(f->viewport, 0.1, 0.1, &column, &row));
    g_assert_cmpint(column, ==, shown->width - 1);
    g_assert_cmpfloat(gesso_viewport_pixel_to_point(f->viewport, column, row).x, <, 1);
}

static void test_sun_is_dragged_to_the_eye(Fixture *f, gconstpointer data)
{
    g_autoptr(GessoScene) scene = scene_giving("quad", "float3 L : ToLight;", "L.xyzz", "");
    show(f, scene);
    const GessoSun sun = gesso_viewport_get_sun(f->viewport);
    const graphene_point_t offset = {sun.radius * sun.on_disc.x, sun.radius * sun.on_disc.y};
    drag(f, 1, GRAPHENE_POINT_INIT(sun.middle.x + offset.x, sun.middle.y + offset.y), (int)-offset.x, (int)-offset.y);
    g_autoptr(GessoImage) lit = export(f, 1, 1);
    g_assert_cmpint(lit->pixels[1], <, 5);
    g_assert_cmpint(lit->pixels[2], ==, 255);

    act(f, "key shift+Up");
    float to_light[3];
    gesso_viewport_get_light(f->viewport, to_light);
    g_assert_cmpfloat(to_light[1], >, 0.1);
}

static void test_failure_keeps_the_last_picture(Fixture *f, gconstpointer data)
{
    g_autoptr(GessoScene) good = scene_giving("sphere", "", "float4(0, 1, 0, 1)", "");
    g_autoptr(GessoScene) bad = scene_giving("sphere", "", "0", "");
    item_of(bad)->material->effect->techniques[0].passes[0].stages[GESSO_STAGE_PIXEL].glsl = "#version 330\n?";
    show(f, good);
    gesso_viewport_set_scene(f->viewport, bad);
    test_wait_until(f->failure);
    g_assert_true(gtk_widget_get_visible(f->viewport->notice));
    g_assert_nonnull(strstr(gtk_label_get_text(GTK_LABEL(f->viewport->notice)), f->failure));
    gtk_widget_hide(f->viewport->notice);
    g_autoptr(GessoImage) shown = photograph(f);
    assert_pixel(shown, shown->width / 2, shown->height / 2, 0, 255, 0);
}

/* A driver for a real GPU would have to be reset to end such a loop. */
static void test_endless_loop_is_named_and_can_be_replaced(Fixture *f, gconstpointer data)
{
    if (!gesso_render_thread_is_software(f->thread)) {
        g_test_skip("needs a software renderer");
        return;
    }
    g_autoptr(GessoScene) good = scene_giving("quad", "", "float4(0, 1, 0, 1)", "");
    g_autoptr(GessoScene) endless = scene_giving(
        "quad", "float Limit = 9; float Spin(float x) { while (x < Limit) x = sin(sin(sin(x))); return x; }",
        "Spin(v.uv.x)", "");
    show(f, good);
    const int pictures = f->pictures;
    gesso_viewport_set_scene(f->viewport, endless);
    test_wait_until(gtk_widget_get_visible(f->viewport->notice));
    g_assert_nonnull(strstr(gtk_label_get_text(GTK_LABEL(f->viewport->notice)), "may never end"));
    g_assert_cmpint(f->pictures, ==, pictures);
    show(f, good);
    g_assert_false(gtk_widget_get_visible(f->viewport->notice));
}

static void test_export_can_be_cancelled(Fixture *f, gconstpointer data)
{
    g_autoptr(GessoScene) scene = gesso_scene_new();
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    Drawn drawn = {0};
    gesso_render_thread_draw_async(f->thread, scene, 512, 512, cancellable, on_drawn, &drawn);
    g_cancellable_cancel(cancellable);
    test_wait_until(drawn.done);
    g_assert_error(drawn.error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_error_free(drawn.error);
}

/* Runs this program again, where the driver offers only an older OpenGL. */
static void test_lack_of_a_context_is_explained(Fixture *f, gconstpointer data)
{
    if (!g_test_subprocess()) {
        g_assert_nonnull(gesso_render_thread_get_name(f->thread));
        g_setenv("MESA_GL_VERSION_OVERRIDE", "3.1", TRUE);
        g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
        g_setenv("MESA_GL_VERSION_OVERRIDE", "3.3", TRUE);
        g_test_trap_assert_passed();
        return;
    }
    g_autoptr(GessoScene) scene = gesso_scene_new();
    gesso_viewport_set_scene(f->viewport, scene);
    test_wait_until(f->failure);
    g_assert_cmpstr(f->failure, ==, gesso_render_thread_get_failure(f->thread));
    g_assert_nonnull(strstr(gtk_label_get_text(GTK_LABEL(f->viewport->notice)), "OpenGL 3.3"));
}

/* Laid over the picture without them, the texts give the picture with them. */
static void test_screen_text_is_a_layer(void)
{
    GessoTypeCase *type_case = gesso_type_case_new((GessoScenerySupplier){0});
    const GessoWording wording = {
        "Score",
        .label = {.look = {.opacity = 0.7f, .background = {0, 0, 1, 0.5f}}, .place = GESSO_LABEL_SCREEN, .size = 20}};
    GessoTextLabel label = gesso_type_case_set(type_case, &wording, NULL);
    g_autoptr(GessoScene) scene = scene_giving("quad", "", "float4(0, 0.6, 0, 1)", "");
    gesso_scene_add_label(scene, &label);
    g_autoptr(GessoScene) bare = gesso_scene_copy(scene);
    gesso_scene_remove_screen_texts(bare);
    g_autoptr(GessoImage) whole = draw(scene, 64, 32, 1);
    g_autoptr(GessoImage) under = draw(bare, 64, 32, 1);

    GessoTextLayer layer = {0};
    g_assert_null(gesso_text_layer_draw(&layer, get_renderer(), bare, 64, 32));
    g_autoptr(GBytes) pixels = g_bytes_ref(gesso_text_layer_draw(&layer, get_renderer(), scene, 64, 32));
    const uint32_t *words = g_bytes_get_data(pixels, NULL);
    for (int i = 0; i < 3 * 64 * 32; i++) {
        const uint32_t word = words[i / 3];
        const int at = i / 3 * 4 + i % 3;
        const double laid = (word >> (16 - 8 * (i % 3)) & 255) + under->pixels[at] * (1 - (word >> 24) / 255.0);
        g_assert_cmpfloat_with_epsilon(laid, whole->pixels[at], 3);
    }
    g_assert_true(gesso_text_layer_draw(&layer, get_renderer(), scene, 64, 32) == pixels);
    g_array_index(scene->lettering->labels, GessoTextLabel, 0).offset[0] = 1;
    g_assert_false(g_bytes_equal(gesso_text_layer_draw(&layer, get_renderer(), scene, 64, 32), pixels));
    gesso_text_layer_release(&layer);
    gesso_label_clear(&label);
    gesso_type_case_free(type_case);
}

#define ADD(name, function) g_test_add("/viewport/" name, Fixture, NULL, set_up, function, tear_down)

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_setenv("GDK_SCALE", "2", FALSE);
    gtk_init();
    ADD("shows-the-exported-picture-pixel-for-pixel", test_shows_the_exported_picture_pixel_for_pixel);
    ADD("last-of-many-changes-is-shown-in-a-square", test_last_of_many_changes_is_shown_in_a_square);
    ADD("hidden-viewport-draws-nothing", test_hidden_viewport_draws_nothing);
    ADD("pointer-moves-the-camera", test_pointer_moves_the_camera);
    ADD("filters-are-shown-and-not-exported", test_filters_are_shown_and_not_exported);
    ADD("mirrored-subject-follows-the-pointer", test_mirrored_subject_follows_the_pointer);
    ADD("sun-is-dragged-to-the-eye", test_sun_is_dragged_to_the_eye);
    ADD("failure-keeps-the-last-picture", test_failure_keeps_the_last_picture);
    ADD("endless-loop-is-named-and-can-be-replaced", test_endless_loop_is_named_and_can_be_replaced);
    ADD("export-can-be-cancelled", test_export_can_be_cancelled);
    ADD("lack-of-a-context-is-explained", test_lack_of_a_context_is_explained);
    g_test_add_func("/viewport/screen-text-is-a-layer", test_screen_text_is_a_layer);
    return run_drawing_tests();
}
