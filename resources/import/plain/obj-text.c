#include "resources/import/plain/obj-text.h"

#include "resources/core/parallel.h"

#include <float.h>

enum { FACE = GESSO_OBJ_LIST_COUNT, OTHER };

static const size_t widths[GESSO_OBJ_LIST_COUNT] = {3, 2, 3};

/* A GessoObjList, or FACE, having passed the keyword; or OTHER. */
static inline int scan_keyword(GessoSpan *line)
{
    GessoSpan rest = *line;
    const GessoSpan word = gesso_scan_word(&rest);
    const ptrdiff_t length = word.end - word.at;
    int kind = OTHER;
    if (length == 1 && (word.at[0] == 'f' || word.at[0] == 'v'))
        kind = word.at[0] == 'f' ? FACE : GESSO_OBJ_POSITION;
    else if (length == 2 && word.at[0] == 'v' && (word.at[1] == 't' || word.at[1] == 'n'))
        kind = word.at[1] == 't' ? GESSO_OBJ_UV : GESSO_OBJ_NORMAL;
    if (kind != OTHER)
        *line = rest;
    return kind;
}

static void count_slice(size_t index, size_t next, void *slices)
{
    GessoObjSlice *slice = (GessoObjSlice *)slices + index;
    size_t counts[OTHER + 1] = {0};
    for (GessoSpan text = slice->text; text.at < text.end;) {
        GessoSpan line = gesso_scan_statement(&text);
        counts[scan_keyword(&line)]++;
    }
    memcpy(slice->counts, counts, sizeof slice->counts);
}

/* Stops at the first word that is not a finite number. */
static inline size_t scan_floats(GessoSpan *line, float *values, size_t most)
{
    size_t count = 0;
    for (double number = 0; count < most && gesso_scan_number(line, &number) && fabs(number) <= FLT_MAX;)
        values[count++] = (float)number;
    return count;
}

static const char *read_position(GessoObjSlice *slice, GessoSpan line)
{
    const size_t index = ++slice->counts[GESSO_OBJ_POSITION];
    float values[6];
    const size_t count = scan_floats(&line, values, 6);
    if (count < 3)
        return GESSO_FAULT_POSITION;
    memcpy(slice->whole->lists[GESSO_OBJ_POSITION] + 3 * index, values, 3 * sizeof(float));
    if (count == 6) {
        const float colour[4] = {values[3], values[4], values[5], 1};
        memcpy(slice->whole->colours + 4 * index, colour, sizeof colour);
        slice->has_colours = true;
    }
    return NULL;
}

/* Exporters write such things as "nan" and "-1.#IND" for a face with no area. Those stay zero. */
static const char *read_attribute(GessoObjSlice *slice, GessoObjList list, GessoSpan line)
{
    float *values = slice->whole->lists[list] + widths[list] * ++slice->counts[list];
    if (scan_floats(&line, values, widths[list]) == widths[list])
        return NULL;
    if (memchr(line.at, ',', line.end - line.at))
        return "a number here has a comma; write it with a point";
    if (list == GESSO_OBJ_NORMAL)
        memset(values, 0, 3 * sizeof(float));
    return NULL;
}

/* Such as 1/2/3 or -1//-1. Returns which lists it names, as bits; or 0 if it names what is not there. */
static inline unsigned read_corner(const GessoObjSlice *slice, GessoSpan *line, uint32_t numbers[GESSO_OBJ_LIST_COUNT])
{
    unsigned form = 0;
    const char *at = line->at;
    numbers[GESSO_OBJ_UV] = numbers[GESSO_OBJ_NORMAL] = 0;
    for (int list = 0; list < GESSO_OBJ_LIST_COUNT; list++) {
        const bool counts_back = at < line->end && *at == '-';
        const char *first = at + counts_back;
        uint64_t number = 0;
        at = gesso_scan_digits(first, line->end, &number);
        if (at - first > 18 || (counts_back && (number == 0 || number > slice->counts[list])))
            return 0;
        if (counts_back)
            number = slice->counts[list] + 1 - number;
        /* Some exporters name UVs or normals and write none at all. */
        if (number > slice->whole->counts[list] && slice->whole->counts[list] > 0)
            return 0;
        numbers[list] = slice->whole->counts[list] > 0 ? (uint32_t)number : 0;
        form |= (unsigned)(at > first) << list;
        if (at == line->end || *at != '/')
            break;
        at++;
    }
    const bool is_word = at == line->end || (guchar)*at <= ' ' || *at == '\\' || *at == '#';
    line->at = at;
    return is_word && numbers[GESSO_OBJ_POSITION] > 0 ? form : 0;
}

/* Where the file ends within the face, corners of unlike forms show a cut. */
static const char *read_face(GessoObjSlice *slice, GessoSpan line, bool is_open_ended)
{
    const size_t start = slice->faces.count;
    gesso_index_list_add(&slice->faces, 1);
    uint32_t count = 0;
    for (unsigned first_form = 0; gesso_scan_spaces(&line) && *line.at != '#'; count++) {
        const unsigned form = read_corner(slice, &line, gesso_index_list_add(&slice->faces, GESSO_OBJ_LIST_COUNT));
        first_form = count == 0 ? form : first_form;
        if (form == 0)
            return GESSO_FAULT_NO_VERTEX;
        if (is_open_ended && form != first_form)
            return GESSO_FAULT_CUT_OFF;
        if (count >= 2 && ++slice->triangle_count > GESSO_MAX_MODEL_TRIANGLES)
            return GESSO_FAULT_TOO_LARGE;
    }
    slice->faces.items[start] = count;
    if (count < 3)
        slice->faces.count = start;
    return count < 3 && is_open_ended ? GESSO_FAULT_CUT_OFF : NULL;
}

static void add_mark(GessoObjSlice *slice, GessoObjMarkKind kind, GessoSpan argument)
{
    const GessoObjMark mark = {kind, argument, slice->faces.count};
    GArray *marks = slice->marks;
    const GessoObjMark *last = marks->len > 0 ? &g_array_index(marks, GessoObjMark, marks->len - 1) : NULL;
    if (last && last->kind == kind && last->offset == mark.offset && kind != GESSO_OBJ_LIBRARY)
        g_array_set_size(marks, marks->len - 1);
    g_array_append_val(marks, mark);
}

static void read_other(GessoObjSlice *slice, GessoSpan line)
{
    static const char *const keywords[GESSO_OBJ_END] = {"o", "g", "usemtl", "s", "mtllib"};
    const GessoSpan word = gesso_scan_word(&line);
    for (GessoObjMarkKind kind = 0; kind < GESSO_OBJ_END; kind++) {
        if (gesso_span_is(word, keywords[kind]))
            add_mark(slice, kind, line);
    }
}

/* Its counts start as those of the slices before it. It works on a copy, as neighbours share a cache line. */
static void parse_slice(size_t index, size_t next, void *slices)
{
    GessoObjSlice slice = ((GessoObjSlice *)slices)[index];
    for (GessoSpan text = slice.text; text.at < text.end && !slice.fault;) {
        GessoSpan line = gesso_scan_statement(&text);
        slice.faulty = line;
        const int kind = scan_keyword(&line);
        const bool is_open_ended = line.end == text.end;
        if (kind == FACE)
            slice.fault = read_face(&slice, line, is_open_ended);
        else if (kind == OTHER)
            read_other(&slice, line);
        else if (is_open_ended)
            slice.fault = GESSO_FAULT_CUT_OFF;
        else
            slice.fault = kind == GESSO_OBJ_POSITION ? read_position(&slice, line) : read_attribute(&slice, kind, line);
    }
    add_mark(&slice, GESSO_OBJ_END, (GessoSpan){0});
    ((GessoObjSlice *)slices)[index] = slice;
}

/* The start of a line at or after `at` that cannot belong to the one before it. */
static const char *find_seam(GessoSpan text)
{
    gesso_scan_line(&text);
    while (text.at < text.end) {
        const GessoSpan line = gesso_scan_line(&text);
        if (!memchr(line.at, '\\', line.end - line.at))
            break;
    }
    return text.at;
}

static void cut_slices(GessoObjText *obj, GessoSpan text)
{
    const size_t smallest = 1 << 18;
    const size_t size = text.end - text.at;
    obj->slice_count = CLAMP(size / smallest, 1, GESSO_OBJ_MOST_SLICES);
    const char *start = text.at;
    for (size_t i = 0; i < obj->slice_count; i++) {
        const char *even = text.at + size * (i + 1) / obj->slice_count;
        const char *end = find_seam((GessoSpan){MAX(even, start), text.end});
        obj->slices[i] = (GessoObjSlice){obj, {start, end}, .marks = g_array_new(FALSE, FALSE, sizeof(GessoObjMark))};
        start = end;
    }
}

static bool make_lists(GessoObjText *obj)
{
    for (int list = 0; list < GESSO_OBJ_LIST_COUNT; list++) {
        for (GessoObjSlice *slice = obj->slices; slice < obj->slices + obj->slice_count; slice++) {
            const size_t own = slice->counts[list];
            slice->counts[list] = obj->counts[list];
            obj->counts[list] += own;
        }
        if (obj->counts[list] > GESSO_MAX_MODEL_VERTICES)
            return false;
        obj->lists[list] = g_new0(float, widths[list] * (obj->counts[list] + 1));
    }
    obj->colours = g_new0(float, 4 * (obj->counts[GESSO_OBJ_POSITION] + 1));
    return true;
}

static bool refuse(GessoPlace place, const char *fault, GessoDiagnostics *problems)
{
    gesso_diagnostics_error(problems, place, "%s", fault);
    return false;
}

/* OBJ has no end mark, so only a cut within a line shows. People often leave out the last line break of a small file
 * that they write by hand; exporters do not. */
static void check_last_line(GessoSpan text, const char *path, GessoDiagnostics *problems)
{
    const ptrdiff_t largest_by_hand = 4096;
    if (text.end - text.at <= largest_by_hand)
        return;
    const char *line_break = memrchr(text.at, '\n', text.end - text.at);
    GessoSpan line = {line_break ? line_break + 1 : text.at, text.end};
    if (gesso_scan_spaces(&line) && *line.at != '#')
        gesso_diagnostics_warning(problems, GESSO_IN_FILE(path),
                                  "this model ends without a line break, so it may be cut off");
}

bool gesso_obj_text_parse(GessoObjText *obj, GessoSpan text, const char *path, GessoDiagnostics *problems)
{
    cut_slices(obj, text);
    gesso_run_in_parallel(obj->slice_count, 1, count_slice, obj->slices);
    if (!make_lists(obj))
        return refuse(GESSO_IN_FILE(path), GESSO_FAULT_TOO_LARGE, problems);
    gesso_run_in_parallel(obj->slice_count, 1, parse_slice, obj->slices);
    size_t triangle_count = 0;
    for (const GessoObjSlice *slice = obj->slices; slice < obj->slices + obj->slice_count; slice++) {
        if (slice->fault)
            return refuse(gesso_span_find_place(text, slice->faulty.at, path), slice->fault, problems);
        triangle_count += slice->triangle_count;
        obj->has_colours |= slice->has_colours;
    }
    if (triangle_count == 0 || triangle_count > GESSO_MAX_MODEL_TRIANGLES)
        return refuse(GESSO_IN_FILE(path), triangle_count ? GESSO_FAULT_TOO_LARGE : GESSO_FAULT_NO_TRIANGLES, problems);
    check_last_line(text, path, problems);
    return true;
}

void gesso_obj_text_clear(GessoObjText *obj)
{
    for (size_t i = 0; i < obj->slice_count; i++) {
        g_free(obj->slices[i].faces.items);
        g_array_unref(obj->slices[i].marks);
    }
    for (int list = 0; list < GESSO_OBJ_LIST_COUNT; list++)
        g_free(obj->lists[list]);
    g_free(obj->colours);
}
