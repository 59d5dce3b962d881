/* DetourCrowd, for C. Members are known by their indices. Private to runtime/navigation. */
#pragma once

#include "runtime/navigation/detour.h"

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GESSO_DETOUR_NEIGHBOURS 6

typedef struct GessoDetourCrowd GessoDetourCrowd;

GessoDetourCrowd *gesso_detour_crowd_new(const struct GessoNavMesh *mesh, int capacity, float radius);
void gesso_detour_crowd_free(GessoDetourCrowd *crowd);

typedef struct {
    float radius, height, speed, acceleration;
    bool avoids;       /* It steers round the others. Without, it only jostles them. */
    bool is_hemmed_in; /* It heeds only those that it touches, so that Detour does not miss them among the rest. */
    bool cuts_corners; /* It heads for what it can see, whatever the ground between costs. */
} GessoDetourManner;

int gesso_detour_crowd_add(GessoDetourCrowd *crowd, const float point[3], const GessoDetourManner *manner); /* Or -1. */
void gesso_detour_crowd_set_manner(GessoDetourCrowd *crowd, int index, const GessoDetourManner *manner);

/* Over those polygons, however many. `from` lies on the first and `to` on the last. */
void gesso_detour_crowd_follow(GessoDetourCrowd *crowd, int index, const uint32_t *references, int count,
                               const float from[3], const float to[3]);
void gesso_detour_crowd_drift(GessoDetourCrowd *crowd, int index, const float velocity[3]); /* With no path. */

/* If it has come to a link, gives the ends of that. The crowd then leaves it alone until it lands. */
bool gesso_detour_crowd_take_off(GessoDetourCrowd *crowd, int index, float from[3], float to[3]);
/* It is there, and the others avoid it; but the crowd does not move it until it lands. */
void gesso_detour_crowd_carry(GessoDetourCrowd *crowd, int index, const float point[3], const float velocity[3]);
void gesso_detour_crowd_land(GessoDetourCrowd *crowd, int index);

/* Over the mesh, as near to `point` as its edges allow. */
void gesso_detour_crowd_shift(GessoDetourCrowd *crowd, int index, const float point[3]);

void gesso_detour_crowd_update(GessoDetourCrowd *crowd, float seconds);

typedef struct {
    float position[3], velocity[3];
    float to_corner; /* Metres to where it next turns or stops. */
    int neighbour_count;
    int neighbours[GESSO_DETOUR_NEIGHBOURS];
} GessoDetourMember;

void gesso_detour_crowd_read(GessoDetourCrowd *crowd, int index, GessoDetourMember *member);

#ifdef __cplusplus
}
#endif
