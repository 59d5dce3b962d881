/* A tile as bytes. Its *record* is what its name is the checksum of; its file is that record as one Zstandard frame.
 * docs/terrain-files.md gives the layout. Any thread. */
#pragma once

#include "resources/core/diagnostics.h"
#include "runtime/terrain/tile.h"

#define GESSO_TILE_VERSION 1
#define GESSO_TILE_NAME_DIGITS 32
#define GESSO_TILE_MOST_BYTES ((size_t)5 << 20) /* Of a record, and of a file. */

GBytes *gesso_tile_record_format(const GessoTileContent *content);
/* These take any bytes, and fail with an error that has no place. */
bool gesso_tile_record_check(GBytes *record, GessoDiagnostics *problems); /* Quickly, whether it would parse. */
GessoTileContent *gesso_tile_record_parse(GBytes *record, GessoDiagnostics *problems);
GBytes *gesso_tile_file_unpack(GBytes *file, GessoChecksum name, GessoDiagnostics *problems); /* To its record. */

bool gesso_tile_name_parse(const char *text, GessoChecksum *name); /* Just hex digits. `text` may be NULL. */
