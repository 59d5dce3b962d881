#include "runtime/level/findings.h"

static void clear_finding(gpointer data)
{
    GessoFinding *finding = data;
    g_free(finding->message);
    g_free(finding->file);
}

GessoFindings *gesso_findings_new(void)
{
    GessoFindings *findings = g_array_new(FALSE, FALSE, sizeof(GessoFinding));
    g_array_set_clear_func(findings, clear_finding);
    return findings;
}

void gesso_findings_add(GessoFindings *findings, const GessoFinding *finding)
{
    if (!findings)
        return;
    GessoFinding copy = *finding;
    copy.message = g_utf8_make_valid(finding->message, -1);
    copy.file = g_strdup(finding->file);
    g_array_append_val(findings, copy);
}

static void add_about(GessoFindings *findings, const GessoEntity *entity, GessoSeverity severity, GessoPlace place,
                      const char *message)
{
    g_autofree char *subject = entity ? gesso_entity_describe(entity) : NULL;
    g_autofree char *whole = subject ? g_strconcat(subject, ": ", message, NULL) : g_strdup(message);
    const GessoNodeId id = entity ? entity->id : (GessoNodeId){{0}};
    gesso_findings_add(findings, &(GessoFinding){severity, id, whole, (char *)place.file, place.line});
}

void gesso_findings_error(GessoFindings *findings, const GessoEntity *entity, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    add_about(findings, entity, GESSO_SEVERITY_ERROR, (GessoPlace){0}, message);
}

void gesso_findings_warning(GessoFindings *findings, const GessoEntity *entity, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    add_about(findings, entity, GESSO_SEVERITY_WARNING, (GessoPlace){0}, message);
}

void gesso_findings_append(GessoFindings *findings, const GessoFindings *more)
{
    for (guint i = 0; more && i < more->len; i++)
        gesso_findings_add(findings, gesso_findings_get(more, i));
}

void gesso_findings_adopt(GessoFindings *findings, const GessoEntity *entity, const GessoDiagnostics *problems)
{
    for (size_t i = 0; i < gesso_diagnostics_count(problems); i++) {
        const GessoDiagnostic *problem = gesso_diagnostics_get(problems, i);
        add_about(findings, entity, problem->severity, problem->place, problem->message);
    }
}

void gesso_findings_soften(GessoFindings *findings)
{
    for (guint i = 0; findings && i < findings->len; i++)
        gesso_findings_get(findings, i)->severity = GESSO_SEVERITY_WARNING;
}

size_t gesso_findings_count_errors(const GessoFindings *findings)
{
    size_t count = 0;
    for (guint i = 0; findings && i < findings->len; i++)
        count += gesso_findings_get(findings, i)->severity == GESSO_SEVERITY_ERROR;
    return count;
}
