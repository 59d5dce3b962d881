/* The points at which a body touches something, for ODE to solve. */
#pragma once

#include "runtime/physics/convex.h"

#define GESSO_MOST_CONTACTS 24

typedef struct {
    GessoVector point;  /* On what the body touches. */
    GessoVector normal; /* Towards the body. */
    double distance;    /* Negative where they overlap. */
} GessoContact;

typedef struct {
    double margin;  /* What is this near counts as touching. */
    double spacing; /* Of two that are nearer together and face the same way, the deeper is kept. */
    int count;
    GessoContact items[GESSO_MOST_CONTACTS];
} GessoContacts;

void gesso_contacts_collect(GessoContacts *contacts, const GessoConvex *body, const GessoConvex *other);

/* For a round body: drops those with the seams of a surface, which would make it hop as it rolls over them. */
void gesso_contacts_drop_seams(GessoContacts *contacts);
