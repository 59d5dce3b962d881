/* The portraits of a system's emitters and the bounds to frame it by. Both follow edits only once those have paused.
 *
 * Signals:
 *   changed ()  a portrait or the focus did, or the first study is over
 */
#pragma once

#include "panels/widgets/session/wardrobe.h"
#include "runtime/particles/rehearsal.h"

#define GESSO_TYPE_GALLERY (gesso_gallery_get_type())
G_DECLARE_FINAL_TYPE(GessoGallery, gesso_gallery, GESSO, GALLERY, GObject)

GessoGallery *gesso_gallery_new(GessoWardrobe *wardrobe);

/* `length` is the seconds of the system to consider. */
void gesso_gallery_set_subject(GessoGallery *gallery, GessoParticleSystem *system, const GessoRehearsal *rehearsal,
                               double length);
void gesso_gallery_set_wanted(GessoGallery *gallery, bool wanted);

const GessoBounds *gesso_gallery_get_focus(GessoGallery *gallery);                  /* NULL at first. */
GessoScene *gesso_gallery_get_portrait(GessoGallery *gallery, GessoNodeId emitter); /* Borrowed, or NULL. */
