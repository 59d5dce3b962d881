#include "resources/formats/image-file.h"
#include "resources/worker/assets.h"
#include "resources/worker/worker.h"
#include "tests/support/support.h"

#include <string.h>
#include <unistd.h>

static const GessoActivity brief = {"testing", "it was meant to", 1};
static const GessoActivity patient = {"testing", "it was meant to", 600};
static char *own_path;

/* This program, run as a worker: it echoes a job's name, or misbehaves as the name says. */
static int act_as_worker(void)
{
    uint32_t size = 0;
    char request[64];
    while (read(STDIN_FILENO, &size, sizeof size) > 0 && read(STDIN_FILENO, request, size) > 0) {
        const char *job = request + sizeof size;
        if (g_str_equal(job, "die"))
            _exit(1);
        if (g_str_equal(job, "hang"))
            pause();
        g_autoptr(GByteArray) reply = g_byte_array_new();
        gesso_write_u32(reply, size + 4);
        gesso_diagnostics_write(NULL, reply);
        gesso_write_string(reply, job);
        g_assert_cmpint(write(STDOUT_FILENO, reply->data, reply->len), ==, reply->len);
    }
    return 0;
}

static void on_answered(GObject *worker, GAsyncResult *result, gpointer data)
{
    char **answer = data;
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    GessoReader reply;
    if (!gesso_worker_call_finish(result, &reply, problems))
        *answer = g_strdup("cancelled");
    else if (gesso_diagnostics_count(problems) > 0)
        *answer = gesso_diagnostics_format(problems);
    else
        *answer = g_strdup(gesso_read_string(&reply));
}

/* The call behind a failed one is answered, by a new child. */
static void assert_survives(const char *job, const GessoActivity *activity, bool cancel, const char *wanted)
{
    g_autoptr(GessoWorker) worker = gesso_worker_new_for_command((const char *[]){own_path, "worker", NULL});
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autofree char *first = NULL;
    g_autofree char *second = NULL;
    gesso_worker_call_async(worker, gesso_request_new(job), activity, "/a.fx", cancellable, on_answered, &first);
    gesso_worker_call_async(worker, gesso_request_new("echo"), &patient, NULL, NULL, on_answered, &second);
    if (cancel)
        g_cancellable_cancel(cancellable);
    test_wait_until(first && second);
    g_assert_cmpstr(first, ==, wanted);
    g_assert_cmpstr(second, ==, "echo");
}

static void test_a_crash_is_a_diagnostic(void)
{
    assert_survives("die", &patient, false, "/a.fx: error: testing failed badly; it was meant to\n");
}

static void test_a_hang_meets_its_limit(void)
{
    assert_survives("hang", &brief, false, "/a.fx: error: testing took over 1 s and was stopped; it was meant to\n");
}

static void test_a_newer_call_replaces_a_stuck_one(void)
{
    assert_survives("hang", &patient, true, "cancelled");
}

static void save_grey(const char *path, uint8_t level)
{
    g_autoptr(GessoImage) image = gesso_image_new(4, 4, 1, 1, GESSO_PIXELS_RGBA8);
    memset(image->pixels, level, image->size);
    g_assert_true(gesso_image_save_png(image, path, NULL));
}

static void test_an_image_follows_its_file(void)
{
    g_autoptr(GessoStore) store = gesso_store_new(test_path("state"));
    g_autoptr(GessoAssets) assets = gesso_assets_new(store);
    g_autoptr(GessoAsset) asset = gesso_assets_open(assets, GESSO_ASSET_IMAGE, test_path("a.png"));
    g_autoptr(GessoAsset) same = gesso_assets_open(assets, GESSO_ASSET_IMAGE, test_path("a.png"));
    g_assert_true(same == asset);
    test_wait_until(asset->failure);

    save_grey(asset->path, 200);
    test_wait_until(asset->image);
    g_assert_null(asset->failure);
    g_assert_cmpint(asset->image->pixels[0], ==, 200);

    g_assert_cmpint(truncate(asset->path, 40), ==, 0);
    test_wait_until(asset->failure);
    g_assert_cmpint(asset->image->pixels[0], ==, 200);
}

int main(int argc, char **argv)
{
    if (argc > 1 && g_str_equal(argv[1], "worker"))
        return act_as_worker();
    own_path = g_canonicalize_filename(argv[0], NULL);
    test_init(&argc, &argv);
    g_test_add_func("/worker/crash", test_a_crash_is_a_diagnostic);
    g_test_add_func("/worker/hang", test_a_hang_meets_its_limit);
    g_test_add_func("/worker/cancel", test_a_newer_call_replaces_a_stuck_one);
    g_test_add_func("/assets/reload", test_an_image_follows_its_file);
    return test_run();
}
