#include "materials/syntax/parser.h"

GessoToken *parser_peek(const Parser *parser, size_t ahead)
{
    const size_t last = parser->count - 1;
    return &parser->tokens[parser->job->failed ? last : MIN(parser->at + ahead, last)];
}

GessoToken *parser_take(Parser *parser)
{
    GessoToken *token = parser_peek(parser, 0);
    parser->at += token->kind != GESSO_TOKEN_END;
    return token;
}

bool token_is(const GessoToken *token, const char *text)
{
    return token->text[0] == text[0] && g_str_equal(token->text, text);
}

bool parser_at(const Parser *parser, const char *text)
{
    return token_is(parser_peek(parser, 0), text);
}

bool parser_at_end(const Parser *parser)
{
    return parser_peek(parser, 0)->kind == GESSO_TOKEN_END;
}

bool parser_before(const Parser *parser, const char *closing)
{
    return !parser_at_end(parser) && !parser_at(parser, closing);
}

bool parser_accept(Parser *parser, const char *text)
{
    return parser_at(parser, text) && parser_take(parser);
}

bool parser_accept_nocase(Parser *parser, const char *text)
{
    return text_equal_nocase(parser_peek(parser, 0)->text, text) && parser_take(parser);
}

bool token_follows_on_line(const GessoToken *token)
{
    const GessoPlace before = token[-1].place;
    return token->kind != GESSO_TOKEN_END && token->place.line == before.line && token->place.file == before.file;
}

GessoPlace token_get_end(const GessoToken *token)
{
    GessoPlace place = token->place;
    place.column += (int)g_utf8_strlen(token->text, -1);
    return place;
}

/* What is missing at the end of a line is blamed on that line, and not on whatever comes next. */
bool parser_fail_expected(Parser *parser, const char *what)
{
    const GessoToken *found = parser_peek(parser, 0);
    const char *const statement_ends[] = {";", "{", "}", NULL};
    if (found == parser->tokens || token_follows_on_line(found) ||
        (found->kind != GESSO_TOKEN_END && text_is_among(found[-1].text, statement_ends)))
        return job_fail(parser->job, found->place, "expected %s, not '%.40s'", what, found->text);
    return job_fail(parser->job, token_get_end(found - 1), "expected %s after '%.40s'", what, found[-1].text);
}

bool parser_expect(Parser *parser, const char *symbol)
{
    if (parser_accept(parser, symbol))
        return true;
    const GessoToken *found = parser_peek(parser, 0);
    if (g_str_equal(symbol, ";") && found > parser->tokens && (!token_follows_on_line(found) || token_is(found, "}")))
        return job_fail(parser->job, token_get_end(found - 1), "missing ';' after '%.40s'", found[-1].text);
    return parser_fail_expected(parser, job_print(parser->job, "'%s'", symbol));
}

GessoToken *parser_expect_name(Parser *parser, const char *what)
{
    if (parser_peek(parser, 0)->kind == GESSO_TOKEN_NAME)
        return parser_take(parser);
    parser_fail_expected(parser, what);
    return NULL;
}

void parser_skip(Parser *parser)
{
    if (!parser_at_end(parser))
        parser->at = MAX(parser->at, parser->partners[parser->at]) + 1;
}

void parser_drop(Parser *parser, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        parser->tokens[i].dropped = true;
}

bool parser_descend(Parser *parser)
{
    if (++parser->depth > 2 * MOST_NESTING)
        job_fail(parser->job, parser_peek(parser, 0)->place, "this is nested deeper than the limit of %d",
                 MOST_NESTING);
    return !parser->job->failed;
}
