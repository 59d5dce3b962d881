/* Finding and opening files. */
#include "materials/include-places.h"
#include "materials/syntax/preprocessor.h"
#include "resources/core/paths.h"

#include <limits.h>
#include <string.h>

/* A file with a guard may include itself, so only a file that does so again and again is at fault. */
enum { MOST_TIMES_OPEN = 3 };

static void note_file(const Job *job, const char *path)
{
    GPtrArray *files = job->request->files;
    if (files && !g_ptr_array_find_with_equal_func(files, path, g_str_equal, NULL))
        g_ptr_array_add(files, g_strdup(path));
}

static const char *read_text(Preprocessor *preprocessor, const char *path, GessoPlace asker)
{
    Job *job = preprocessor->job;
    char *text = g_hash_table_lookup(preprocessor->texts, path);
    if (text)
        return text;
    text = gesso_file_read_text(job->request->overlay, path, asker, job->problems);
    job->failed |= !text;
    if (text)
        g_hash_table_insert(preprocessor->texts, (gpointer)path, text);
    return text;
}

static bool is_linear_post(const Preprocessor *preprocessor, const char *name)
{
    Job *job = preprocessor->job;
    return text_equal_nocase(name, "post.fxh") &&
           (macros_has(&preprocessor->macros, job_intern(job, "GESSO_POST_LINEAR")) ||
            macros_has(&preprocessor->macros, job_intern(job, "GESSO_POST_TONE_MAP")));
}

/* `path` is interned. */
static void open_file(Preprocessor *preprocessor, const char *path, GessoPlace asker)
{
    Job *job = preprocessor->job;
    const char *text = read_text(preprocessor, path, asker);
    if (!text)
        return;
    const size_t size = strlen(text);
    preprocessor->bytes += size;
    if (size > GESSO_MAX_TEXT_BYTES)
        job_fail(job, GESSO_IN_FILE(path), "this file is larger than the limit of %zu MiB", GESSO_MAX_TEXT_BYTES >> 20);
    if (preprocessor->bytes > (size_t)MOST_SOURCE_MIB << 20)
        job_fail(job, asker, "this effect and its includes are larger than the limit of %d MiB", MOST_SOURCE_MIB);
    g_autofree char *name = g_path_get_basename(path);
    job->syntax->effect->linear |= text_equal_nocase(name, "gesso.fxh") || is_linear_post(preprocessor, name);
    const Source source = {path, lexer_start(text, path), preprocessor->branches->len, library_has_file(path)};
    g_array_append_val(preprocessor->sources, source);
}

void include_open_effect(Preprocessor *preprocessor)
{
    Job *job = preprocessor->job;
    note_file(job, job->request->path);
    open_file(preprocessor, job_intern(job, job->request->path), GESSO_IN_FILE(NULL));
    if (job->failed || !(job->request->format & GESSO_HAS_PARTICLE))
        return;
    /* Opened last, it is read first, and so is out of reach of the effect's macros. */
    g_autofree char *stages = gesso_path_in_stock("effects/particles/stages.fxh");
    open_file(preprocessor, job_intern(job, stages), GESSO_IN_FILE(job->request->path));
}

/* As Direct3D's compiler does, this looks beside every file on the way to the includer. */
static GPtrArray *list_folders(const Preprocessor *preprocessor)
{
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    for (guint i = preprocessor->sources->len; i-- > 0;)
        g_ptr_array_add(folders, g_path_get_dirname(g_array_index(preprocessor->sources, Source, i).path));
    for (const char *const *folder = preprocessor->job->request->include_folders; folder && *folder; folder++)
        g_ptr_array_add(folders, gesso_path_from_argument(*folder));
    g_ptr_array_add(folders, gesso_path_in_stock("effects"));
    return folders;
}

static const char *find_file(Preprocessor *preprocessor, const char *name)
{
    Job *job = preprocessor->job;
    g_autoptr(GPtrArray) folders = list_folders(preprocessor);
    for (guint i = 0; i < folders->len; i++) {
        if (i > 0 && g_str_equal(folders->pdata[i], folders->pdata[i - 1]))
            continue;
        g_autofree char *path = gesso_path_resolve_in_folder(name, folders->pdata[i]);
        note_file(job, path);
        if (gesso_file_exists(job->request->overlay, path))
            return job_intern(job, path);
    }
    g_autofree char *further =
        gesso_include_find_last_resort(job->request->overlay, name, preprocessor_get_source(preprocessor)->path);
    if (!further)
        return NULL;
    note_file(job, further);
    return job_intern(job, further);
}

static char *read_name(Preprocessor *preprocessor, Pieces operands)
{
    g_autoptr(GArray) expanded = macros_expand(&preprocessor->macros, operands, false);
    Pieces pieces = pieces_of(expanded);
    if (pieces.count > 0 && pieces.at->kind != LEXEME_SYMBOL)
        pieces.count = 1;
    g_autofree char *text = pieces_spell(pieces);
    const size_t length = strlen(text);
    if (length <= 2 || length > PATH_MAX || pieces.at->kind == LEXEME_OPEN_STRING)
        return NULL;
    const bool enclosed = text[0] == '"' || (text[0] == '<' && text[length - 1] == '>');
    return enclosed ? g_strndup(text + 1, length - 2) : NULL;
}

static bool check_cycle(const Preprocessor *preprocessor, const char *path, GessoPlace place)
{
    int times_open = 0;
    for (guint i = 0; i < preprocessor->sources->len; i++)
        times_open += g_array_index(preprocessor->sources, Source, i).path == path;
    const bool too_deep = preprocessor->sources->len > MOST_INCLUDE_DEPTH;
    if (times_open < (too_deep ? 1 : MOST_TIMES_OPEN))
        return !too_deep || job_fail(preprocessor->job, place, "includes are nested deeper than the limit of %d",
                                     MOST_INCLUDE_DEPTH);
    const char *includer = preprocessor_get_source(preprocessor)->path;
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *through = g_path_get_basename(includer);
    if (includer == path)
        return job_fail(preprocessor->job, place, "'%s' includes itself; remove this line", name);
    return job_fail(preprocessor->job, place, "'%s' includes itself through '%s'; remove this line or add #pragma once",
                    name, through);
}

void include_run(Preprocessor *preprocessor, Pieces operands, GessoPlace place)
{
    Job *job = preprocessor->job;
    g_autofree char *name = read_name(preprocessor, operands);
    if (!name) {
        job_fail(job, place, "#include needs a file name between quotes, as in: #include \"gesso.fxh\"");
        return;
    }
    if (++preprocessor->includes > MOST_INCLUDES) {
        job_fail(job, place, "this effect has more includes than the limit of %d", MOST_INCLUDES);
        return;
    }
    const char *path = find_file(preprocessor, name);
    if (!path)
        job_fail(job, operands.at->place,
                 "cannot find '%s' beside this file, in an include folder or among the stock effects%s", name,
                 operands.at->text[0] == '<' || job->tested_hosts
                     ? "; if it came with another program, copy it from there"
                     : "");
    else if (!g_hash_table_contains(preprocessor->once, path) && check_cycle(preprocessor, path, place))
        open_file(preprocessor, path, place);
}
