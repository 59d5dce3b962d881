#include "panels/widgets/folder-list.h"

#include <string.h>

#define DIGITS "0123456789"

/* Moves both past their numbers, which may be of any length. */
static int compare_numbers(const char **a, const char **b)
{
    *a += strspn(*a, "0");
    *b += strspn(*b, "0");
    const size_t a_length = strspn(*a, DIGITS);
    const size_t b_length = strspn(*b, DIGITS);
    if (a_length != b_length)
        return a_length < b_length ? -1 : 1;
    const int order = strncmp(*a, *b, a_length);
    *a += a_length;
    *b += b_length;
    return order;
}

/* The dot is first, so that "rock.png" stands before "rock-wet.png". */
static int rank_letter(char letter)
{
    return letter == '.' ? 1 : 2 * (guchar)g_ascii_tolower(letter);
}

int gesso_compare_naturally(const char *a, const char *b)
{
    const int as_bytes = strcmp(a, b);
    int order = 0;
    while (order == 0 && (*a || *b)) {
        if (g_ascii_isdigit(*a) && g_ascii_isdigit(*b))
            order = compare_numbers(&a, &b);
        else
            order = rank_letter(*a++) - rank_letter(*b++);
    }
    return order != 0 ? order : as_bytes;
}

static int compare_entries(gconstpointer a, gconstpointer b)
{
    return gesso_compare_naturally(*(char *const *)a, *(char *const *)b);
}

GPtrArray *gesso_list_folder(const char *folder, GessoPathTest is_of_kind)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    const char *name = NULL;
    while (entries && (name = g_dir_read_name(entries))) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (*name != '.' && is_of_kind(path) && g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_ptr_array_add(paths, g_steal_pointer(&path));
    }
    g_ptr_array_sort(paths, compare_entries);
    return paths;
}

bool gesso_find_in_folder_list(const GPtrArray *paths, const char *path, guint *index)
{
    guint low = 0;
    guint high = paths->len;
    while (low < high) {
        const guint middle = low + (high - low) / 2;
        if (gesso_compare_naturally(paths->pdata[middle], path) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    *index = low;
    return low < paths->len && g_str_equal(paths->pdata[low], path);
}
