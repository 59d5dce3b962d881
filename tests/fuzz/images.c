/* Any bytes give an error, or an image whose every texel can be read and which survives a .txb. */
#include "resources/formats/image-file.h"
#include "resources/formats/texels.h"
#include "resources/formats/txb.h"
#include "tests/fuzz/target.h"

static void use_image(GessoImage *image)
{
    g_autoptr(GessoImage) plain = gesso_image_make_plain(image);
    g_autoptr(GessoImage) small = gesso_image_new_thumbnail(image, 4);
    g_autoptr(GBytes) built = gesso_txb_encode(image);
    g_autoptr(GessoImage) again = gesso_txb_decode(built, "a.txb", NULL);
    g_assert_nonnull(again);
    g_assert_cmpmem(again->pixels, again->size, image->pixels, image->size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const size_t largest_used = 1 << 18;
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoImage) image = gesso_image_decode(bytes, "a", problems);
    g_assert_true(!image == (gesso_diagnostics_count_errors(problems) > 0));
    if (image && image->size <= largest_used)
        use_image(image);
    return 0;
}
