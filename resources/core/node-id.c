#include "resources/core/node-id.h"

#include <string.h>

#define DIGITS 12
#define ID_MASK ((G_GUINT64_CONSTANT(1) << 4 * DIGITS) - 1)

/* Files store what this gives, and random streams start from it, so it can never change. It is FNV-1a. */
static uint64_t hash_text(uint64_t hash, const char *text)
{
    hash ^= G_GUINT64_CONSTANT(0xcbf29ce484222325);
    for (const char *at = text ? text : ""; *at; at++)
        hash = (hash ^ (guchar)*at) * G_GUINT64_CONSTANT(0x100000001b3);
    return hash;
}

/* Likewise. It is the finaliser of SplitMix64. */
static uint64_t scramble(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * G_GUINT64_CONSTANT(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * G_GUINT64_CONSTANT(0x94d049bb133111eb);
    return (bits ^ bits >> 31) & ID_MASK;
}

static const char *get_written(const GessoNode *node)
{
    const char *text = gesso_node_get(node, "id");
    return text && *text ? text : NULL;
}

static uint64_t read_number(const char *text)
{
    const bool ours = strlen(text) == DIGITS && strspn(text, "0123456789abcdef") == DIGITS;
    return ours ? g_ascii_strtoull(text, NULL, 16) : scramble(hash_text(0, text));
}

static GessoNodeId to_id(uint64_t number)
{
    GessoNodeId id = {{0}};
    for (int i = DIGITS - 1; i >= 0; i--, number >>= 4)
        id.text[i] = "0123456789abcdef"[number & 15];
    return id;
}

typedef struct {
    uint64_t seed;
    uint64_t next_rank; /* 0 in a free slot. */
} Kind;

/* `kinds` is a table of `mask` + 1 slots, at most half of them in use. A level asks for every id after each edit, and a
 * GHashTable took longer than all the rest. */
static Kind *find_kind(Kind *kinds, size_t mask, uint64_t seed)
{
    size_t slot = seed & mask;
    while (kinds[slot].next_rank > 0 && kinds[slot].seed != seed)
        slot = (slot + 1) & mask;
    kinds[slot].seed = seed;
    return &kinds[slot];
}

/* A rank is passed over if a sibling has written down the id that it gives. */
static uint64_t derive_next(Kind *kind, GHashTable *taken)
{
    uint64_t number = scramble(kind->seed + kind->next_rank++);
    while (g_hash_table_size(taken) > 0 && g_hash_table_contains(taken, &number))
        number = scramble(kind->seed + kind->next_rank++);
    return number;
}

/* One for each child; what is no element gets 0. */
static uint64_t *number_children(const GessoNode *parent, uint64_t parent_number)
{
    uint64_t *numbers = g_new0(uint64_t, parent->children->len + 1);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_int64_hash, g_int64_equal);
    const size_t slots = (size_t)2 << g_bit_storage(parent->children->len);
    g_autofree Kind *kinds = g_new0(Kind, slots);
    for (guint i = 0; i < parent->children->len; i++) {
        const char *written = get_written(parent->children->pdata[i]);
        if (written) {
            numbers[i] = read_number(written);
            g_hash_table_add(taken, &numbers[i]);
        }
    }
    for (guint i = 0; i < parent->children->len; i++) {
        const GessoNode *child = parent->children->pdata[i];
        if (child->kind != GESSO_NODE_ELEMENT || get_written(child))
            continue;
        const uint64_t seed = hash_text(hash_text(parent_number, child->type), gesso_node_get(child, "name"));
        numbers[i] = derive_next(find_kind(kinds, slots - 1, scramble(seed)), taken);
    }
    return numbers;
}

static uint64_t get_number(const GessoNode *node)
{
    guint index = 0;
    if (get_written(node))
        return read_number(get_written(node));
    if (!node->parent || !g_ptr_array_find(node->parent->children, node, &index))
        return scramble(hash_text(0, node->type));
    g_autofree uint64_t *numbers = number_children(node->parent, get_number(node->parent));
    return numbers[index];
}

GessoNodeId gesso_node_get_id(const GessoNode *node)
{
    return to_id(get_number(node));
}

GessoNodeId *gesso_node_list_child_ids(const GessoNode *parent)
{
    return gesso_node_list_ids_below(parent, gesso_node_get_id(parent));
}

GessoNodeId *gesso_node_list_ids_below(const GessoNode *parent, GessoNodeId id)
{
    g_autofree uint64_t *numbers = number_children(parent, read_number(id.text));
    GessoNodeId *ids = g_new0(GessoNodeId, parent->children->len + 1);
    for (guint i = 0; i < parent->children->len; i++)
        if (((const GessoNode *)parent->children->pdata[i])->kind == GESSO_NODE_ELEMENT)
            ids[i] = to_id(numbers[i]);
    return ids;
}

uint64_t gesso_node_id_to_seed(GessoNodeId id)
{
    return read_number(id.text);
}

bool gesso_node_id_equal(GessoNodeId a, GessoNodeId b)
{
    return g_str_equal(a.text, b.text);
}

static const GessoNode *find_below(const GessoNode *parent, uint64_t parent_number, uint64_t wanted)
{
    if (parent_number == wanted && parent->kind == GESSO_NODE_ELEMENT)
        return parent;
    if (parent->children->len == 0)
        return NULL;
    g_autofree uint64_t *numbers = number_children(parent, parent_number);
    const GessoNode *found = NULL;
    for (guint i = 0; !found && i < parent->children->len; i++)
        found = find_below(parent->children->pdata[i], numbers[i], wanted);
    return found;
}

const GessoNode *gesso_node_find_by_id(const GessoNode *root, GessoNodeId id)
{
    return *id.text ? find_below(root, get_number(root), read_number(id.text)) : NULL;
}

const GessoNode *gesso_node_find_referent(const GessoNode *parent, const char *type, const char *reference)
{
    const GessoNode *named = NULL;
    int namesakes = 0;
    for (guint i = 0; reference && *reference && i < parent->children->len; i++) {
        const GessoNode *child = parent->children->pdata[i];
        if (!gesso_node_is(child, type))
            continue;
        if (g_strcmp0(get_written(child), reference) == 0)
            return child;
        if (g_strcmp0(gesso_node_get(child, "name"), reference) == 0) {
            named = child;
            namesakes++;
        }
    }
    return namesakes == 1 ? named : NULL;
}

GessoNodeId gesso_node_id_combine(GessoNodeId outer, GessoNodeId inner)
{
    return to_id(scramble(hash_text(hash_text(0, outer.text), inner.text)));
}

GessoNodeId gesso_node_id_new(void)
{
    return to_id((uint64_t)g_random_int() << 32 | g_random_int());
}

void gesso_node_give_new_id(GessoNode *node)
{
    gesso_node_set(node, "id", gesso_node_id_new().text);
}
