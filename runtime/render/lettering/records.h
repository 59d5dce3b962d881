/* Labels as the table that effects/lettering.fx reads: a record for each letter and each background, and after them a
 * style for each label. */
#pragma once

#include "runtime/render/lettering/lettering.h"

#define GESSO_LETTER_RECORD_ROWS 3
#define GESSO_LABEL_STYLE_ROWS 7

typedef struct {
    const GessoTextLabel *label;
    GessoLabelFrame frame;
    float distance; /* From the eye. */
} GessoShownLabel;

size_t gesso_label_count_records(const GessoTextLabel *label);

/* Rows of four floats. With `is_linear`, colours are decoded to linear light. */
float *gesso_labels_write_table(const GessoShownLabel *labels, size_t count, bool is_linear, size_t *rows);
