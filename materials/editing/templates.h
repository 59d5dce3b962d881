/* The stock effects that new ones are copied from. */
#pragma once

char *gesso_find_effect_template(const char *name); /* The path for a name such as "glass". */
