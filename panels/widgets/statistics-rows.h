/* Frame statistics as the rows of a tree. */
#pragma once

#include "panels/widgets/table.h"
#include "runtime/gpu/statistics.h"

typedef struct GessoStatisticsRows GessoStatisticsRows;

extern const GessoTableForm gesso_statistics_form; /* Its data is the rows. */

GessoStatisticsRows *gesso_statistics_rows_new(void);
void gesso_statistics_rows_free(GessoStatisticsRows *rows);

/* Refs them; may be NULL. What was unfolded stays so. */
void gesso_statistics_rows_show(GessoStatisticsRows *rows, GessoStatistics *statistics);
void gesso_statistics_rows_toggle(GessoStatisticsRows *rows, int row);
guint gesso_statistics_rows_count(const GessoStatisticsRows *rows);

char *gesso_format_milliseconds(double seconds); /* To three figures, with no unit. */
