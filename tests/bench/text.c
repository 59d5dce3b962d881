/* Times texts that change in every frame, through the public interface, beside Pango and Cairo doing the same. */
#include "runtime/gpu/context.h"

#include <epoxy/gl.h>
#include <gesso/gesso.h>
#include <pango/pangocairo.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

enum { WIDTH = 1280, HEIGHT = 720, ROUNDS = 15, MOST_TEXTS = 400, EM = 16, ROWS = 36 };

typedef struct {
    GessoWorld *world;
    GessoPainter *painter;
    GessoTextId ids[MOST_TEXTS];
    cairo_t *cairo;
    PangoLayout *layout;
} Bench;

static double read_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

/* Of ten letters. */
static GessoTextOptions describe(char line[32], int index, int round)
{
    const int column = index / ROWS;
    snprintf(line, 32, "Score %05d", (index * 131 + round * 7) % 100000);
    return (GessoTextOptions){.size = sizeof(GessoTextOptions),
                              .text = line,
                              .em = EM,
                              .offset = {(float)(column * 105), (float)(index % ROWS * 20)}};
}

static void run_gesso(Bench *bench, int count, int round, bool draws)
{
    for (int i = 0; i < count; i++) {
        char line[32];
        const GessoTextOptions options = describe(line, i, round);
        if (draws)
            gesso_text_change(bench->world, bench->ids[i], &options);
        else
            gesso_text_measure(bench->world, &options, &(GessoTextMeasures){.size = sizeof(GessoTextMeasures)});
    }
    GessoDrawOptions options = {.size = sizeof options};
    gesso_draw_options_set_camera(&options, (const float[]){0, 0, 1}, (const float[]){0, 0, 0}, 60, 1, 1, 2);
    if (draws && !gesso_painter_draw(bench->painter, bench->world, &options))
        abort();
    glFinish();
}

static void run_pango(Bench *bench, int count, int round, bool draws)
{
    for (int i = 0; i < count; i++) {
        char line[32];
        const GessoTextOptions options = describe(line, i, round);
        pango_layout_set_text(bench->layout, line, -1);
        pango_layout_get_size(bench->layout, &(int){0}, NULL);
        cairo_move_to(bench->cairo, options.offset[0], options.offset[1]);
        if (draws)
            pango_cairo_show_layout(bench->cairo, bench->layout);
    }
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void measure(Bench *bench, int count, bool draws)
{
    double times[2][ROUNDS];
    for (int round = 0; round < ROUNDS; round++)
        for (int side = 0; side < 2; side++) {
            const double began = read_milliseconds();
            (side == 0 ? run_gesso : run_pango)(bench, count, round, draws);
            times[side][round] = read_milliseconds() - began;
        }
    qsort(times[0], ROUNDS, sizeof(double), compare);
    qsort(times[1], ROUNDS, sizeof(double), compare);
    printf("%d texts of 10 letters, %s: Gesso %.3f ms of processor time, Pango and Cairo %.3f ms\n", count,
           draws ? "changed and drawn" : "laid out", times[0][ROUNDS / 2], times[1][ROUNDS / 2]);
}

static double read_peak_megabytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024;
}

static void bind_framebuffer(void)
{
    GLuint names[2];
    glGenFramebuffers(1, &names[0]);
    glGenRenderbuffers(1, &names[1]);
    glBindFramebuffer(GL_FRAMEBUFFER, names[0]);
    glBindRenderbuffer(GL_RENDERBUFFER, names[1]);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, WIDTH, HEIGHT);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, names[1]);
    glViewport(0, 0, WIDTH, HEIGHT);
}

int main(void)
{
    g_autoptr(GessoContext) context = gesso_context_new(NULL);
    if (!context)
        return EXIT_FAILURE;
    bind_framebuffer();
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
    Bench bench = {gesso_world_new(NULL), gesso_painter_new(), .cairo = cairo_create(surface)};
    bench.layout = pango_cairo_create_layout(bench.cairo);
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string("Sans 16px");
    pango_layout_set_font_description(bench.layout, font);

    for (int made = 0, count = 4; count <= MOST_TEXTS; count *= 10) {
        for (; made < count; made++)
            bench.ids[made] = gesso_text_create(bench.world, NULL);
        measure(&bench, count, false);
        measure(&bench, count, true);
    }
    const double before = read_peak_megabytes();
    for (int round = 0; round < 5 * ROUNDS; round++)
        run_gesso(&bench, MOST_TEXTS, ROUNDS + round, true);
    printf("%d more such frames add %.1f MiB\n", 5 * ROUNDS, read_peak_megabytes() - before);

    g_object_unref(bench.layout);
    cairo_destroy(bench.cairo);
    cairo_surface_destroy(surface);
    gesso_painter_free(bench.painter);
    gesso_world_free(bench.world);
    return EXIT_SUCCESS;
}
