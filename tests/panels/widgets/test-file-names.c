#include "panels/widgets/controls.h"
#include "panels/widgets/folder-list.h"
#include "resources/formats/image-file.h"
#include "tests/support/support.h"

static void test_completion(void)
{
    static const char *const cases[][3] = {
        {"/a.b/rock", "fx", "/a.b/rock.fx"},
        {"/a/rock.hlsl", "fx", "/a/rock.hlsl"},
        {"/a.xml/rock", "material.xml", "/a.xml/rock.material.xml"},
        {"/a/rock.xml", "material.xml", "/a/rock.material.xml"},
        {"/a/Rock.XML", "material.xml", "/a/Rock.material.xml"},
        {"/a/rock.material", "material.xml", "/a/rock.material.xml"},
        {"/a/rock.material.xml.xml", "material.xml", "/a/rock.material.xml"},
        {"/a/rock.v2.xml", "material.xml", "/a/rock.v2.material.xml"},
        {"/a/rock.v2", "material.xml", "/a/rock.v2.material.xml"},
        {"/a/material.xml", "material.xml", "/a/material.material.xml"},
        {"/a/ROCK.MATERIAL.XML", "material.xml", "/a/ROCK.MATERIAL.XML"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = gesso_complete_file_name(cases[i][0], cases[i][1]);
        g_assert_cmpstr(path, ==, cases[i][2]);
    }
}

static void test_natural_order(void)
{
    static const char *const names[] = {"9.png",      "10.png",    "99999999999999999999.png",
                                        "apple.TGA",  "rock.png",  "rock-wet.png",
                                        "rock02.png", "rock2.png", "Rock10.png",
                                        "é.png"};
    for (size_t i = G_N_ELEMENTS(names); i-- > 0;)
        test_write(names[i], "");
    test_write(".hidden.png", "");
    g_autofree char *folder = g_path_get_dirname(test_write("notes.txt", ""));
    g_autoptr(GPtrArray) paths = gesso_list_folder(folder, gesso_path_is_image);
    g_assert_cmpuint(paths->len, ==, G_N_ELEMENTS(names));
    guint index = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_assert_true(gesso_find_in_folder_list(paths, test_path(names[i]), &index));
        g_assert_cmpuint(index, ==, i);
    }
    g_assert_false(gesso_find_in_folder_list(paths, test_path("rock3.png"), &index));
    g_assert_cmpuint(index, ==, 8);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/file-names/completion", test_completion);
    g_test_add_func("/file-names/natural-order", test_natural_order);
    return test_run();
}
