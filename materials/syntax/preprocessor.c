#include "materials/syntax/preprocessor.h"

#include "materials/syntax/selection.h"
#include "materials/syntax/tags.h"

#include <string.h>

Source *preprocessor_get_source(const Preprocessor *preprocessor)
{
    return &g_array_index(preprocessor->sources, Source, preprocessor->sources->len - 1);
}

bool preprocessor_is_live(const Preprocessor *preprocessor)
{
    const GArray *branches = preprocessor->branches;
    return branches->len == 0 || g_array_index(branches, Branch, branches->len - 1).live;
}

static void refuse_length(Job *job, GessoPlace place)
{
    job_fail(job, place, "this effect is longer than the limit of %d tokens", MOST_TOKENS);
}

void preprocessor_emit(Preprocessor *preprocessor, GessoToken token)
{
    enum { LONG_TOKEN = 64 }; /* Counts as several, or a macro could repeat it to any size. */
    GArray *tokens = preprocessor->job->syntax->tokens;
    preprocessor->size += 1 + (strlen(token.text) + (token.comment ? strlen(token.comment) : 0)) / LONG_TOKEN;
    if (preprocessor->size > MOST_TOKENS)
        refuse_length(preprocessor->job, token.place);
    if (tokens->len > 0 && !token.space_before)
        token.space_before = lexemes_would_join(g_array_index(tokens, GessoToken, tokens->len - 1).text, token.text);
    g_array_append_val(tokens, token);
}

static void add_comment(Job *job, Piece *piece, const char *comment)
{

    if (!piece->comment)
        piece->comment = job_intern(job, comment);
    else if (strlen(piece->comment) <= MOST_HINT_BYTES)
        piece->comment = job_print(job, "%s\n%s", piece->comment, comment);
}

/* A comment goes to the piece before it; one that opens the line waits in `leading` for the piece after it. */
static void read_comment(Preprocessor *preprocessor, const Lexeme *lexeme, Piece *leading)
{
    GArray *line = preprocessor->line;
    const char *comment = lexeme_spell(lexeme, preprocessor->spelling);
    if (!comment_has_tags(comment))
        return;
    leading->place = lexeme->place;
    add_comment(preprocessor->job, line->len > 0 ? &g_array_index(line, Piece, line->len - 1) : leading, comment);
}

static void add_piece(Preprocessor *preprocessor, const Lexeme *lexeme, const char *comment)
{
    const char *text = job_intern(preprocessor->job, lexeme_spell(lexeme, preprocessor->spelling));
    const bool is_of_library = lexeme->kind == LEXEME_NAME && preprocessor_get_source(preprocessor)->is_library;
    const Piece piece = {.text = text,
                         .comment = comment,
                         .place = lexeme->place,
                         .kind = lexeme->kind,
                         .space_before = lexeme->space_before,
                         .spent = is_of_library && !library_lets_replace(&preprocessor->macros, text)};
    g_array_append_val(preprocessor->line, piece);
    if (preprocessor->line->len > MOST_TOKENS)
        refuse_length(preprocessor->job, lexeme->place);
}

/* Of skipped text it keeps only the directives. */
static void read_line(Preprocessor *preprocessor, Lexer *lexer)
{
    Job *job = preprocessor->job;
    const bool live = preprocessor_is_live(preprocessor);
    Piece leading = {0};
    while (!job->failed) {
        const Lexeme lexeme = lexer_next(lexer);
        if (lexeme.kind == LEXEME_END || lexeme.kind == LEXEME_LINE_END)
            break;
        if (lexeme.kind == LEXEME_OPEN_COMMENT)
            job_fail(job, lexeme.place, "this comment is never closed; add '*/'");
        else if (!live && !lexer->in_directive)
            continue;
        else if (lexeme.kind == LEXEME_COMMENT)
            read_comment(preprocessor, &lexeme, &leading);
        else
            add_piece(preprocessor, &lexeme, g_steal_pointer(&leading.comment));
    }
    if (leading.comment && comment_is_only_tags(leading.comment))
        job_warn(job, leading.place,
                 "these tags have no effect here; put them on the line of the declaration, after it");
}

static void close_source(Preprocessor *preprocessor)
{
    const GArray *branches = preprocessor->branches;
    if (branches->len > preprocessor_get_source(preprocessor)->outer_branches) {
        const Branch *open = &g_array_index(branches, Branch, branches->len - 1);
        job_fail(preprocessor->job, open->place, "this #%s is never closed; add #endif", open->directive);
    }
    g_array_set_size(preprocessor->sources, preprocessor->sources->len - 1);
}

/* The next piece of live text, after carrying out the directives before it. */
static Piece pull_piece(void *data)
{
    Preprocessor *preprocessor = data;
    GArray *line = preprocessor->line;
    while (!preprocessor->job->failed && preprocessor->sources->len > 0) {
        if (preprocessor->next < line->len)
            return g_array_index(line, Piece, preprocessor->next++);
        preprocessor->next = 0;
        g_array_set_size(line, 0);
        Lexer *lexer = &preprocessor_get_source(preprocessor)->lexer;
        if (!*lexer->at) {
            close_source(preprocessor);
            continue;
        }
        read_line(preprocessor, lexer);
        if (!preprocessor->job->failed && line->len > 0 && piece_is(&g_array_index(line, Piece, 0), "#")) {
            directive_run(preprocessor, pieces_of(line));
            preprocessor->next = line->len;
        }
    }
    return (Piece){.kind = LEXEME_END, .text = ""};
}

static void refuse_stray(Job *job, const Piece *piece)
{
    const char *const quotes[] = {"'", "`", "\u2018", "\u2019", "\u201C", "\u201D", NULL};
    const char *const dashes[] = {"\u2013", "\u2014", "\u2212", NULL};
    const char *remedy = "";
    if (text_is_among(piece->text, quotes))
        remedy = "; text goes between plain double quotes";
    else if (text_is_among(piece->text, dashes))
        remedy = "; type a plain minus";
    else if (piece->text[0] == '#')
        remedy = "; a directive must begin its line";
    else if (piece->text[0] & 0x80)
        remedy = "; names take only A to Z, digits and '_'";
    if (g_ascii_iscntrl(piece->text[0]))
        job_fail(job, piece->place, "a control character (code %d) cannot be used in code", piece->text[0]);
    else
        job_fail(job, piece->place, "the character %.8s cannot be used here%s", piece->text, remedy);
}

static void emit_piece(Preprocessor *preprocessor, const Piece *piece)
{
    static const GessoTokenKind kinds[LEXEME_OPEN_COMMENT + 1] = {
        [LEXEME_NAME] = GESSO_TOKEN_NAME,     [LEXEME_NUMBER] = GESSO_TOKEN_NUMBER,
        [LEXEME_STRING] = GESSO_TOKEN_STRING, [LEXEME_SYMBOL] = GESSO_TOKEN_SYMBOL,
        [LEXEME_TAGS] = GESSO_TOKEN_STRING,
    };
    Job *job = preprocessor->job;
    if (piece->kind == LEXEME_OPEN_STRING)
        job_fail(job, piece->place, "this string is never closed; add '\"' before the end of the line");
    if (piece->kind == LEXEME_NAME && strlen(piece->text) > MOST_NAME_BYTES)
        job_fail(job, piece->place, "this name is longer than the limit of %d letters", MOST_NAME_BYTES);
    if (piece->kind == LEXEME_STRAY || piece->text[0] == '#')
        refuse_stray(job, piece);
    const char *text = piece->kind == LEXEME_TAGS ? job_print(job, "\"%s\"", piece->text) : piece->text;
    const bool is_selected = piece->is_selected || gesso_selection_holds(job->request->watch, piece->place);
    preprocessor_emit(preprocessor, (GessoToken){.kind = kinds[piece->kind],
                                                 .is_selected = is_selected,
                                                 .text = text,
                                                 .place = piece->place,
                                                 .comment = piece->comment,
                                                 .space_before = piece->space_before});
}

/* Assembly is not HLSL even letter by letter, so only its braces are kept. Returns the closing one. */
static Piece skip_assembly(Expansion *expansion)
{
    Piece piece;
    do
        piece = expansion_next(expansion);
    while (piece.kind != LEXEME_END && !piece_is(&piece, "}"));
    return piece;
}

static void emit_all(Preprocessor *preprocessor)
{
    Expansion expansion = expansion_start(&preprocessor->macros, pull_piece, preprocessor);
    const char *before = "";
    for (Piece piece = expansion_next(&expansion); piece.kind != LEXEME_END;) {
        emit_piece(preprocessor, &piece);
        const bool opens_assembly = piece_is(&piece, "{") && text_equal_nocase(before, "asm");
        before = piece.text;
        piece = opens_assembly ? skip_assembly(&expansion) : expansion_next(&expansion);
    }
    expansion_clear(&expansion);

    const GessoSyntax *syntax = preprocessor->job->syntax;
    GessoToken end = {.kind = GESSO_TOKEN_END, .text = "", .place = GESSO_IN_FILE(syntax->effect->path)};
    if (syntax->tokens->len > 0)
        end.place = g_array_index(syntax->tokens, GessoToken, syntax->tokens->len - 1).place;
    g_array_append_val(syntax->tokens, end);
}

bool preprocess(Job *job, GArray *switches)
{
    g_autoptr(GHashTable) table = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) sources = g_array_new(FALSE, FALSE, sizeof(Source));
    g_autoptr(GArray) branches = g_array_new(FALSE, FALSE, sizeof(Branch));
    g_autoptr(GArray) line = g_array_new(FALSE, FALSE, sizeof(Piece));
    g_autoptr(GString) spelling = g_string_new(NULL);
    g_autoptr(GHashTable) texts = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) once = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) switch_names = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) requested = g_hash_table_new(NULL, NULL);
    Preprocessor preprocessor = {.job = job,
                                 .macros = {.job = job, .table = table},
                                 .sources = sources,
                                 .branches = branches,
                                 .line = line,
                                 .spelling = spelling,
                                 .texts = texts,
                                 .once = once,
                                 .switches = switches,
                                 .switch_names = switch_names,
                                 .requested = requested};
    include_open_effect(&preprocessor);
    define_from_request(&preprocessor);
    emit_all(&preprocessor);
    if (!job->failed)
        library_avoid_types(job);
    return !job->failed;
}
