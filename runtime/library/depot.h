/* Where the streamed entries of a library lie, for any thread to read. It may outlive the library, and is then empty.
 * Private to this folder. */
#pragma once

#include "resources/pack/pack.h"

typedef struct GessoDepot GessoDepot;

GessoDepot *gesso_depot_new(void);
GessoDepot *gesso_depot_ref(GessoDepot *depot);
void gesso_depot_unref(GessoDepot *depot);

/* ---- For the library's thread. Each waits for the reads that are under way. */

/* It lies in `pack`, which is borrowed; or else is `bytes`, which it refs. */
void gesso_depot_add(GessoDepot *depot, const GessoPackEntry *entry, GessoPack *pack, GBytes *bytes);
/* The last few stay readable, since a terrain that names them is still drawn until its level has been edited. */
void gesso_depot_retire(GessoDepot *depot, const GessoEntryKey *key);
void gesso_depot_forget_pack(GessoDepot *depot, const GessoPack *pack);
void gesso_depot_close(GessoDepot *depot);

typedef void (*GessoDepotComplaint)(const GessoEntryKey *key, const GessoDiagnostics *found, void *data);

/* Tells of the entries that have failed since it was last called; of each just once, until the second is. */
void gesso_depot_take_complaints(GessoDepot *depot, GessoDepotComplaint hear, void *data);
bool gesso_depot_forgive(GessoDepot *depot); /* Whether any had. */

/* ---- For any thread */

/* From an entry's bytes; NULL with an error. */
typedef void *(*GessoDepotDecoder)(GBytes *bytes, GessoDiagnostics *problems, void *data);

/* The entry of that kind and variant, whatever its name. NULL with a complaint about `key`. */
void *gesso_depot_fetch(GessoDepot *depot, const GessoEntryKey *key, GessoDepotDecoder decode, void *data);
