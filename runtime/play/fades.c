/* Post effects come and go over time: as they are switched or faded, and as the player nears their regions. */
#include "runtime/play/play-private.h"

static double approach(double value, double goal, double whole_seconds, double seconds)
{
    const double stride = whole_seconds > 0 ? seconds / whole_seconds : 1;
    return fabs(goal - value) <= stride + 1e-9 ? goal : value + copysign(stride, goal - value);
}

static double get_own_seconds(const GessoEntity *post, bool comes)
{
    return gesso_entity_get_number(post, comes ? "fade-in" : "fade-out");
}

/* A region that is lower than the player's eyes, or hangs over the feet, counts too. */
static double weigh_player(const GessoPlay *play, const GessoEntity *post)
{
    const GessoEntity *region = play->capsule ? gesso_level_follow(play->level, post, "region") : NULL;
    if (!region)
        return !*gesso_entity_get_text(post, "region") || !play->capsule;
    const vec3s feet = gesso_play_get_person(play, 0)->feet;
    float weight = 0;
    for (int i = 0; i <= 2; i++) {
        const vec3s point = {{feet.x, feet.y + play->eye_height * (float)i / 2, feet.z}};
        weight = MAX(weight, gesso_post_weigh_at(post, region, point));
    }
    return weight;
}

static GessoFader *find_fader(const GessoPlay *play, const GessoEntity *post)
{
    for (guint i = 0; i < play->faders->len; i++)
        if (gesso_node_id_equal(g_array_index(play->faders, GessoFader, i).id, post->id))
            return &g_array_index(play->faders, GessoFader, i);
    return NULL;
}

static GessoFader *need_fader(GessoPlay *play, const GessoEntity *post)
{
    if (!find_fader(play, post)) {
        const GessoFader fader = {post->id, gesso_entity_get_flag(post, "enabled"),
                                  .nearness = weigh_player(play, post)};
        g_array_append_val(play->faders, fader);
    }
    return find_fader(play, post);
}

static void step_fader(GessoPlay *play, const GessoEntity *post, double seconds)
{
    GessoFader *fader = need_fader(play, post);
    bool is_on = gesso_entity_get_flag(post, "enabled");
    fader->is_ordered &= gesso_play_find_switch(play, post, &is_on);
    const double goal = fader->is_ordered ? fader->goal : is_on;
    const double pace = fader->is_ordered ? fader->whole_seconds : get_own_seconds(post, goal > fader->amount);
    fader->amount = approach(fader->amount, goal, pace, seconds);
    const double nearness = weigh_player(play, post);
    fader->nearness = approach(fader->nearness, nearness, get_own_seconds(post, nearness > fader->nearness), seconds);
}

void gesso_fades_step(GessoPlay *play, double seconds)
{
    const GessoEntity *const *posts = gesso_level_list(play->level, GESSO_ENTITY_POST);
    for (int i = 0; i < GESSO_MOST_POST_EFFECTS && posts[i]; i++)
        step_fader(play, posts[i], seconds);
}

void gesso_fades_forget_order(GessoPlay *play, const GessoEntity *entity)
{
    GessoFader *fader = find_fader(play, entity);
    if (fader)
        fader->is_ordered = false;
}

void gesso_play_fade(GessoPlay *play, const GessoEntity *post, double amount, double seconds)
{
    GessoFader *fader = need_fader(play, post);
    const double way = fabs(amount - fader->amount);
    gesso_play_set_switch(play, post, amount > 0);
    fader->is_ordered = true;
    fader->goal = amount;
    fader->whole_seconds = seconds < 0 ? get_own_seconds(post, amount > fader->amount) : seconds / MAX(way, 1e-9);
    step_fader(play, post, 0);
}

GArray *gesso_fades_capture(const GessoPlay *play)
{
    GArray *fades = g_array_new(false, false, sizeof(GessoFade));
    for (guint i = 0; i < play->faders->len; i++) {
        const GessoFader *fader = &g_array_index(play->faders, GessoFader, i);
        const GessoFade fade = {fader->id, (float)(fader->amount * fader->nearness), play->capsule != NULL};
        g_array_append_val(fades, fade);
    }
    return fades;
}
