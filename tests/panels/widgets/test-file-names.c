#include "panels/widgets/controls.h"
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

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/file-names/completion", test_completion);
    return test_run();
}
