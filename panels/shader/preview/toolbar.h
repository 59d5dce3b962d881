/* The bar above the preview: shapes on the left, the view's settings on the right. */
#pragma once

#include "panels/shader/preview/setup.h"

#include <gtk/gtk.h>

GtkWidget *gesso_preview_toolbar_new(GessoPreviewSetup *setup);
