#include "runtime/render/shadows/lamp-shadows.h"

int gesso_drawing_get_shadow_slot(const GessoDrawing *drawing, const GessoLamp *lamp)
{
    return 0;
}
