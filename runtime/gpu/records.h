/* Buffers on the GPU: particle records, which shaders read as a Buffer<uint>, and tables. */
#pragma once

#include "runtime/particles/frame.h"

#define GESSO_MOST_TABLE_ROWS 65536 /* Every driver takes so many. */

/* Rows of four floats, which a shader reads as a Buffer<float4>. */
typedef struct {
    uint64_t serial; /* Another whenever the rows are. */
    const float *rows;
    size_t count; /* At least 1. */
} GessoTable;

typedef struct GessoRecords GessoRecords;

GessoRecords *gesso_records_new(void);
void gesso_records_free(GessoRecords *records);
void gesso_records_trim(GessoRecords *records);
void gesso_records_shed(GessoRecords *records);

bool gesso_records_fit(const GessoRecords *records, const GessoParticleFrame *frame); /* The driver can hold them. */

/* Binds them to the active unit. They are uploaded once, however often they are drawn. */
void gesso_records_bind(GessoRecords *records, const GessoParticleFrame *frame);
void gesso_records_bind_table(GessoRecords *records, const GessoTable *table); /* Likewise. */
