/* These walk the catalogue, so a new module is covered at once. */
#include "tests/runtime/particles/modules/trial.h"

static GessoPose wander(double time, void *data)
{
    return (GessoPose){{(float)sin(3 * time), 0.5f, (float)time}, {0, (float)sin(time), 0, (float)cos(time)}};
}

static void trace_floor(const float *const from[3], const float *const to[3], size_t count, GessoParticleHit *hits,
                        void *data)
{
    for (size_t i = 0; i < count; i++)
        if (from[1][i] >= 0 && to[1][i] < 0)
            hits[i] = (GessoParticleHit){from[1][i] / (from[1][i] - to[1][i]), {0, 1, 0}};
}

/* Often at a limit, or zero, where divisions go wrong. */
static double pick_number(GRand *random, const GessoProperty *property)
{
    const GessoRange limits =
        gesso_range_is_set(property->limits) ? property->limits : (GessoRange){-INFINITY, INFINITY};
    const GessoRange usual = gesso_range_is_set(property->slider) ? property->slider : (GessoRange){0, 1};
    const int kind = g_rand_int_range(random, 0, 10);
    const double number = kind == 0   ? -1e9
                          : kind == 1 ? 1e9
                          : kind == 2 ? 0
                                      : g_rand_double_range(random, usual.min, usual.max);
    return CLAMP(property->type == GESSO_VALUE_FLOAT ? number : round(number), limits.min, limits.max);
}

static void append_numbers(GString *text, GRand *random, const GessoProperty *property)
{
    for (int i = 0; i < gesso_property_get_count(property); i++)
        g_string_append_printf(text, " %.10g", pick_number(random, property));
}

static void append_value(GString *text, GRand *random, const GessoProperty *property)
{
    const int form = property->forms == GESSO_ALL_FORMS ? g_rand_int_range(random, 0, 4) : 0;
    if (property->refers_to) {
        g_string_append(text, "Other");
    } else if (property->options) {
        g_string_append(text,
                        property->options[g_rand_int_range(random, 0, (int)g_strv_length((char **)property->options))]);
    } else if (property->type == GESSO_VALUE_BOOL) {
        g_string_append(text, g_rand_boolean(random) ? "true" : "false");
    } else if (gesso_property_is_numeric(property)) {
        g_string_append(text, form == 3 ? "0:" : "");
        append_numbers(text, random, property);
        g_string_append(text, form == 3 ? "; 1:" : form == 2 ? " .." : "");
        if (form >= 2)
            append_numbers(text, random, property);
    }
}

static char *make_system(const GessoSchema *schema, GRand *random)
{
    g_autoptr(GString) modules =
        g_string_new("<spawn rate='130'/><lifetime seconds='0.2 .. 0.6'/><velocity-radial/>" GRAVITY);
    g_string_append_printf(modules, "<%s", schema->name);
    for (size_t i = 0; i < schema->property_count; i++) {
        g_string_append_printf(modules, " %s='", schema->properties[i].name);
        append_value(modules, random, &schema->properties[i]);
        g_string_append_c(modules, '\'');
    }
    g_string_append(modules, "/>");
    g_autofree char *first =
        trial_emitter("E", g_rand_boolean(random) ? "duration='1' space='local'" : "duration='1'", modules->str);
    g_autofree char *second =
        trial_emitter("Other", "", "<spawn rate='30'/><lifetime seconds='0.1 .. 0.4'/><velocity/>");
    return g_strconcat(first, second, NULL);
}

static void assert_finite(Shot shot)
{
    for (size_t i = 0; i < shot.count; i++) {
        g_assert_true(glms_vec3_isvalid(shot_get_position(shot, i)));
        g_assert_true(isfinite(shot_get(shot, i)->size));
        if (shot.batch.stride == sizeof(GessoLongParticleRecord))
            g_assert_true(glms_vec3_isvalid(shot_get_direction(shot, i)));
    }
}

static void test_any_settings_give_the_same_finite_frame_in_both_builds(gconstpointer data)
{
    const GessoSchema *schema = data;
    g_autoptr(GRand) random = g_rand_new_with_seed(g_str_hash(schema->name));
    for (int round = 0; round < 25; round++) {
        g_autofree char *body = make_system(schema, random);
        GessoSimulationOptions options = {.pose = wander, .trace = trace_floor};
        g_autoptr(GessoSimulation) fast = trial_start_system(body, &options);
        options.portable = true;
        g_autoptr(GessoSimulation) portable = trial_start_system(body, &options);
        const Shot one = trial_shoot(fast, 0.707);
        const Shot other = trial_shoot(portable, 0.707);
        if (g_test_verbose())
            g_test_message("%s", body);
        assert_finite(one);
        g_assert_cmpmem(one.frame->records, one.frame->size, other.frame->records, other.frame->size);
    }
}

static void test_every_property_is_explained(void)
{
    for (const GessoModuleInfo *const *module = gesso_modules_get_all(); *module; module++) {
        const GessoSchema *schema = &(*module)->schema;
        const GessoGuide *guide = &(*module)->guide;
        const char *const guided[] = {guide->centre, guide->end,    guide->axis, guide->size,
                                      guide->radius, guide->height, guide->angle};
        for (size_t i = 0; i < G_N_ELEMENTS(guided); i++)
            g_assert_true(!guided[i] || gesso_schema_find(schema, guided[i]));
        for (size_t i = 0; i < schema->property_count; i++) {
            const GessoProperty *property = &schema->properties[i];
            g_assert_true(property->label && property->tip);
            g_auto(GStrv) condition = property->only_if ? g_strsplit(property->only_if, "=", 2) : NULL;
            g_assert_true(!condition || gesso_schema_find(schema, condition[0]));
        }
    }
}

void add_every_module_tests(void)
{
    g_test_add_func("/every-module/explains-its-properties", test_every_property_is_explained);
    for (const GessoModuleInfo *const *module = gesso_modules_get_all(); *module; module++) {
        if ((*module)->family == GESSO_FAMILY_SPAWN || (*module)->family == GESSO_FAMILY_EVENT)
            continue; /* At their limits these are refused. */
        g_autofree char *path = g_strconcat("/every-module/same-finite-frame/", (*module)->schema.name, NULL);
        g_test_add_data_func(path, &(*module)->schema, test_any_settings_give_the_same_finite_frame_in_both_builds);
    }
}
