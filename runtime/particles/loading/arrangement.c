#include "runtime/particles/loading/loader.h"

#include "resources/core/paths.h"

static bool is_in_stage(const GessoModule *module, GessoStage stage)
{
    const GessoModuleType *type = module->type;
    const bool listens = gesso_module_find_reference(module, "event") >= 0;
    const bool is_in[GESSO_STAGE_COUNT] = {
        [GESSO_STAGE_PACE] = type->pace != NULL,           [GESSO_STAGE_EMIT] = type->emit && !listens,
        [GESSO_STAGE_LISTEN] = type->emit && listens,      [GESSO_STAGE_START] = type->start != NULL,
        [GESSO_STAGE_PUSH] = type->push != NULL,           [GESSO_STAGE_STEER] = type->steer != NULL,
        [GESSO_STAGE_CONSTRAIN] = type->constrain != NULL, [GESSO_STAGE_NOTICE] = type->notice != NULL,
        [GESSO_STAGE_DISPLACE] = type->displace != NULL,   [GESSO_STAGE_LOOK] = type->look != NULL,
    };
    return is_in[stage];
}

static void list_stages(GessoEmitter *emitter)
{
    for (int stage = 0; stage < GESSO_STAGE_COUNT; stage++) {
        GessoModuleList *list = &emitter->stages[stage];
        for (int i = 0; i < emitter->modules.count; i++)
            if (is_in_stage(emitter->modules.items[i], stage)) {
                list->items = g_renew(GessoModule *, list->items, (size_t)list->count + 1);
                list->items[list->count++] = emitter->modules.items[i];
            }
    }
}

static double find_last_birth(const GessoModule *module)
{
    for (size_t i = 0; i < module->type->info.schema.property_count; i++)
        if (module->settings[i].form == GESSO_FORM_PARAMETER)
            return INFINITY;
    return module->forecast.bursts > 0 ? module->forecast.last : INFINITY;
}

static int claim_channels(GessoChannels *channels, int count)
{
    channels->count += count;
    return channels->count - count;
}

static void claim_module_channels(GessoChannels *channels, GessoModule *module)
{
    const GessoModuleType *type = module->type;
    if (type->kills && channels->death == GESSO_CHANNEL_EXPIRY)
        channels->death = claim_channels(channels, 1);
    if (type->needs_source && !channels->source)
        channels->source = claim_channels(channels, 1);
    if (type->pace && !channels->size_factor)
        channels->size_factor = claim_channels(channels, 1);
    module->first_state = claim_channels(channels, type->state_count);

    /* A constant or a range is the same whenever it is read, so it takes no room. */
    for (size_t i = 0; i < type->info.schema.property_count; i++) {
        GessoSetting *setting = &module->settings[i];
        if ((type->at_birth >> i & 1) && !(setting->form & (GESSO_FORM_CONSTANT | GESSO_FORM_RANGE)))
            setting->kept_channel = claim_channels(channels, setting->count);
    }
}

/* Whether a formula gives where a particle was during the last step. Strong drag leaves too little to go by. */
static bool can_rewind(const GessoParticleSystem *system, const GessoEmitter *emitter)
{
    double drag = 0;
    for (int i = 0; i < emitter->modules.count; i++) {
        const GessoModule *module = emitter->modules.items[i];
        const GessoModuleType *type = module->type;
        const bool reads_before =
            type->steer || type->constrain || type->needs_source || (module->forecast.occasion & 1U << GESSO_ON_DEATH);
        if (reads_before || (type->push && !type->is_steady))
            return false;
        for (size_t j = 0; type->push && j < type->info.schema.property_count; j++)
            if (module->settings[j].form != GESSO_FORM_CONSTANT)
                return false;
        drag += module->forecast.drag;
    }
    return drag / system->step_rate <= 0.5;
}

static void lay_out_channels(GessoLoader *loader, GessoEmitter *emitter)
{
    emitter->channels = (GessoChannels){GESSO_FIXED_CHANNELS, .death = GESSO_CHANNEL_EXPIRY};
    if (!can_rewind(loader->system, emitter))
        emitter->channels.before = claim_channels(&emitter->channels, 3);
    for (int i = 0; i < emitter->modules.count; i++) {
        GessoChannels channels = emitter->channels;
        claim_module_channels(&channels, emitter->modules.items[i]);
        if (channels.count <= GESSO_MAX_CHANNELS) {
            emitter->channels = channels;
            continue;
        }
        GessoModuleLoad load = gesso_loader_focus(loader, emitter, emitter->modules.items[i]);
        gesso_load_complain(&load, GESSO_SEVERITY_ERROR,
                            "each particle would keep more than %d numbers; use fewer modules", GESSO_MAX_CHANNELS);
        gesso_emitter_drop_module(emitter, i--);
    }
}

static void normalise_axis(float axis[3])
{
    const float length = sqrtf(axis[0] * axis[0] + axis[1] * axis[1] + axis[2] * axis[2]);
    for (int i = 0; i < 3; i++)
        axis[i] = length > 1e-12F ? axis[i] / length : (float)(i == 1);
}

static void plan_batch(GessoParticleSystem *system, GessoEmitter *emitter, const GessoModule *drawer)
{
    GessoParticleBatch batch = {
        .emitter = (uint32_t)(emitter - system->emitters),
        .stride = sizeof(GessoParticleRecord),
        .aspect = 1,
        .strip_length = 1,
        .columns = 1,
        .rows = 1,
        .frames = 1,
        .blend = (GessoParticleBlend)emitter->settings[GESSO_EMITTER_BLEND].choice,
        .softness = (float)emitter->settings[GESSO_EMITTER_SOFTNESS].extent.max,
    };
    for (int i = 0; i < emitter->modules.count; i++) {
        const GessoModule *module = emitter->modules.items[i];
        if (module->type->describe && (!module->type->draws || module == drawer))
            module->type->describe(module, &batch);
    }
    normalise_axis(batch.axis);
    emitter->plans = g_renew(GessoBatchPlan, emitter->plans, (size_t)emitter->plan_count + 1);
    emitter->plans[emitter->plan_count++] = (GessoBatchPlan){drawer, batch};
    system->batch_count++;
}

void gesso_load_arrangement(GessoLoader *loader, GessoEmitter *emitter)
{
    GessoParticleSystem *system = loader->system;
    lay_out_channels(loader, emitter);
    list_stages(emitter);
    for (int i = 0; i < emitter->modules.count; i++) {
        GessoModule *module = emitter->modules.items[i];
        module->index = system->module_count++;
        emitter->occasions |= module->forecast.occasion;
        if (is_in_stage(module, GESSO_STAGE_EMIT))
            emitter->last_birth = MAX(emitter->last_birth, find_last_birth(module));
        if (module->type->draws)
            plan_batch(system, emitter, module);
    }
    if (emitter->plan_count == 0)
        plan_batch(system, emitter, NULL);

    if (!emitter->info.material) {
        const bool draws_meshes = emitter->plans[0].batch.drawn_as == GESSO_DRAWN_MESHES;
        g_autofree char *stock = gesso_path_in_stock(draws_meshes ? "effects/particle-mesh.fx" : "effects/sprite.fx");
        emitter->info.material = g_string_chunk_insert_const(system->strings, stock);
    }
}
