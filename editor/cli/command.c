/* Finds the command, reads its options, runs it under guard and prints what came of it. */
#include "editor/cli/command.h"

#include "editor/cli/guard.h"
#include "editor/cli/json.h"
#include "editor/cli/rehearsal-options.h"
#include "editor/cli/serve.h"
#include "resources/core/paths.h"
#include "resources/core/text.h"

#include <locale.h>
#include <stdio.h>
#include <string.h>

enum { EXIT_BAD_INPUT = 1, EXIT_WRONG_USAGE = 2 };

static const GessoCliCommand *const commands[] = {
    &gesso_command_check,    &gesso_command_info,     &gesso_command_schema,  &gesso_command_new,
    &gesso_command_material, &gesso_command_set,      &gesso_command_add,     &gesso_command_remove,
    &gesso_command_render,   &gesso_command_simulate, &gesso_command_convert, &gesso_command_disassemble,
    &gesso_command_nav_bake, &gesso_command_nav_path, &gesso_command_nav_why, &gesso_command_play,
    &gesso_command_build,    &gesso_command_diff,     &gesso_command_deps,    &gesso_command_mv,
    &gesso_command_fit,      &gesso_command_probe,    &gesso_command_terrain,
};

typedef struct {
    const GessoCliCommand *command;
    GessoRun run;
} Invocation;

/* Whether its name is two words, of which that is the first. */
static bool is_of_family(const GessoCliCommand *command, const char *word)
{
    return g_str_has_prefix(command->name, word) && command->name[strlen(word)] == ' ';
}

static const GessoCliCommand *find_command(char **words)
{
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        const char *name = commands[i]->name, *space = strchr(name, ' ');
        if (space ? is_of_family(commands[i], words[0]) && g_strcmp0(space + 1, words[1]) == 0
                  : g_str_equal(name, words[0]))
            return commands[i];
    }
    return NULL;
}

/* False if no command begins with that word. */
static bool print_family(const char *word)
{
    const GessoCliCommand *first = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (!is_of_family(commands[i], word))
            continue;
        if (!first)
            printf("Usage: gesso-cli %s COMMAND [OPTION]...\n\nCommands:\n", word);
        first = first ? first : commands[i];
        printf("  %-12s %s\n", commands[i]->name, commands[i]->summary);
    }
    if (first)
        printf("\nExample:\n  gesso-cli %s\n", first->example);
    return first != NULL;
}

static void print_overview(FILE *stream)
{
    fputs("Usage: gesso-cli COMMAND [OPTION]...\n\nGesso's abilities with no window.\n\nCommands:\n", stream);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(stream, "  %-12s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\n'gesso-cli COMMAND --help' tells more; 'gesso-cli --version' prints the version.\n"
          "The exit status is 0 on success, 1 on bad input and 2 on wrong usage.\n\n"
          "Example:\n  gesso-cli new effect stone.fx && gesso-cli render stone.fx -o stone.png\n",
          stream);
}

static void print_result(const GessoRun *run, const char *output, const GessoDiagnostics *problems)
{
    g_autofree char *said = gesso_diagnostics_format(problems);
    fputs(said, stderr);
    g_autofree char *json = run->wants_json ? gesso_json_format_result(output, problems) : NULL;
    if (json)
        puts(json);
    else
        fputs(output, stdout);
}

static int refuse_usage(const GessoRun *run, const char *fault, const GessoCliCommand *command)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    gesso_diagnostics_error(problems, (GessoPlace){0}, "%s; see 'gesso-cli %s%s--help'", fault,
                            command ? command->name : "", command ? " " : "");
    fputs("gesso-cli: ", stderr);
    print_result(run, "", problems);
    return EXIT_WRONG_USAGE;
}

static char *describe_unknown_command(const char *name)
{
    const char *names[G_N_ELEMENTS(commands) + 1] = {0};
    g_autoptr(GString) family = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        names[i] = commands[i]->name;
        if (is_of_family(commands[i], name))
            g_string_append_printf(family, "%s%s", family->len ? ", " : "", names[i] + strlen(name) + 1);
    }
    if (family->len)
        return g_strdup_printf("'%s' is followed by one of: %s", name, family->str);
    const char *similar = gesso_text_find_similar(name, names);
    if (similar)
        return g_strdup_printf("there is no command '%s' (did you mean '%s'?)", name, similar);
    return g_strdup_printf("there is no command '%s'", name);
}

static void add_option(GOptionContext *context, GOptionEntry entry)
{
    g_option_context_add_main_entries(context, (GOptionEntry[]){entry, {0}}, NULL);
}

/* Values are read as file names, which takes their bytes as they are, whatever the locale. */
static void add_shared_options(GOptionContext *context, guint shared, GessoRun *run)
{
    static gboolean accepted;
    if (shared & GESSO_NEEDS_OUTPUT)
        add_option(context,
                   (GOptionEntry){"output", 'o', 0, G_OPTION_ARG_FILENAME, &run->output, "The file to write", "FILE"});
    if (shared & GESSO_TAKES_ASSIGNMENTS)
        add_option(context, (GOptionEntry){"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &run->assignments,
                                           "Give a parameter or a property a value", "NAME=VALUE"});
    if (shared & GESSO_TAKES_DEFINES)
        add_option(context, (GOptionEntry){"define", 'D', 0, G_OPTION_ARG_FILENAME_ARRAY, &run->defines,
                                           "Define a macro", "NAME[=VALUE]"});
    if (shared & GESSO_TAKES_INCLUDES)
        add_option(context, (GOptionEntry){"include", 'I', 0, G_OPTION_ARG_FILENAME_ARRAY, &run->include_folders,
                                           "Look for includes here too", "DIR"});
    if (shared & GESSO_TAKES_REHEARSAL)
        g_option_context_add_main_entries(context, gesso_rehearsal_option_entries, NULL);
    add_option(context, (GOptionEntry){"json", 0, 0, G_OPTION_ARG_NONE, &accepted, "Print one JSON object", NULL});
    add_option(context,
               (GOptionEntry){G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &run->operands, NULL, NULL});
}

/* Compilers take -DNAME and -IDIR, and make -j4, in one word, which GOption would read as a run of flags. */
static char **split_joined_options(char **arguments)
{
    g_autoptr(GStrvBuilder) split = g_strv_builder_new();
    bool in_options = true;
    for (char **word = arguments; *word; word++) {
        in_options = in_options && !g_str_equal(*word, "--");
        const bool joined = in_options && strlen(*word) > 2 && (*word)[0] == '-' && strchr("DIj", (*word)[1]);
        if (joined)
            g_strv_builder_add(split, (char[]){'-', (*word)[1], '\0'});
        g_strv_builder_add(split, joined ? *word + 2 : *word);
    }
    return g_strv_builder_end(split);
}

char *gesso_find_assignment_fault(char **assignments)
{
    for (char **each = assignments; each && *each; each++)
        if (!strchr(*each, '=') || **each == '=')
            return g_strdup_printf("'%s' should be NAME=VALUE", *each);
    return NULL;
}

static char *find_usage_fault(const GessoCliCommand *command, const GessoRun *run)
{
    const guint count = g_strv_length(run->operands);
    if (count < command->fewest_operands)
        return g_strdup_printf("%s needs %s", command->name, command->usage);
    if (count > command->most_operands)
        return g_strdup_printf("'%s' is one argument too many", run->operands[command->most_operands]);
    if ((command->shared_options & GESSO_NEEDS_OUTPUT) && !run->output)
        return g_strdup_printf("%s needs -o FILE", command->name);
    char *fault = gesso_find_assignment_fault(run->assignments);
    if (!fault && (command->shared_options & GESSO_TAKES_REHEARSAL))
        fault = gesso_rehearsal_options_read();
    return fault || !command->find_usage_fault ? fault : command->find_usage_fault(run);
}

static void make_absolute(char **path)
{
    g_autofree char *given = *path;
    *path = given ? gesso_path_from_argument(given) : NULL;
}

/* Returns what is wrong, or NULL. */
static char *parse_arguments(const GessoCliCommand *command, char **arguments, GessoRun *run)
{
    g_autofree char *program = g_strconcat("gesso-cli ", command->name, NULL);
    g_autofree char *example = g_strconcat("Example:\n  gesso-cli ", command->example, "\n", NULL);
    g_set_prgname(program);
    g_autoptr(GOptionContext) context = g_option_context_new(command->usage);
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context, example);
    if (command->options)
        g_option_context_add_main_entries(context, command->options, NULL);
    if (command->more_options)
        g_option_context_add_main_entries(context, command->more_options, NULL);
    add_shared_options(context, command->shared_options, run);
    g_auto(GStrv) words = split_joined_options(arguments);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse_strv(context, &words, &error))
        return g_strdup(error->message);
    if (!run->operands)
        run->operands = g_new0(char *, 1);
    make_absolute(&run->output);
    for (char **folder = run->include_folders; folder && *folder; folder++)
        make_absolute(folder);
    return find_usage_fault(command, run);
}

static void run_command(gpointer data, GString *output, GessoDiagnostics *problems)
{
    Invocation *invocation = data;
    GessoRun *run = &invocation->run;
    g_autoptr(JsonBuilder) json = json_builder_new();
    run->json = json_builder_begin_object(json);
    run->text = output;
    run->problems = problems;
    invocation->command->run(run);
    if (run->wants_json) {
        g_autoptr(JsonNode) root = json_builder_get_root(json_builder_end_object(json));
        g_autofree char *text = json_to_string(root, TRUE);
        g_string_assign(output, text);
    }
}

static int invoke(Invocation *invocation, char **arguments)
{
    g_autofree char *fault = parse_arguments(invocation->command, arguments, &invocation->run);
    if (fault)
        return refuse_usage(&invocation->run, fault, invocation->command);
    g_autoptr(GString) output = g_string_new(NULL);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    gesso_guard_run(run_command, invocation, output, problems);
    print_result(&invocation->run, output->str, problems);
    return gesso_diagnostics_count_errors(problems) > 0 ? EXIT_BAD_INPUT : EXIT_SUCCESS;
}

static void clear_run(GessoRun *run)
{
    g_strfreev(run->operands);
    g_strfreev(run->defines);
    g_strfreev(run->include_folders);
    g_strfreev(run->assignments);
    g_free(run->output);
}

int gesso_cli_main(int argc, char **argv)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    setlocale(LC_CTYPE, "");
    if (argc < 2 || g_strv_contains((const char *const[]){"--help", "-h", "help", NULL}, argv[1])) {
        print_overview(argc < 2 ? stderr : stdout);
        return argc < 2 ? EXIT_WRONG_USAGE : EXIT_SUCCESS;
    }
    if (g_strv_contains((const char *const *)argv, "--version")) {
        puts("gesso-cli " GESSO_VERSION);
        return EXIT_SUCCESS;
    }
    if (g_str_equal(argv[1], "worker"))
        return gesso_serve(g_strcmp0(argv[2], "--draw") == 0);
    Invocation invocation = {.run.wants_json = g_strv_contains((const char *const *)argv, "--json")};
    invocation.command = find_command(argv + 1);
    if (g_strv_contains((const char *const[]){"--help", "-h", NULL}, argc > 2 ? argv[2] : "") && print_family(argv[1]))
        return EXIT_SUCCESS;
    char **arguments = argv + (invocation.command && strchr(invocation.command->name, ' ') ? 2 : 1);
    g_autofree char *unknown = invocation.command ? NULL : describe_unknown_command(argv[1]);
    const int status = unknown ? refuse_usage(&invocation.run, unknown, NULL) : invoke(&invocation, arguments);
    clear_run(&invocation.run);
    return status;
}
