/* Pairs brackets. Where they do not pair, the one at fault is seldom where that shows, so the layout is consulted. */
#include "materials/syntax/parser.h"

#include <string.h>

static const char openers[] = "([{";
static const char closers[] = ")]}";

typedef struct {
    const GessoToken *token;
    int indent; /* Of its line. */
} Open;

typedef struct {
    Job *job;
    Open stack[MOST_NESTING];
    int depth;
    const GessoToken *left_open; /* The first brace of this declaration whose closer stands too far left. */
} Pairing;

static char get_closer(const GessoToken *opener)
{
    return closers[strchr(openers, opener->text[0]) - openers];
}

static bool blame_opener(Job *job, const GessoToken *opener)
{
    return job_fail(job, opener->place, "this '%s' is never closed; add '%c'", opener->text, get_closer(opener));
}

static bool blame_closer(Job *job, const GessoToken *closer)
{
    const char opener = openers[strchr(closers, closer->text[0]) - closers];
    return job_fail(job, closer->place, "this '%s' closes nothing; remove it or add the missing '%c'", closer->text,
                    opener);
}

static void note_indent(Pairing *pairing, const Open *open, const GessoToken *closer)
{
    if (!token_is(closer, "}") || token_follows_on_line(closer))
        return;
    if (!pairing->left_open && closer->place.column < open->indent)
        pairing->left_open = open->token;
}

static bool fail_at_closer(const Pairing *pairing, const GessoToken *closer)
{
    const GessoToken *opener = pairing->depth > 0 ? pairing->stack[pairing->depth - 1].token : NULL;
    if (!opener)
        return blame_closer(pairing->job, closer);
    if (token_is(opener, "{")) {
        const bool within_brackets =
            pairing->depth > 1 && get_closer(pairing->stack[pairing->depth - 2].token) == closer->text[0];
        return within_brackets ? blame_opener(pairing->job, opener) : blame_closer(pairing->job, closer);
    }
    return blame_opener(pairing->job, opener);
}

static bool fail_at_end(const Pairing *pairing)
{
    const GessoToken *opener = pairing->stack[pairing->depth - 1].token;
    const bool suspect = pairing->left_open && pairing->left_open > opener && token_is(opener, "{");
    return blame_opener(pairing->job, suspect ? pairing->left_open : opener);
}

static bool pair_all(Pairing *pairing, const GessoToken *tokens, guint *partners)
{
    int indent = 0;
    for (const GessoToken *token = tokens; token->kind != GESSO_TOKEN_END; token++) {
        if (token == tokens || !token_follows_on_line(token))
            indent = token->place.column;
        if (token->kind != GESSO_TOKEN_SYMBOL)
            continue;
        if (strchr(openers, token->text[0])) {
            if (pairing->depth == MOST_NESTING)
                return job_fail(pairing->job, token->place, "brackets are nested deeper than the limit of %d",
                                MOST_NESTING);
            if (pairing->depth == 0)
                pairing->left_open = NULL;
            pairing->stack[pairing->depth++] = (Open){token, indent};
        } else if (strchr(closers, token->text[0])) {
            if (pairing->depth == 0 || get_closer(pairing->stack[pairing->depth - 1].token) != token->text[0])
                return fail_at_closer(pairing, token);
            const Open *open = &pairing->stack[--pairing->depth];
            note_indent(pairing, open, token);
            partners[token - tokens] = (guint)(open->token - tokens);
            partners[open->token - tokens] = (guint)(token - tokens);
        }
    }
    return pairing->depth == 0 || fail_at_end(pairing);
}

const guint *brackets_pair(Job *job)
{
    const GArray *tokens = job->syntax->tokens;
    guint *partners = job_keep(job, NULL, tokens->len * sizeof(guint));
    Pairing pairing = {.job = job};
    return pair_all(&pairing, (const GessoToken *)tokens->data, partners) ? partners : NULL;
}
