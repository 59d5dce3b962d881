#include "panels/widgets/preferences.h"
#include "tests/support/support.h"

static void test_changes_are_saved(void)
{
    const char *path = test_path("new folder/preferences.ini");
    GessoPreferences *first = gesso_preferences_new(path);
    g_object_set(first, "theme", "light", NULL);
    g_autofree char *at_once = test_read(path);
    g_assert_nonnull(strstr(at_once, "theme=light"));
    g_object_set(first, "indent-width", 2, "wrap-lines", TRUE, "preview-share", 0.25, NULL);
    g_object_unref(first);

    g_autoptr(GessoPreferences) second = gesso_preferences_new(path);
    int indent = 0;
    gboolean wrap = FALSE;
    double share = 0;
    g_object_get(second, "indent-width", &indent, "wrap-lines", &wrap, "preview-share", &share, NULL);
    g_assert_cmpint(indent, ==, 2);
    g_assert_true(wrap);
    g_assert_cmpfloat(share, ==, 0.25);
}

static void test_odd_file(void)
{
    const char *path = test_write("preferences.ini", "\xEF\xBB\xBF[preferences]\r\n# mine\r\ntheme=pink\r\n"
                                                     "indent-width=900\r\npreview-share=nan\r\nnewer=1\r\n");
    g_autoptr(GessoPreferences) preferences = gesso_preferences_new(path);
    g_autofree char *theme = NULL;
    int indent = 0;
    double share = 0;
    g_object_get(preferences, "theme", &theme, "indent-width", &indent, "preview-share", &share, NULL);
    g_assert_cmpstr(theme, ==, "dark");
    g_assert_cmpint(indent, ==, 16);
    g_assert_cmpfloat(share, ==, 0.46);
    g_object_set(preferences, "antialias", FALSE, NULL);
    g_autofree char *saved = test_read(path);
    g_assert_nonnull(strstr(saved, "# mine"));
    g_assert_nonnull(strstr(saved, "newer=1"));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/preferences/changes-are-saved", test_changes_are_saved);
    g_test_add_func("/preferences/odd-file", test_odd_file);
    return test_run();
}
