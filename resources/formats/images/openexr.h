/* The little that is needed of the OpenEXR library, for C. Any thread may call these. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { GESSO_EXR_READ, GESSO_EXR_CUT_OFF, GESSO_EXR_DAMAGED } GessoExrResult;

typedef struct {
    const uint8_t *data;
    size_t size;
    int channels;    /* 1 to 4, as those of a PNG. */
    bool has_floats; /* Else halves. */
} GessoExr;

GessoExrResult gesso_openexr_describe(GessoExr *exr); /* From its `data` and `size`. */

/* Fills some rows of RGBA `pixels`, which have the size of the data window. Grey goes to red alone. */
GessoExrResult gesso_openexr_read_rows(const GessoExr *exr, int first, int end, uint8_t *pixels);

#ifdef __cplusplus
}
#endif
