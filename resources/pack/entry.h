/* What a build is made of, and what each piece is called. Packs and the live link carry the same entries.
 *
 * An asset's name is the path of its source from the project's folder, with forward slashes: "levels/yard.level.xml".
 * That of one of Gesso's own files begins with "stock:" or "example:". */
#pragma once

#include "resources/core/checksum.h"

#define GESSO_LONGEST_ENTRY_NAME 4096         /* Bytes; of a variant too. */
#define GESSO_LARGEST_ENTRY ((size_t)1 << 31) /* Bytes. */

/* Of a model that particles use: one chunk, with the mesh that gesso_model_import_mesh gives. */
#define GESSO_FLAT_VARIANT "flat"

/* Stored, so new ones go last. A reader passes over those that it does not know. */
typedef enum {
    GESSO_ENTRY_TEXT,        /* An XML source or a script, in UTF-8 with LF. Its paths are relative and exact. */
    GESSO_ENTRY_EFFECT,      /* As materials/effect-file.h writes it, and with the variant that it names. */
    GESSO_ENTRY_MODEL,       /* A .bin with no pixels: an image is the path of a texture, or is embedded as no bytes. */
    GESSO_ENTRY_TEXTURE,     /* A .txb. One that a model embeds has the model's name, and its index as the variant. */
    GESSO_ENTRY_NAVIGATION,  /* The nav-meshes of the level of that name. */
    GESSO_ENTRY_ENVIRONMENT, /* As resources/formats/environment-file.h writes it. */
    GESSO_ENTRY_FONT,        /* A TrueType or OpenType file, as it is. */
    GESSO_ENTRY_TILE, /* A terrain's, as its file holds it. It has its level's name, and its own as the variant. */
    GESSO_ENTRY_HEIGHT_MAP, /* The list of a map's sheets. The variant tells how its file was read. */
    GESSO_ENTRY_SHEET,      /* A square of a map at one level of detail. The variant is its checksum. */
    GESSO_ENTRY_KIND_COUNT,
} GessoEntryKind;

/* It is read again and again while a game runs, on any thread, and its variant alone tells its content. */
static inline bool gesso_entry_kind_is_streamed(GessoEntryKind kind)
{
    return kind == GESSO_ENTRY_TILE || kind == GESSO_ENTRY_SHEET;
}

typedef struct {
    GessoEntryKind kind;
    const char *name;
    const char *variant; /* "" for none. */
} GessoEntryKey;

const char *gesso_entry_kind_get_name(GessoEntryKind kind); /* "text", "effect" */

int gesso_entry_key_compare(const GessoEntryKey *a, const GessoEntryKey *b); /* By name, kind and variant. */
guint gesso_entry_key_hash(gconstpointer key);
gboolean gesso_entry_key_equal(gconstpointer a, gconstpointer b);
GessoEntryKey *gesso_entry_key_copy(const GessoEntryKey *key); /* One block, for g_free. */

void gesso_entry_key_write(const GessoEntryKey *key, GByteArray *out);
GessoEntryKey gesso_entry_key_read(GessoReader *in); /* Borrows. Whether its name is safe is for the caller to ask. */

/* UTF-8, within the limit, not absolute, and with no backslash and no part that is empty, "." or "..". */
bool gesso_asset_name_is_safe(const char *name);

/* `root` is the project's folder, or in a game GESSO_BUILT_ROOT. NULL for a file that lies outside it and is not
 * Gesso's own, or whose name would not be safe. */
char *gesso_asset_name_of(const char *path, const char *root);
char *gesso_asset_path_of(const char *name, const char *root); /* NULL if the name is not safe. */
