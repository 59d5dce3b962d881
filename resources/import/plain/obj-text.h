/* An OBJ file's statements, as lists. A large file is read in slices, on all cores. */
#pragma once

#include "resources/import/plain/common.h"
#include "resources/import/plain/scanner.h"

typedef enum { GESSO_OBJ_POSITION, GESSO_OBJ_UV, GESSO_OBJ_NORMAL, GESSO_OBJ_LIST_COUNT } GessoObjList;

typedef enum {
    GESSO_OBJ_OBJECT,
    GESSO_OBJ_GROUP,
    GESSO_OBJ_MATERIAL,
    GESSO_OBJ_SMOOTHING,
    GESSO_OBJ_LIBRARY,
    GESSO_OBJ_END, /* Of a slice. */
} GessoObjMarkKind;

/* A statement that bears on the faces after it. */
typedef struct {
    GessoObjMarkKind kind;
    GessoSpan argument;
    size_t offset; /* In the slice's `faces`. */
} GessoObjMark;

typedef struct GessoObjText GessoObjText;

typedef struct {
    const GessoObjText *whole;
    GessoSpan text;
    size_t counts[GESSO_OBJ_LIST_COUNT];
    /* For each face its number of corners, and for each of those a valid number in each list: from 1, or 0 for none. */
    GessoIndexList faces;
    GArray *marks; /* GessoObjMark */
    size_t triangle_count;
    bool has_colours;
    const char *fault;
    GessoSpan faulty; /* The statement. */
} GessoObjSlice;

enum { GESSO_OBJ_MOST_SLICES = 32 };

struct GessoObjText {
    size_t counts[GESSO_OBJ_LIST_COUNT];
    float *lists[GESSO_OBJ_LIST_COUNT]; /* Of 3, 2 and 3 numbers, after a first entry of zeros. */
    float *colours;                     /* 4 for each position, as written; the last is 1 if it has a colour. */
    bool has_colours;
    GessoObjSlice slices[GESSO_OBJ_MOST_SLICES];
    size_t slice_count;
};

/* `obj` is all zero before, and borrows `text`. Clear it after a failure too. */
bool gesso_obj_text_parse(GessoObjText *obj, GessoSpan text, const char *path, GessoDiagnostics *problems);
void gesso_obj_text_clear(GessoObjText *obj);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GessoObjText, gesso_obj_text_clear)
