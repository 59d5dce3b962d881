/* Finds loops that provably never end. Whenever in doubt, a loop is taken to end. */
#include "materials/compiler/spirv.h"

typedef struct {
    const GessoModule *module;
    const uint32_t *header; /* The loop's first OpLabel. Its blocks lie between this and `merge`. */
    const uint32_t *merge;  /* The OpLabel after the loop. */
    uint32_t *varies;       /* By id: equals `mark` if the value can differ from one round to the next. */
    uint32_t *reached;      /* By label: equals `mark` if control gets there. */
    uint32_t *steered;      /* By label: equals `mark` if it gets there past a test that varies. */
    uint32_t mark;
    bool goes_round, can_end;
} Loop;

/* The variable that a pointer leads into; any other id is itself. */
static uint32_t find_variable(const GessoModule *module, uint32_t id)
{
    while (module->definitions[id] && GESSO_OP(module->definitions[id]) == SpvOpAccessChain)
        id = module->definitions[id][3];
    return id;
}

/* Besides a store, modf and frexp write through a pointer, their last operand. */
static void mark_written_variables(Loop *loop)
{
    for (const uint32_t *at = loop->header; at < loop->merge; at += GESSO_WORDS(at)) {
        const SpvOp op = GESSO_OP(at);
        if (op != SpvOpStore && op != SpvOpCopyMemory && op != SpvOpExtInst)
            continue;
        const uint32_t variable = find_variable(loop->module, at[op == SpvOpExtInst ? GESSO_WORDS(at) - 1 : 1]);
        if (GESSO_OP(loop->module->definitions[variable]) == SpvOpVariable)
            loop->varies[variable] = loop->mark;
    }
}

/* A literal operand may pass for an id that varies, which errs on the safe side. */
static bool varies(const Loop *loop, const uint32_t *instruction)
{
    const SpvOp op = GESSO_OP(instruction);
    if (op == SpvOpPhi || op == SpvOpFunctionCall)
        return true;
    if (op == SpvOpLoad && loop->varies[find_variable(loop->module, instruction[3])] == loop->mark)
        return true;
    for (uint32_t word = 3; word < GESSO_WORDS(instruction); word++)
        if (instruction[word] < loop->module->bound && loop->varies[instruction[word]] == loop->mark)
            return true;
    return false;
}

static void follow(Loop *loop, uint32_t label, bool steered)
{
    const uint32_t *target = loop->module->definitions[label];
    if (target == loop->header) {
        loop->goes_round = true;
    } else if (target < loop->header || target >= loop->merge) {
        loop->can_end |= steered;
    } else {
        loop->reached[label] = loop->mark;
        if (steered)
            loop->steered[label] = loop->mark;
    }
}

static void follow_branch(Loop *loop, const uint32_t *at, bool steered)
{
    const SpvOp op = GESSO_OP(at);
    uint32_t value = 0;
    if (op == SpvOpBranch) {
        follow(loop, at[1], steered);
    } else if (op == SpvOpBranchConditional && gesso_module_get_constant(loop->module, at[1], &value)) {
        follow(loop, at[value ? 2 : 3], steered);
    } else if (op == SpvOpBranchConditional || op == SpvOpSwitch) {
        steered |= loop->varies[at[1]] == loop->mark;
        for (uint32_t word = 2; word < GESSO_WORDS(at); word += op == SpvOpSwitch ? 2 : 1)
            follow(loop, at[word], steered);
    } else if (op == SpvOpReturn || op == SpvOpReturnValue || op == SpvOpKill) {
        loop->can_end |= steered;
    }
}

/* Blocks stand in the order of the source, so one pass sees every way into a block but an inner loop's way back.
 * What that way adds is covered by counting all that follows an inner loop's varying test as steered. */
static bool is_endless(Loop *loop)
{
    mark_written_variables(loop);
    bool reached = true;
    bool steered = false;
    const uint32_t *block = loop->header;
    for (const uint32_t *at = loop->header; at < loop->merge && !loop->can_end; at += GESSO_WORDS(at)) {
        const uint32_t id = gesso_instruction_get_result(at);
        if (GESSO_OP(at) == SpvOpLabel) {
            block = at;
            reached = block == loop->header || loop->reached[id] == loop->mark;
            steered = loop->steered[id] == loop->mark;
        } else if (GESSO_OP(at) == SpvOpLoopMerge && block != loop->header) {
            steered = true;
        } else if (id && varies(loop, at)) {
            loop->varies[id] = loop->mark;
        } else if (reached) {
            follow_branch(loop, at, steered);
        }
    }
    return loop->goes_round && !loop->can_end;
}

bool gesso_spirv_find_endless_loop(GessoCode *code, uint32_t *line)
{
    g_auto(GessoModule) module;
    gesso_module_init(&module, code->spirv);
    g_autofree uint32_t *marks = g_new0(uint32_t, 3 * (size_t)module.bound);
    const uint32_t *label = NULL;
    *line = 0;
    for (const uint32_t *at = module.body; at < module.end; at += GESSO_WORDS(at)) {
        if (GESSO_OP(at) == SpvOpLine)
            *line = at[2];
        if (GESSO_OP(at) == SpvOpLabel)
            label = at;
        if (GESSO_OP(at) != SpvOpLoopMerge || !label)
            continue;
        Loop loop = {
            .module = &module,
            .header = label,
            .merge = module.definitions[at[1]],
            .varies = marks,
            .reached = marks + module.bound,
            .steered = marks + 2 * (size_t)module.bound,
            .mark = label[1],
        };
        if (is_endless(&loop))
            return true;
    }
    return false;
}
