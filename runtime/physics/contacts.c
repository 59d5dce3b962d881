#include "runtime/physics/contacts.h"

/* Metres. Hulls that overlap sideways by less do not touch, so a crate slides from one floor tile to the next. */
#define SEAM 0.004

static void add_contact(GessoContacts *contacts, GessoContact contact)
{
    if (contact.distance > contacts->margin)
        return;
    GessoContact *rival = NULL;
    for (int i = 0; i < contacts->count && !rival; i++) {
        GessoContact *kept = &contacts->items[i];
        if (gesso_dot(kept->normal, contact.normal) > 0.98 &&
            gesso_length(gesso_subtract(kept->point, contact.point)) < contacts->spacing)
            rival = kept;
    }
    if (!rival && contacts->count < GESSO_MOST_CONTACTS) {
        contacts->items[contacts->count++] = contact;
        return;
    }
    if (!rival) {
        rival = contacts->items;
        for (int i = 1; i < contacts->count; i++)
            if (contacts->items[i].distance > rival->distance)
                rival = &contacts->items[i];
    }
    if (contact.distance < rival->distance)
        *rival = contact;
}

typedef struct {
    int count;
    GessoVector corners[12];
} Outline;

static Outline clip_outline(const Outline *outline, GessoVector inward, double level)
{
    Outline kept = {0};
    for (int i = 0; i < outline->count && kept.count + 2 <= (int)G_N_ELEMENTS(kept.corners); i++) {
        const GessoVector from = outline->corners[i];
        const GessoVector to = outline->corners[(i + 1) % outline->count];
        const double before = gesso_dot(from, inward) - level;
        const double after = gesso_dot(to, inward) - level;
        if (before >= 0)
            kept.corners[kept.count++] = from;
        if ((before >= 0) != (after >= 0))
            kept.corners[kept.count++] = gesso_add_scaled(from, gesso_subtract(to, from), before / (before - after));
    }
    return kept;
}

/* Of the faces at its deepest corner, the one that is turned most against `normal`. */
static Outline find_facing_outline(const GessoConvex *hull, GessoVector normal)
{
    int deepest = 0;
    for (int i = 1; i < hull->corner_count; i++)
        if (gesso_dot(hull->corners[i], normal) < gesso_dot(hull->corners[deepest], normal))
            deepest = i;
    Outline outline = {0};
    double best = INFINITY;
    for (int i = 0; i < hull->form->face_count; i++) {
        const GessoFace *face = &hull->form->faces[i];
        bool has_deepest = false;
        for (int k = 0; k < face->count; k++)
            has_deepest = has_deepest || face->corners[k] == deepest;
        if (!has_deepest || gesso_dot(hull->normals[i], normal) >= best)
            continue;
        best = gesso_dot(hull->normals[i], normal);
        for (outline.count = 0; outline.count < face->count; outline.count++)
            outline.corners[outline.count] = hull->corners[face->corners[outline.count]];
    }
    return outline;
}

static void collect_on_face(GessoContacts *contacts, const GessoConvex *owner, const GessoConvex *other, GessoGap gap)
{
    const GessoFace *face = &owner->form->faces[gap.face];
    const GessoVector normal = owner->normals[gap.face];
    const bool is_sheet = owner->corner_count == 3;
    Outline outline = find_facing_outline(other, normal);
    for (int i = 0; i < face->count; i++) {
        const GessoVector inward = gesso_convex_find_inward(owner, gap.face, i);
        const double level = gesso_dot(owner->corners[face->corners[i]], inward);
        const double width = gesso_dot(owner->corners[face->corners[(i + 2) % face->count]], inward) - level;
        outline = clip_outline(&outline, inward, level + (is_sheet ? 0 : MIN(SEAM, width / 8)));
    }
    for (int i = 0; i < outline.count; i++) {
        const double height = gesso_dot(gesso_subtract(outline.corners[i], owner->corners[face->corners[0]]), normal);
        add_contact(contacts, (GessoContact){outline.corners[i], gap.normal, height});
    }
}

static void find_leading_edge(const GessoConvex *hull, GessoVector direction, GessoVector ends[2])
{
    double best = -INFINITY;
    ends[0] = ends[1] = hull->corners[0];
    for (int i = 0; i < hull->form->edge_count; i++) {
        const GessoVector from = hull->corners[hull->form->edges[i][0]];
        const GessoVector to = hull->corners[hull->form->edges[i][1]];
        const double lead = gesso_dot(gesso_add(from, to), direction);
        if (lead > best) {
            best = lead;
            ends[0] = from;
            ends[1] = to;
        }
    }
}

static bool is_near_an_end(const GessoVector ends[2], GessoVector point)
{
    const double near = MIN(SEAM, gesso_length(gesso_subtract(ends[1], ends[0])) / 8);
    return gesso_length(gesso_subtract(point, ends[0])) < near || gesso_length(gesso_subtract(point, ends[1])) < near;
}

static void collect_on_edges(GessoContacts *contacts, const GessoConvex *body, const GessoConvex *other, GessoGap gap)
{
    GessoVector own[2];
    GessoVector met[2];
    GessoVector nearest[2];
    find_leading_edge(body, gesso_scale(gap.normal, -1), own);
    find_leading_edge(other, gap.normal, met);
    gesso_lines_find_nearest(own, met, nearest);
    if (gap.distance < -SEAM || !is_near_an_end(own, nearest[0]))
        add_contact(contacts, (GessoContact){nearest[1], gap.normal, gap.distance});
}

void gesso_contacts_collect(GessoContacts *contacts, const GessoConvex *body, const GessoConvex *other)
{
    const GessoGap gap = gesso_convex_measure(body, other, contacts->margin);
    if (gap.distance > contacts->margin)
        return;
    if (gap.kind == GESSO_GAP_POINTS)
        add_contact(contacts, (GessoContact){gap.point, gap.normal, gap.distance});
    else if (gap.kind == GESSO_GAP_FACE_OF_A)
        collect_on_face(contacts, body, other, gap);
    else if (gap.kind == GESSO_GAP_FACE_OF_B)
        collect_on_face(contacts, other, body, gap);
    else
        collect_on_edges(contacts, body, other, gap);
}

static bool is_seam(const GessoContacts *contacts, const GessoContact *contact)
{
    for (int i = 0; i < contacts->count; i++) {
        const GessoContact *other = &contacts->items[i];
        if (other->distance < contact->distance && gesso_dot(other->normal, contact->normal) > 0 &&
            gesso_dot(gesso_subtract(contact->point, other->point), other->normal) < contacts->margin / 16)
            return true;
    }
    return false;
}

void gesso_contacts_drop_seams(GessoContacts *contacts)
{
    const GessoContacts all = *contacts;
    contacts->count = 0;
    for (int i = 0; i < all.count; i++)
        if (!is_seam(&all, &all.items[i]))
            contacts->items[contacts->count++] = all.items[i];
}
