#include "viewport/text-layer.h"

#include "runtime/render/lettering/lettering.h"

#include <string.h>

static const GessoTextLabel *get_label(const GessoScene *scene, guint index)
{
    return &g_array_index(scene->lettering->labels, GessoTextLabel, index);
}

static GessoScene *new_scene_of_texts(const GessoScene *scene)
{
    GessoScene *texts = gesso_scene_new();
    texts->backdrop = GESSO_BACKDROP_TRANSPARENT;
    for (guint i = 0; i < scene->lettering->labels->len; i++)
        if (get_label(scene, i)->place == GESSO_LABEL_SCREEN)
            gesso_scene_add_label(texts, get_label(scene, i));
    return texts;
}

static bool look_alike(const GessoTextLabel *a, const GessoTextLabel *b, int width, int height)
{
    const GessoLabelFrame first = gesso_label_frame_on_screen(a, width, height);
    const GessoLabelFrame second = gesso_label_frame_on_screen(b, width, height);
    // NOLINTBEGIN(bugprone-suspicious-memory-comparison): 0 against -0 costs one needless draw.
    return a->layout == b->layout && a->texture == b->texture && memcmp(&a->look, &b->look, sizeof a->look) == 0 &&
           memcmp(&first, &second, sizeof first) == 0;
    // NOLINTEND(bugprone-suspicious-memory-comparison)
}

static bool shows(const GessoTextLayer *layer, const GessoScene *texts, int width, int height)
{
    const guint count = texts->lettering->labels->len;
    bool same = layer->texts && layer->width == width && layer->height == height &&
                layer->texts->lettering->labels->len == count;
    for (guint i = 0; same && i < count; i++)
        same = look_alike(get_label(layer->texts, i), get_label(texts, i), width, height);
    return same;
}

static void forget(GessoTextLayer *layer)
{
    g_clear_pointer(&layer->texts, gesso_scene_unref);
    g_clear_pointer(&layer->pixels, g_bytes_unref);
}

void gesso_text_layer_release(GessoTextLayer *layer)
{
    forget(layer);
    g_clear_pointer(&layer->picture, gesso_picture_free);
}

GBytes *gesso_text_layer_draw(GessoTextLayer *layer, GessoRenderer *renderer, const GessoScene *scene, int width,
                              int height)
{
    if (!scene->lettering || scene->overdraw || scene->shows_stops || scene->inspection || scene->pass_view.target)
        return NULL;
    g_autoptr(GessoScene) texts = new_scene_of_texts(scene);
    if (!texts->lettering)
        return NULL;
    if (shows(layer, texts, width, height))
        return layer->pixels;

    forget(layer);
    if (!layer->picture)
        layer->picture = gesso_picture_new(renderer);
    gesso_picture_begin(layer->picture, texts, width, height);
    if (!gesso_picture_add_sample(layer->picture, NULL))
        return NULL;
    *layer = (GessoTextLayer){layer->picture, g_steal_pointer(&texts), gesso_picture_read_for_screen(layer->picture),
                              width, height};
    return layer->pixels;
}

void gesso_scene_remove_screen_texts(GessoScene *scene)
{
    for (guint i = scene->lettering->labels->len; i-- > 0;)
        if (get_label(scene, i)->place == GESSO_LABEL_SCREEN)
            g_array_remove_index(scene->lettering->labels, i);
}
