#include "materials/syntax/job.h"

#include <string.h>

G_GNUC_PRINTF(4, 0)
static void report(Job *job, GessoSeverity severity, GessoPlace place, const char *format, va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    gesso_diagnostics_add(job->problems, &(GessoDiagnostic){severity, place, message});
}

bool job_fail(Job *job, GessoPlace place, const char *format, ...)
{
    if (job->failed)
        return false;
    job->failed = true;
    va_list arguments;
    va_start(arguments, format);
    report(job, GESSO_SEVERITY_ERROR, place, format, arguments);
    va_end(arguments);
    return false;
}

void job_warn(Job *job, GessoPlace place, const char *format, ...)
{
    if (job->failed || !job->problems || job->warnings > MOST_WARNINGS)
        return;
    if (job->warnings++ == MOST_WARNINGS) {
        gesso_diagnostics_warning(job->problems, place, "only the first %d warnings are shown", MOST_WARNINGS);
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    report(job, GESSO_SEVERITY_WARNING, place, format, arguments);
    va_end(arguments);
}

const char *job_intern(Job *job, const char *text)
{
    return g_string_chunk_insert_const(job->syntax->strings, text);
}

const char *job_print(Job *job, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return job_intern(job, text);
}

void *job_keep(Job *job, const void *data, size_t size)
{
    void *kept = data && size > 0 ? g_memdup2(data, size) : g_malloc0(MAX(size, 1));
    g_ptr_array_add(job->syntax->memory, kept);
    return kept;
}

GessoPlace job_keep_place(Job *job, GessoPlace place)
{
    const char *kept = g_hash_table_lookup(job->kept_files, place.file);
    if (!kept) {
        kept = gesso_effect_keep_string(job->syntax->effect, place.file);
        g_hash_table_insert(job->kept_files, (gpointer)place.file, (gpointer)kept);
    }
    return (GessoPlace){kept, place.line, place.column};
}

const char *job_suggest(Job *job, const char *word, const char *const *names)
{
    enum { LONGEST_WORD = 80 };
    if (!job->problems || job->warnings > MOST_WARNINGS || strlen(word) > LONGEST_WORD)
        return "";
    const char *similar = gesso_text_find_similar(word, names);
    return similar ? job_print(job, "; did you mean '%s'?", similar) : "";
}

bool text_equal_nocase(const char *first, const char *second)
{
    return g_ascii_strcasecmp(first, second) == 0;
}

bool text_is_among(const char *text, const char *const *list)
{
    return g_strv_contains(list, text);
}

bool text_is_among_nocase(const char *text, const char *const *list)
{
    for (; *list; list++)
        if (text_equal_nocase(text, *list))
            return true;
    return false;
}
