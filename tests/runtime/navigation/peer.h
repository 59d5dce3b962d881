/* Recast and Detour as RecastDemo uses them, with nothing of Gesso's: the truth for tests, and the benchmark's peer. */
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    int polygons;
    double area;
} PeerFacts;

/* The solo mesh with RecastDemo's settings, from nine floats for each triangle to a Detour mesh. */
PeerFacts peer_bake_solo(const float *corners, int triangles);

/* Loads a tile set as RecastDemo does. The length of Detour's straight path, or -1 if it stops short. */
double peer_measure_path_in_file(const void *data, size_t size, const float from[3], const float to[3]);
double peer_measure_path(void *detour_mesh, const float from[3], const float to[3]);

#ifdef __cplusplus
}
#endif
