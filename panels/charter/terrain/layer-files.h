/* A terrain layer from a texture of the user's, with the maps that lie beside it. */
#pragma once

const char *const *gesso_ground_get_suffixes(void);

/* Its properties and values by turns; NULL if that is no picture. "moss_diff_1k.png" brings "moss_nor_gl_1k.png". */
char **gesso_ground_describe_file(const char *path);
