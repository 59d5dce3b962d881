#include "tests/runtime/world/games.h"

#include "resources/pack/writer.h"

#include <math.h>
#include <string.h>

static GBytes *fetch(const GessoPackItem *item, GessoDiagnostics *problems, void *data)
{
    return g_bytes_new(item->data, item->size);
}

const char *write_pack(const char *const *files)
{
    static int packs;
    g_autoptr(GArray) items = g_array_new(false, false, sizeof(GessoPackItem));
    for (; *files; files += 2) {
        const size_t size = strlen(files[1]);
        const GessoPackItem item = {
            {GESSO_ENTRY_TEXT, files[0], ""}, size, gesso_checksum_of(files[1], size), (void *)files[1]};
        g_array_append_val(items, item);
    }
    g_autofree char *name = g_strdup_printf("%d.pak", ++packs);
    const char *path = test_path(name);
    g_assert_true(gesso_pack_write(path, (GessoPackItem *)(void *)items->data, items->len, fetch, NULL, NULL));
    return path;
}

static void note_message(const GessoMessage *message, void *log)
{
    g_string_append_printf(log, "%s:%d: %s\n", message->file ? message->file : "", message->line, message->text);
}

Game *new_game(void)
{
    Game *game = g_new(Game, 1);
    game->log = g_string_new(NULL);
    game->events = g_string_new(NULL);
    const GessoWorldOptions options = {.size = sizeof options, .log = note_message, .data = game->log};
    game->world = gesso_world_new(&options);
    return game;
}

void free_game(Game *game)
{
    gesso_world_free(game->world);
    g_string_free(game->log, true);
    g_string_free(game->events, true);
    g_free(game);
}

void put_file(Game *game, const char *name, const char *text)
{
    g_assert_true(gesso_world_open_pack(game->world, write_pack((const char *const[]){name, text, NULL})));
}

void put_level(Game *game, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *entities = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *text = g_strconcat("<level version='1'>", entities, "</level>", NULL);
    put_file(game, "a.level.xml", text);
}

void load_level(Game *game, GessoPlayerKind player)
{
    const GessoLevelOptions options = {.size = sizeof options, .path = "a.level.xml", .player = player};
    g_assert_true(gesso_level_load(game->world, &options));
    g_assert_cmpstr(game->log->str, ==, "");
}

Game *start_game(GessoPlayerKind player, const char *entities)
{
    Game *game = new_game();
    put_level(game, "%s", entities);
    load_level(game, player);
    return game;
}

void run_game(Game *game, double seconds)
{
    static const char *const types[] = {"spawn", "enter", "leave", "arrive", "log", "reload", "particles"};
    for (long frame = 0; frame < MAX(lround(seconds * 60), 1); frame++) {
        gesso_world_advance(game->world, seconds > 0 ? 1.0 / 60 : 0);
        GessoLevelEvent event = {.size = sizeof event};
        for (size_t i = 0; gesso_level_get_event(game->world, i, &event); i++)
            g_string_append_printf(game->events, "%s %s: %s\n", types[event.type], event.entity_name, event.text);
    }
}

int count_text(const GString *text, const char *part)
{
    int count = 0;
    for (const char *at = text->str; (at = strstr(at, part)); at++)
        count++;
    return count;
}

GessoEntityId find(Game *game, const char *name)
{
    const GessoEntityId id = gesso_level_find_entity(game->world, name);
    g_assert_cmpuint(id.generation, >, 0);
    return id;
}

void set(Game *game, const char *entity, const char *property, const char *text)
{
    g_assert_true(gesso_level_set_property(game->world, find(game, entity), property, text));
}

GessoLevelActor get_actor(Game *game, size_t index)
{
    GessoLevelActor actor = {.size = sizeof actor};
    g_assert_true(gesso_level_get_actor(game->world, index, &actor));
    return actor;
}

GessoEntityFacts describe(Game *game, const char *name)
{
    GessoEntityFacts facts = {.size = sizeof facts};
    g_assert_true(gesso_level_describe_entity(game->world, find(game, name), &facts));
    return facts;
}

GessoLevelStatus get_status(Game *game)
{
    GessoLevelStatus status = {.size = sizeof status};
    g_assert_true(gesso_level_get_status(game->world, &status));
    return status;
}

void assert_error(GessoWorld *world, GessoErrorCode code, const char *part)
{
    const char *message = NULL;
    const GessoErrorCode found = gesso_world_get_error(world, &message);
    if (found != code || !strstr(message, part))
        g_error("expected error %d with '%s', and got %d: %s", code, part, found, message);
}

float measure(const float a[3], const float b[3])
{
    return hypotf(hypotf(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_level_tests();
    add_fade_tests();
    add_following_tests();
    add_host_tests();
    add_layout_tests();
    add_linked_tests();
    add_built_tests();
    add_outdoor_tests();
    add_streaming_tests();
    return test_run();
}
