/* Names from code, as an artist would write them. */
#pragma once

/* "gSpecularPower" and "g_fSpecularPower" give "Specular power"; "USE_UV_2" gives "Use UV 2". Never empty for a name
 * that is not. */
char *gesso_label_from_name(const char *name);
