/* A bar whose children go on to further rows when it is narrow. The last of them keeps to the right. */
#pragma once

#include <gtk/gtk.h>

#define GESSO_TYPE_WRAPPING_BAR (gesso_wrapping_bar_get_type())
G_DECLARE_FINAL_TYPE(GessoWrappingBar, gesso_wrapping_bar, GESSO, WRAPPING_BAR, GtkWidget)

GtkBox *gesso_wrapping_bar_add_group(GessoWrappingBar *bar); /* What is put in it stays in one row. */
