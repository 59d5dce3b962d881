#include "runtime/render/land/porter.h"

#define MOST_WAITING 128 /* Pages that are made and not yet taken. */

typedef struct {
    void (*work)(void *data);
    GDestroyNotify done;
    void *data;
} Errand;

struct GessoPorter {
    GThread *thread;
    GMutex lock; /* For all that follows. */
    GCond changed;
    bool is_ending;
    GessoLands *lands;
    GArray *wishes; /* The most urgent last. */
    GQueue errands, pages;
};

GessoPorter *gesso_porter_new(void)
{
    GessoPorter *porter = g_new0(GessoPorter, 1);
    g_mutex_init(&porter->lock);
    g_cond_init(&porter->changed);
    porter->wishes = g_array_new(FALSE, FALSE, sizeof(GessoPageWish));
    return porter;
}

static void free_errand(gpointer data)
{
    Errand *errand = data;
    errand->done(errand->data);
    g_free(errand);
}

void gesso_porter_free(GessoPorter *porter)
{
    g_mutex_lock(&porter->lock);
    porter->is_ending = true;
    g_cond_signal(&porter->changed);
    g_mutex_unlock(&porter->lock);
    g_clear_pointer(&porter->thread, g_thread_join);
    g_queue_clear_full(&porter->errands, free_errand);
    g_queue_clear_full(&porter->pages, (GDestroyNotify)gesso_land_page_free);
    g_array_unref(porter->wishes);
    gesso_lands_free(porter->lands);
    g_cond_clear(&porter->changed);
    g_mutex_clear(&porter->lock);
    g_free(porter);
}

/* This and the next are entered and left with the lock held. */
static void run_errand(GessoPorter *porter)
{
    Errand *errand = g_queue_pop_head(&porter->errands);
    g_mutex_unlock(&porter->lock);
    errand->work(errand->data);
    free_errand(errand);
    g_mutex_lock(&porter->lock);
}

static void make_page(GessoPorter *porter)
{
    const GessoPageWish wish = g_array_index(porter->wishes, GessoPageWish, porter->wishes->len - 1);
    g_array_set_size(porter->wishes, porter->wishes->len - 1);
    GessoLand land = porter->lands->each[wish.land];
    gesso_terrain_ref(land.terrain);
    g_mutex_unlock(&porter->lock);
    GessoLandPage *page = gesso_land_page_new(&land, wish.place);
    gesso_terrain_unref(land.terrain);
    g_mutex_lock(&porter->lock);
    g_queue_push_tail(&porter->pages, page);
}

static gpointer serve(gpointer data)
{
    GessoPorter *porter = data;
    g_mutex_lock(&porter->lock);
    while (!porter->is_ending) {
        if (porter->errands.length > 0)
            run_errand(porter);
        else if (porter->wishes->len > 0 && porter->pages.length < MOST_WAITING)
            make_page(porter);
        else
            g_cond_wait(&porter->changed, &porter->lock);
    }
    g_mutex_unlock(&porter->lock);
    return NULL;
}

static void wake(GessoPorter *porter)
{
    if (!porter->thread)
        porter->thread = g_thread_new("terrain", serve, porter);
    g_cond_signal(&porter->changed);
}

static int compare_wishes(const void *first, const void *second)
{
    const GessoPageWish *a = first;
    const GessoPageWish *b = second;
    return (a->urgency > b->urgency) - (a->urgency < b->urgency);
}

void gesso_porter_wish(GessoPorter *porter, const GessoLands *lands, const GArray *wishes)
{
    g_mutex_lock(&porter->lock);
    GessoLands *earlier = porter->lands;
    porter->lands = wishes->len > 0 ? gesso_lands_copy(lands) : NULL;
    g_array_set_size(porter->wishes, 0);
    g_array_append_vals(porter->wishes, wishes->data, wishes->len);
    g_array_sort(porter->wishes, compare_wishes);
    if (wishes->len > 0)
        wake(porter);
    g_mutex_unlock(&porter->lock);
    gesso_lands_free(earlier);
}

GessoLandPage *gesso_porter_take_page(GessoPorter *porter)
{
    g_mutex_lock(&porter->lock);
    GessoLandPage *page = g_queue_pop_head(&porter->pages);
    g_mutex_unlock(&porter->lock);
    return page;
}

void gesso_porter_run(GessoPorter *porter, void (*work)(void *data), GDestroyNotify done, void *data)
{
    const Errand errand = {work, done, data};
    g_mutex_lock(&porter->lock);
    g_queue_push_tail(&porter->errands, g_memdup2(&errand, sizeof errand));
    wake(porter);
    g_mutex_unlock(&porter->lock);
}
