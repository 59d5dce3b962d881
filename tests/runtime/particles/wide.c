/* The wide maths against the C library's. */
#include "runtime/particles/wide.h"
#include "tests/support/support.h"

#include <math.h>

static void test_functions_match_libm(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int i = 0; i < 100000; i++) {
        const float x = (float)g_rand_double_range(random, -30, 30);
        const GessoWide wide = gesso_wide(x);
        g_assert_cmpfloat(gesso_wide_floor(wide)[1], ==, floorf(x));
        g_assert_cmpfloat(gesso_wide_floor(wide * 1e9F)[1], ==, floorf(x * 1e9F));
        g_assert_cmpfloat_with_epsilon(gesso_wide_sin(wide)[0], sin(2 * G_PI * x), 1e-6);
        g_assert_cmpfloat_with_epsilon(gesso_wide_cos(wide)[3], cos(2 * G_PI * x), 1e-6);
        g_assert_cmpfloat_with_epsilon(gesso_wide_exp(wide)[2] / exp(x), 1, 1e-6);
        g_assert_cmpfloat_with_epsilon(gesso_wide_cbrt(gesso_wide(expf(x)))[0] / cbrt(expf(x)), 1, 1e-6);
    }
}

/* Pearson's test over pairs of draws: 255 degrees of freedom pass 350 once in 10,000 times. */
static void test_streams_are_unrelated(void)
{
    const uint64_t keys[][2] = {{0, 1}, {0, (uint64_t)1 << 32}, {0x123456789abcdefU, 0xfedcba987654321U}};
    const uint32_t firsts[] = {0, 0xffff8000U};
    for (size_t i = 0; i < G_N_ELEMENTS(keys) * G_N_ELEMENTS(firsts); i++) {
        int cells[256] = {0};
        for (uint32_t j = 0; j < 65536; j++) {
            const GessoWideBits id = {firsts[i % 2] + j};
            cells[gesso_wide_hash(id, keys[i / 2][0])[0] >> 28 << 4 | gesso_wide_hash(id, keys[i / 2][1])[0] >> 28]++;
        }
        double misfit = 0;
        for (int cell = 0; cell < 256; cell++)
            misfit += (cells[cell] - 256.0) * (cells[cell] - 256.0) / 256;
        g_assert_cmpfloat(misfit, <, 350);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/particle-wide/functions-match-libm", test_functions_match_libm);
    g_test_add_func("/particle-wide/streams-are-unrelated", test_streams_are_unrelated);
    return test_run();
}
