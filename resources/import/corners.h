/* Work on a mesh in which every corner of every triangle is a vertex of its own, in order, and which has no indices. */
#pragma once

#include "resources/formats/mesh.h"

/* Gives a normal to each corner whose own is zero: smooth, except across a crease. */
void gesso_corners_fill_normals(GessoMesh *corners);

/* Gives a tangent to each corner whose own has a w of zero: smooth, except across a UV seam or a mirror line. */
void gesso_corners_fill_tangents(GessoMesh *corners);

GessoMesh *gesso_corners_weld(const GessoMesh *corners); /* A finished mesh, in which equal corners share a vertex. */
