/* Turns the faces of an OBJ into indexed meshes. */
#pragma once

#include "resources/import/plain/obj-text.h"
#include "resources/import/plain/polygon.h"

/* Faces that follow each other in a slice, and are in one smoothing group. */
typedef struct {
    const uint32_t *start, *end;
    uint32_t smoothing;
} GessoObjRun;

/* What one file's meshes share. Starts all zero but for `obj`. */
typedef struct {
    const GessoObjText *obj;
    GessoPolygonCutter cutter;
    uint32_t *heads; /* For each position, the newest vertex of the mesh in hand that has it, plus 1; or 0. */
} GessoObjMesher;

/* Gives the chunk its mesh, which has normals if the file gives some or has smoothing groups. */
void gesso_obj_make_mesh(GessoObjMesher *mesher, const GArray *runs, GessoChunk *chunk);
void gesso_obj_mesher_finish(GessoObjMesher *mesher, const char *path, GessoDiagnostics *problems);
