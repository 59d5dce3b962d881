#include "runtime/navigation/shim/crowd.h"

#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourCrowd.h>

#include <new>

struct GessoDetourCrowd {
    dtCrowd crowd;
    dtNavMeshQuery query;
};

GessoDetourCrowd *gesso_detour_crowd_new(const GessoNavMesh *mesh, int capacity, float radius)
{
    auto *self = new GessoDetourCrowd;
    dtNavMesh *detour = gesso_nav_mesh_get_detour(mesh);
    if (!self->crowd.init(capacity, radius, detour) || dtStatusFailed(self->query.init(detour, 64))) {
        delete self;
        return nullptr;
    }
    const float *costs = gesso_nav_mesh_get_costs(mesh);
    for (int area = 0; area < GESSO_NAV_AREAS; area++)
        self->crowd.getEditableFilter(0)->setAreaCost(area, costs[area]);
    dtObstacleAvoidanceParams avoidance = *self->crowd.getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5F;
    avoidance.horizTime = 1.5F;
    avoidance.adaptiveDivs = 7;
    avoidance.adaptiveRings = 2;
    avoidance.adaptiveDepth = 3;
    self->crowd.setObstacleAvoidanceParams(0, &avoidance);
    return self;
}

void gesso_detour_crowd_free(GessoDetourCrowd *crowd)
{
    delete crowd;
}

static dtCrowdAgentParams make_parameters(const GessoDetourManner *manner)
{
    dtCrowdAgentParams parameters = {};
    parameters.radius = manner->radius;
    parameters.height = manner->height;
    parameters.maxSpeed = manner->speed;
    parameters.maxAcceleration = manner->acceleration;
    parameters.collisionQueryRange = manner->radius * (manner->is_hemmed_in ? 2.1F : 10);
    parameters.pathOptimizationRange = manner->radius * 30;
    parameters.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_TOPO |
                             (manner->avoids ? DT_CROWD_OBSTACLE_AVOIDANCE : 0) |
                             (manner->cuts_corners ? DT_CROWD_OPTIMIZE_VIS : 0);
    return parameters;
}

int gesso_detour_crowd_add(GessoDetourCrowd *crowd, const float point[3], const GessoDetourManner *manner)
{
    const dtCrowdAgentParams parameters = make_parameters(manner);
    const int index = crowd->crowd.addAgent(point, &parameters);
    if (index >= 0) {
        dtCrowdAgent *agent = crowd->crowd.getEditableAgent(index);
        agent->ncorners = 0;
        agent->targetRef = 0;
    }
    return index;
}

void gesso_detour_crowd_set_manner(GessoDetourCrowd *crowd, int index, const GessoDetourManner *manner)
{
    const dtCrowdAgentParams parameters = make_parameters(manner);
    crowd->crowd.updateAgentParameters(index, &parameters);
}

/* A corridor holds 256 polygons unless it is made anew. */
void gesso_detour_crowd_follow(GessoDetourCrowd *crowd, int index, const uint32_t *references, int count,
                               const float from[3], const float to[3])
{
    dtCrowdAgent *agent = crowd->crowd.getEditableAgent(index);
    agent->corridor.~dtPathCorridor();
    new (&agent->corridor) dtPathCorridor;
    agent->corridor.init(count + 256);
    agent->corridor.reset(references[0], from);
    agent->corridor.setCorridor(to, references, count);
    agent->boundary.reset();
    dtVcopy(agent->npos, from);
    dtVcopy(agent->targetPos, to);
    agent->state = DT_CROWDAGENT_STATE_WALKING;
    agent->targetState = DT_CROWDAGENT_TARGET_VALID;
    agent->targetRef = references[count - 1];
    agent->targetReplan = false;
    agent->targetReplanTime = 0;
    agent->partial = false;
}

void gesso_detour_crowd_drift(GessoDetourCrowd *crowd, int index, const float velocity[3])
{
    crowd->crowd.requestMoveVelocity(index, velocity);
}

/* A little before the crowd would, since it slides its members over links in a straight line. */
bool gesso_detour_crowd_take_off(GessoDetourCrowd *crowd, int index, float from[3], float to[3])
{
    dtCrowdAgent *agent = crowd->crowd.getEditableAgent(index);
    if (agent->state != DT_CROWDAGENT_STATE_WALKING || agent->targetState != DT_CROWDAGENT_TARGET_VALID)
        return false;
    const int count = agent->corridor.findCorners(agent->cornerVerts, agent->cornerFlags, agent->cornerPolys,
                                                  DT_CROWDAGENT_MAX_CORNERS, &crowd->query, crowd->crowd.getFilter(0));
    const int last = count - 1;
    dtPolyRef references[2];
    if (count == 0 || !(agent->cornerFlags[last] & DT_STRAIGHTPATH_OFFMESH_CONNECTION) ||
        dtVdist2D(agent->npos, agent->cornerVerts + 3 * last) > agent->params.radius * 2.5F ||
        !agent->corridor.moveOverOffmeshConnection(agent->cornerPolys[last], references, from, to, &crowd->query))
        return false;
    agent->state = DT_CROWDAGENT_STATE_OFFMESH;
    agent->ncorners = 0;
    agent->nneis = 0;
    return true;
}

void gesso_detour_crowd_carry(GessoDetourCrowd *crowd, int index, const float point[3], const float velocity[3])
{
    dtCrowdAgent *agent = crowd->crowd.getEditableAgent(index);
    agent->state = DT_CROWDAGENT_STATE_OFFMESH;
    dtVcopy(agent->npos, point);
    dtVcopy(agent->vel, velocity);
    dtVcopy(agent->dvel, velocity);
}

void gesso_detour_crowd_land(GessoDetourCrowd *crowd, int index)
{
    dtCrowdAgent *agent = crowd->crowd.getEditableAgent(index);
    agent->state = DT_CROWDAGENT_STATE_WALKING;
    agent->boundary.reset();
}

void gesso_detour_crowd_shift(GessoDetourCrowd *crowd, int index, const float point[3])
{
    dtCrowdAgent *agent = crowd->crowd.getEditableAgent(index);
    if (agent->state == DT_CROWDAGENT_STATE_WALKING &&
        agent->corridor.movePosition(point, &crowd->query, crowd->crowd.getFilter(0)))
        dtVcopy(agent->npos, agent->corridor.getPos());
}

void gesso_detour_crowd_update(GessoDetourCrowd *crowd, float seconds)
{
    crowd->crowd.update(seconds, nullptr);
}

void gesso_detour_crowd_read(GessoDetourCrowd *crowd, int index, GessoDetourMember *member)
{
    const dtCrowdAgent *agent = crowd->crowd.getAgent(index);
    dtVcopy(member->position, agent->npos);
    dtVcopy(member->velocity, agent->vel);
    member->to_corner = agent->ncorners > 0 ? dtVdist2D(agent->npos, agent->cornerVerts) : 0;
    member->neighbour_count = dtMin(agent->nneis, GESSO_DETOUR_NEIGHBOURS);
    for (int i = 0; i < member->neighbour_count; i++)
        member->neighbours[i] = agent->neis[i].idx;
}
