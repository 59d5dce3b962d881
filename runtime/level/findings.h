/* Faults of a level, each of which knows its entity, so that the editor can lead to it. */
#pragma once

#include "runtime/level/entity.h"

typedef struct {
    GessoSeverity severity;
    GessoNodeId entity; /* Empty if it concerns none. */
    char *message;      /* Plain text, which begins with the entity's description. */
    char *file;         /* Where the fault lies in another file, such as a script; else NULL. */
    int line;           /* In that file, or 0. */
} GessoFinding;

typedef GArray GessoFindings; /* Of GessoFinding. */

GessoFindings *gesso_findings_new(void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoFindings, g_array_unref)

#define gesso_findings_get(findings, index) (&g_array_index(findings, GessoFinding, index))

/* Each takes NULL as a list that stays empty. `entity` may be NULL. */
void gesso_findings_error(GessoFindings *findings, const GessoEntity *entity, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
void gesso_findings_warning(GessoFindings *findings, const GessoEntity *entity, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
void gesso_findings_add(GessoFindings *findings, const GessoFinding *finding); /* Copies it. */
void gesso_findings_append(GessoFindings *findings, const GessoFindings *more);
/* Those of a file that `entity` uses. */
void gesso_findings_adopt(GessoFindings *findings, const GessoEntity *entity, const GessoDiagnostics *problems);
void gesso_findings_soften(GessoFindings *findings); /* Makes them all warnings. */
size_t gesso_findings_count_errors(const GessoFindings *findings);
