/* An environment that is turned and brightened, at no cost. */
#pragma once

#include "resources/formats/environment.h"

typedef struct {
    float rotation; /* Degrees about +Y, from +Z towards +X. */
    float strength;
} GessoEnvironmentSetting;

/* Its irradiance follows the setting. It shares the reflections of `source`, so their reader must apply the setting. */
GessoEnvironment *gesso_environment_new_set(const GessoEnvironment *source, GessoEnvironmentSetting setting);

GessoEnvironment *gesso_environment_new_blank(int side, int mips); /* Black, for its maker to fill. */

/* Of any that a function has made. */
GessoEnvironmentSetting gesso_environment_get_setting(const GessoEnvironment *environment);
