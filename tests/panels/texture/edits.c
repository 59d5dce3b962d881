#include "panels/texture/session/study.h"
#include "resources/formats/image-file.h"
#include "tests/panels/texture/images.h"

static const GessoTextureLook comparing = {
    .white = 1, .rival = GESSO_RIVAL_COMPRESSED, .comparison = GESSO_SHOW_DIFFERENCE};

static void ignore_progress(gpointer data)
{
}

static const GessoTextureFindings *finish(GessoTextureStudy *study, GessoTextureEdits *edits)
{
    test_wait_until(!gesso_texture_study_update(study, edits, &comparing, NULL)->doing);
    return gesso_texture_study_update(study, edits, &comparing, NULL);
}

static void test_edits_undo_and_nothing_leaks(void)
{
    g_autoptr(GessoImage) image = test_new_noise(16, 16);
    g_assert_true(gesso_image_save_png(image, test_path("rock.png"), NULL));
    const int alive = gesso_image_count_alive();
    g_autoptr(GessoStore) store = gesso_store_new(test_path("state"));
    g_autoptr(GessoAssets) assets = gesso_assets_new(store);
    g_autoptr(GessoTextureEdits) edits = gesso_texture_edits_open(store, test_path("rock.png"), NULL);
    GessoTextureStudy *study = gesso_texture_study_new(assets, ignore_progress, NULL);
    g_assert_nonnull(finish(study, edits)->spreads[2]);
    gesso_texture_edits_flip_green(edits);
    g_assert_cmpint(finish(study, edits)->first->pixels[1], ==, 255 - image->pixels[1]);

    gesso_sheet_set_value(GESSO_SHEET(edits), "alpha-file", test_path("absent.png"));
    test_assert_problem(finish(study, edits)->problems, "absent.png");
    g_assert_nonnull(finish(study, edits)->failure);
    g_assert_cmpint(finish(study, edits)->first->pixels[1], ==, image->pixels[1]);
    gesso_document_undo(gesso_texture_edits_get_document(edits));
    gesso_document_undo(gesso_texture_edits_get_document(edits));
    g_assert_cmpint(finish(study, edits)->first->pixels[1], ==, image->pixels[1]);

    gesso_texture_edits_flip_green(edits);
    g_assert_nonnull(gesso_texture_study_update(study, edits, &comparing, NULL)->doing);
    gesso_texture_study_free(study);
    test_wait_until(gesso_image_count_alive() == alive);
}

static void test_the_first_version_opens(void)
{
    g_autoptr(GessoStore) store = gesso_store_new(test_path("state"));
    g_autofree char *path = g_build_filename(g_getenv("GESSO_SAMPLES"), "texture-v1.texture.xml", NULL);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoTextureEdits) edits = gesso_texture_edits_open(store, path, problems);
    g_auto(GessoTexturePlan) plan = gesso_texture_edits_read(edits, problems);
    test_assert_no_problems(problems);
    g_assert_true(g_str_has_suffix(plan.source, "/data/textures/bricks-normal.png"));
    g_assert_true(g_str_has_suffix(plan.files[3], "/data/textures/bricks-orm.png"));
    g_assert_true(plan.channels[1].inverts);
    g_assert_cmpint(plan.channels[2].take, ==, GESSO_TAKE_WHITE);
    g_assert_cmpint(plan.channels[3].take, ==, GESSO_TAKE_GREEN);
}

static void test_faulty_files_are_named(void)
{
    static const char *const cases[][2] = {
        {"<texture version='2' source='a.png'/>", "version 2"},
        {"<texture version='1'/>", "needs a source"},
        {"<material/>", "must be <texture>"},
        {"<texture source='a.png'", "bad.texture.xml:1"},
        {"\n<texture source='a.png' red='purple'/>", "bad.texture.xml:2"},
        {"<texture source='a.png' invert-gren='true'/>", "invert-gren"},
    };
    g_autoptr(GessoStore) store = gesso_store_new(test_path("state"));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
        g_autoptr(GessoTextureEdits) edits =
            gesso_texture_edits_open(store, test_write("bad.texture.xml", cases[i][0]), problems);
        GessoTexturePlan plan = edits ? gesso_texture_edits_read(edits, problems) : (GessoTexturePlan){0};
        gesso_texture_plan_clear(&plan);
        test_assert_problem(problems, cases[i][1]);
    }
}

static void test_every_kind_of_image_is_offered(void)
{
    const char *const offered[] = {GESSO_IMAGE_EXTENSIONS, NULL};
    g_assert_cmpstrv(offered, gesso_image_get_extensions());
}

void test_add_edits(void)
{
    g_test_add_func("/edits/undo-and-nothing-leaks", test_edits_undo_and_nothing_leaks);
    g_test_add_func("/edits/the-first-version-opens", test_the_first_version_opens);
    g_test_add_func("/edits/faulty-files-are-named", test_faulty_files_are_named);
    g_test_add_func("/edits/every-kind-of-image-is-offered", test_every_kind_of_image_is_offered);
}
