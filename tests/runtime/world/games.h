/* Games for the tests of the public interface. Only the writing of their packs goes past it. */
#pragma once

#include "tests/support/support.h"

#include <gesso/gesso.h>

#define FLOOR "<box name='Floor' position='0 -0.5 0' size='40 1 40'/>"
#define POINT(x, y, z) ((const float[]){x, y, z})
#define SPARK                                                                                                          \
    "<particles version='1'><parameter name='Speed' value='0 0 0'/><emitter name='E' loop='false'>"                    \
    "<lifetime seconds='2'/><burst count='1'/><velocity value='$Speed'/><collide-world bounce='0.5'/>"                 \
    "<event on='collision' name='hit'/></emitter></particles>"

typedef struct {
    GessoWorld *world;
    GString *log;
    GString *events; /* A line for each so far: "enter Gate: Player". */
} Game;

/* Of texts alone: names and contents by turns, ending with NULL. Gives its path. */
const char *write_pack(const char *const *files);

Game *new_game(void);
void free_game(Game *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Game, free_game)

/* Each opens one more pack, which a running game follows. The second holds those entities as a.level.xml. */
void put_file(Game *game, const char *name, const char *text);
void put_level(Game *game, const char *format, ...) G_GNUC_PRINTF(2, 3);
void load_level(Game *game, GessoPlayerKind player);
Game *start_game(GessoPlayerKind player, const char *entities);

void run_game(Game *game, double seconds); /* At 60 frames a second. */
int count_text(const GString *text, const char *part);
GessoEntityId find(Game *game, const char *name);
void set(Game *game, const char *entity, const char *property, const char *text);
GessoLevelActor get_actor(Game *game, size_t index);
GessoEntityFacts describe(Game *game, const char *name);
GessoLevelStatus get_status(Game *game);
void assert_error(GessoWorld *world, GessoErrorCode code, const char *part);
#define assert_near(point, x, y, z, within) g_assert_cmpfloat(measure(point, POINT(x, y, z)), <=, within)
float measure(const float a[3], const float b[3]);

void add_built_tests(void);
void add_fade_tests(void);
void add_following_tests(void);
void add_host_tests(void);
void add_layout_tests(void);
void add_level_tests(void);
void add_linked_tests(void);
void add_outdoor_tests(void);
void add_streaming_tests(void);
