/* The inside of a level's session. Private to this folder. */
#pragma once

#include "panels/charter/session/session.h"
#include "panels/widgets/session/watch-list.h"

typedef enum {
    GESSO_NEWS_LEVEL,
    GESSO_NEWS_GEOMETRY,
    GESSO_NEWS_SELECTION,
    GESSO_NEWS_FINDINGS,
    GESSO_NEWS_COUNT,
} GessoLevelNews;

/* Ids in order, with a table to look them up in. */
typedef struct {
    GessoIds *ids;
    GHashTable *texts; /* Borrowed from `ids`. */
} GessoIdSet;

typedef struct {
    const char *part;
    GessoFindings *findings;
} GessoPartFindings;

typedef struct GessoSelectionHistory GessoSelectionHistory;

struct _GessoLevelSession {
    GObject parent;
    const GessoServices *services;
    GessoPage *page;
    GSimpleActionGroup *actions;
    GessoLevelDraft *draft;
    GPtrArray *documents;
    GHashTable *panels, *busy_parts;
    bool is_playing;

    guint news; /* A bit for each GessoLevelNews that is due. */
    guint news_source;

    GessoGeometry *geometry;
    bool models_are_newer;
    GessoNodeId sculpted_id;
    struct GessoTerrain *sculpted; /* NULL between strokes. */
    GHashTable *models;            /* GessoAsset, by path. */
    GessoWatchList sources, named_files;
    guint check_source;
    GessoLevel *ground_level; /* The last whose terrains' files were read, or NULL. */
    bool is_reading_ground;

    GessoIds *chosen;     /* With those that are gone. It is shared, so it is replaced and never changed. */
    GessoIdSet selection; /* Those of them that `selection_level` has. */
    GessoLevel *selection_level;
    GessoSelectionHistory *history;

    GArray *parts;           /* GessoPartFindings. */
    GessoFindings *findings; /* Of all parts; NULL until it is asked for. */
    GessoLevel *tested;
};

void gesso_level_session_queue(GessoLevelSession *session, GessoLevelNews news);

/* selection.c */
void gesso_level_session_choose(GessoLevelSession *session, GessoIds *ids); /* Refs them. */
void gesso_level_session_update_selection(GessoLevelSession *session);
void gesso_level_session_free_selection(GessoLevelSession *session);

/* selection-history.c */
void gesso_level_session_follow_history(GessoLevelSession *session);
void gesso_level_session_note_choice(GessoLevelSession *session);
void gesso_selection_history_free(GessoSelectionHistory *history);

/* ground.c */
char **gesso_level_list_ground_watches(const GessoLevel *level); /* Its height maps, and where lost tiles belong. */
void gesso_level_session_read_ground(GessoLevelSession *session, GessoLevel *level); /* Files are checked after it. */

/* memory.c */
void gesso_return_free_memory_soon(void); /* Once no other call has come for some seconds. */

/* files.c */
void gesso_level_session_follow_files(GessoLevelSession *session);
void gesso_level_session_queue_file_check(GessoLevelSession *session);
void gesso_level_session_release_files(GessoLevelSession *session);
