/* GLSL pairs each texture with its sampler ahead of time, so it cannot pick either from an array while running. */
#include "materials/compiler/spirv.h"

#include <string.h>

typedef struct {
    GessoModule module;
    GHashTable *ids;     /* An element's name to its new variable. */
    uint32_t *elements;  /* An access chain's id to that variable. */
    GArray *names;       /* Words of the new OpName instructions. */
    GArray *definitions; /* Words of the new OpVariable instructions. */
} Splitter;

static bool is_resource(const GessoModule *module, uint32_t id)
{
    const uint32_t *definition = module->definitions[id];
    return GESSO_OP(definition) == SpvOpVariable && definition[3] == SpvStorageClassUniformConstant;
}

/* The variable takes the id of the first access chain that leads to it. */
static void add_variable(Splitter *splitter, const uint32_t *chain, const char *name)
{
    const uint32_t variable[] = {4 << SpvWordCountShift | SpvOpVariable, chain[1], chain[2],
                                 SpvStorageClassUniformConstant};
    g_array_append_vals(splitter->definitions, variable, G_N_ELEMENTS(variable));

    const uint32_t count = 2 + (uint32_t)strlen(name) / 4 + 1;
    g_autofree uint32_t *naming = g_new0(uint32_t, count);
    naming[0] = count << SpvWordCountShift | SpvOpName;
    naming[1] = chain[2];
    memcpy(&naming[2], name, strlen(name) + 1);
    g_array_append_vals(splitter->names, naming, count);
    g_hash_table_insert(splitter->ids, g_strdup(name), GUINT_TO_POINTER(chain[2]));
}

static bool find_element(Splitter *splitter, const uint32_t *chain, GessoCode *code)
{
    const GessoModule *module = &splitter->module;
    const char *array = module->names[chain[3]];
    g_autoptr(GString) name = g_string_new(array);
    for (uint32_t word = 4; word < GESSO_WORDS(chain); word++) {
        uint32_t index = 0;
        if (!gesso_module_get_constant(module, chain[word], &index)) {
            g_autofree char *message = g_strdup_printf(
                "an element of '%s' must be chosen by a constant, or by the counter of a loop with fixed ends; "
                "use a Texture2DArray to choose while drawing",
                array);
            code->remedies |= GESSO_REMEDY_UNROLL;
            gesso_code_fail(code, 0, message);
            return false;
        }
        g_string_append_printf(name, "[%u]", index);
    }
    if (!g_hash_table_contains(splitter->ids, name->str))
        add_variable(splitter, chain, name->str);
    splitter->elements[chain[2]] = GPOINTER_TO_UINT(g_hash_table_lookup(splitter->ids, name->str));
    return true;
}

static GArray *rebuild(const Splitter *splitter, const GArray *old)
{
    const GessoModule *module = &splitter->module;
    GArray *words = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_array_append_vals(words, old->data, module->first - &g_array_index(old, uint32_t, 0));
    bool named = false;
    for (uint32_t *at = module->first; at < module->end; at += GESSO_WORDS(at)) {
        if (GESSO_OP(at) == SpvOpName && !named) {
            g_array_append_vals(words, splitter->names->data, splitter->names->len);
            named = true;
        }
        if (at == module->body)
            g_array_append_vals(words, splitter->definitions->data, splitter->definitions->len);
        if (GESSO_OP(at) == SpvOpLoad && splitter->elements[at[3]])
            at[3] = splitter->elements[at[3]];
        if (GESSO_OP(at) != SpvOpAccessChain || !splitter->elements[at[2]])
            g_array_append_vals(words, at, GESSO_WORDS(at));
    }
    return words;
}

void gesso_spirv_split_arrays(GessoCode *code)
{
    Splitter splitter = {
        .ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .names = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
        .definitions = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
    };
    GessoModule *module = &splitter.module;
    gesso_module_init(module, code->spirv);
    splitter.elements = g_new0(uint32_t, module->bound);
    bool fine = true;
    for (const uint32_t *at = module->body; fine && at < module->end; at += GESSO_WORDS(at))
        if (GESSO_OP(at) == SpvOpAccessChain && is_resource(module, at[3]))
            fine = find_element(&splitter, at, code);
    if (fine && splitter.definitions->len > 0) {
        g_autoptr(GArray) old = code->spirv;
        code->spirv = rebuild(&splitter, old);
    }
    g_free(splitter.elements);
    g_array_unref(splitter.definitions);
    g_array_unref(splitter.names);
    g_hash_table_unref(splitter.ids);
    gesso_module_clear(module);
}
