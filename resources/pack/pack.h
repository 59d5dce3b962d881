/* Reads .pak files, a page at a time as entries are asked for. Safe on any bytes, and on any thread. */
#pragma once

#include "resources/core/diagnostics.h"
#include "resources/pack/entry.h"

#define GESSO_PACK_SUFFIX ".pak"
#define GESSO_PACK_SIGNATURE "\x89GESSOPK"
#define GESSO_PACK_SIGNATURE_SIZE 8
#define GESSO_PACK_VERSION 1
#define GESSO_PACK_PAGE_SIZE ((size_t)512 << 10)
#define GESSO_MOST_PACK_ENTRIES 1000000

typedef struct {
    uint64_t size;
    bool (*read)(uint64_t offset, void *buffer, size_t size, void *data); /* All of it, or false. One call at a time. */
    void (*close)(void *data);                                            /* May be NULL. */
    void *data;
} GessoByteSource;

bool gesso_byte_source_open(const char *path, GessoByteSource *source, GessoDiagnostics *problems); /* Of a file. */

typedef struct {
    GessoEntryKey key;
    uint64_t size;
    GessoChecksum checksum; /* Of its bytes. */
    uint64_t start;         /* In all pages, unpacked and end to end. */
} GessoPackEntry;

typedef struct GessoPack GessoPack;

/* These read the index alone. NULL with an error. `source` is closed with the pack, or on failure. */
GessoPack *gesso_pack_open(const char *path, GessoDiagnostics *problems);
GessoPack *gesso_pack_open_source(GessoByteSource source, const char *path, GessoDiagnostics *problems);
GessoPack *gesso_pack_open_bytes(GBytes *bytes, const char *path, GessoDiagnostics *problems);
void gesso_pack_free(GessoPack *pack);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoPack, gesso_pack_free)

const char *gesso_pack_get_path(const GessoPack *pack);
size_t gesso_pack_count(const GessoPack *pack);
size_t gesso_pack_count_pages(const GessoPack *pack);
const GessoPackEntry *gesso_pack_get(const GessoPack *pack, size_t index); /* In the order of their keys. */
const GessoPackEntry *gesso_pack_find(const GessoPack *pack, const GessoEntryKey *key); /* NULL if there is none. */

/* NULL with an error if a page that it lies in is damaged. */
GBytes *gesso_pack_read(GessoPack *pack, const GessoPackEntry *entry, GessoDiagnostics *problems);
/* Before it is shared: reads what its streamed entries are stored as and keeps that, so their source is asked no more.
 */
void gesso_pack_hold_streamed(GessoPack *pack);
bool gesso_pack_verify(GessoPack *pack, GessoDiagnostics *problems); /* Reads all of it. */

uint64_t gesso_pack_measure(const GessoPack *pack, const GessoPackEntry *entry); /* Its share of the file's bytes. */
