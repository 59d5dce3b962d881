/* Plays a particle system as a game would, and prints what a renderer would draw.
 *
 *   cc particles.c -lgesso -o play-particles && ./play-particles rocket.particles.xml
 */
#include <gesso/particles.h>

#include <stdio.h>

enum { FRAME_RATE = 60, FRAMES = 6 * FRAME_RATE };

static void print_message(const GessoMessage *message, void *data)
{
    fprintf(stderr, "%s:%d: %s: %s\n", message->file ? message->file : "", message->line,
            message->is_error ? "error" : "warning", message->text);
}

/* This game's whole world is a floor. */
static void trace_floor(const float *const from[3], const float *const to[3], size_t count, GessoParticleHit *hits,
                        void *data)
{
    for (size_t i = 0; i < count; i++)
        if (from[1][i] >= 0 && to[1][i] < 0)
            hits[i] = (GessoParticleHit){from[1][i] / (from[1][i] - to[1][i]), {0, 1, 0}};
}

/* A real game would play a sound, or deal damage. */
static void hear_events(GessoWorld *world, GessoParticlesId effect)
{
    GessoParticlesEvent event = {.size = sizeof event};
    for (size_t i = 0; gesso_particles_get_event(world, effect, i, &event); i++)
        printf("%.2f s: %s, from %s at %.2f %.2f %.2f\n", event.time, event.name, event.emitter, event.position[0],
               event.position[1], event.position[2]);
}

/* A real game would upload the buffer once, and make one draw call for each batch. */
static void draw(GessoWorld *world, GessoParticlesId effect)
{
    size_t bytes = 0;
    const char *vertices = gesso_particles_write_vertices(world, effect, &bytes);
    printf("%zu bytes of vertices\n", bytes);
    GessoParticlesBatch batch = {.size = sizeof batch};
    for (size_t i = 0; gesso_particles_get_batch(world, effect, i, &batch); i++) {
        const GessoParticleRecord *first = (const GessoParticleRecord *)(vertices + batch.offset);
        printf("  %s: %u records, the first %.2f m across\n", batch.emitter, batch.count, first->size);
    }
    GessoParticleLight light;
    for (size_t i = 0; gesso_particles_get_light(world, effect, i, &light); i++)
        printf("  a light that reaches %.1f m\n", light.radius);
}

static void play(GessoWorld *world, GessoParticlesId effect)
{
    gesso_world_set_viewer(world, (const float[]){0, 1.7f, 10});
    gesso_particles_set_parameter(world, effect, "Wind", (const float[]){0.5f, 0, 0}, 3);
    gesso_particles_teleport(world, effect, (GessoPose){.position = {0, 0, -1}});
    for (int frame = 1; frame <= FRAMES && gesso_particles_is_running(world, effect); frame++) {
        gesso_particles_move(world, effect, (GessoPose){.position = {0, 0, (float)frame / FRAMES - 1}});
        if (frame == FRAMES / 2)
            gesso_particles_stop(world, effect);
        gesso_world_advance(world, 1.0 / FRAME_RATE);
        hear_events(world, effect);
        if (frame % FRAME_RATE == 0)
            draw(world, effect);
    }
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fprintf(stderr, "usage: play-particles FILE.particles.xml\n");
        return 2;
    }
    const GessoWorldOptions world_options = {.size = sizeof world_options, .log = print_message, .trace = trace_floor};
    GessoWorld *world = gesso_world_new(&world_options);
    const GessoParticlesOptions options = {.size = sizeof options, .path = argv[1]};
    const GessoParticlesId effect = gesso_particles_create(world, &options);
    play(world, effect);
    gesso_particles_destroy(world, effect);
    gesso_world_free(world);
    return effect.generation > 0 ? 0 : 1;
}
