#include "panels/charter/parts.h"

GtkWidget *gesso_charter_assemble(GessoLevelSession *session)
{
    return adw_bin_new();
}
