/* The entries that a library has, by the names of their assets. Private to this folder. */
#pragma once

#include "runtime/library/depot.h"

typedef struct {
    GessoPackEntry entry;
    GessoPack *pack; /* Where `entry` lies; NULL if it was put. */
    GBytes *bytes;   /* What was put. */
} GessoHolding;

typedef struct GessoHoldings GessoHoldings;

/* Called for each entry that comes, goes or gets other bytes. */
typedef void (*GessoHoldingWatcher)(const GessoEntryKey *key, bool asset_came_or_went, void *data);

GessoHoldings *gesso_holdings_new(GessoHoldingWatcher changed, void *data);
void gesso_holdings_free(GessoHoldings *holdings);

void gesso_holdings_add_pack(GessoHoldings *holdings, GessoPack *pack);                    /* Takes it. */
void gesso_holdings_put(GessoHoldings *holdings, const GessoEntryKey *key, GBytes *bytes); /* NULL removes. */

const GessoHolding *gesso_holdings_find(const GessoHoldings *holdings, const GessoEntryKey *key);
bool gesso_holdings_have(const GessoHoldings *holdings, const char *name);
const char *gesso_holdings_find_name(const GessoHoldings *holdings, const char *loose); /* In any letter case. */
GPtrArray *gesso_holdings_list(const GessoHoldings *holdings);                          /* Borrowed GessoHolding. */
char **gesso_holdings_list_pack_paths(const GessoHoldings *holdings);

GessoDepot *gesso_holdings_get_depot(const GessoHoldings *holdings); /* It has those that are streamed. */

GBytes *gesso_holding_read(const GessoHolding *holding, GessoDiagnostics *problems);
