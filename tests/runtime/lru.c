#include "runtime/gpu/lru.h"
#include "tests/support/support.h"

static int alive;

static void forget(gpointer value)
{
    alive--;
}

static void add(GessoLru *cache, int key, size_t bytes)
{
    alive++;
    gesso_lru_add(cache, &key, sizeof key, &alive, bytes);
}

static bool has(GessoLru *cache, int key)
{
    return gesso_lru_find(cache, &key, sizeof key) != NULL;
}

static void test_long_use_does_not_grow(void)
{
    GessoLru *cache = gesso_lru_new(4, SIZE_MAX, forget);
    add(cache, 0, 1);
    for (int edit = 1; edit <= 1000; edit++) {
        g_assert_true(has(cache, 0));
        add(cache, edit, 1);
        gesso_lru_trim(cache);
        g_assert_cmpint(alive, <=, 4);
    }
    g_assert_true(has(cache, 998));
    g_assert_false(has(cache, 997));
    gesso_lru_free(cache);
    g_assert_cmpint(alive, ==, 0);
}

static void test_what_is_in_use_stays_beyond_the_limit(void)
{
    g_autoptr(GessoLru) cache = gesso_lru_new(10, 100, forget);
    add(cache, 1, 80);
    add(cache, 2, 80);
    gesso_lru_trim(cache);
    g_assert_true(has(cache, 1));
    g_assert_cmpint(alive, ==, 2);
    gesso_lru_trim(cache);
    g_assert_true(has(cache, 1));
    g_assert_false(has(cache, 2));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/lru/long-use-does-not-grow", test_long_use_does_not_grow);
    g_test_add_func("/lru/what-is-in-use-stays-beyond-the-limit", test_what_is_in_use_stays_beyond_the_limit);
    return test_run();
}
