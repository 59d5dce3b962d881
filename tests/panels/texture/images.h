/* What the tests of the texture viewer share. */
#pragma once

#include "panels/texture/analysis/spread.h"
#include "tests/support/support.h"

GessoImage *test_new_noise(int width, int height); /* Opaque RGBA8, from the test's seed. */
GessoImage *test_new_flat(int width, int height, GessoPixelFormat format, const float texel[4]);
void test_put_texel(GessoImage *image, int x, int y, const float texel[4]);
GessoTextureSpread *test_spread(GessoImage *image);

void test_add_analysis(void);
void test_add_edits(void);
void test_add_picture(void);
