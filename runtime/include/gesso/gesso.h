/* All of libgesso. */
#pragma once

#include "actors.h"
#include "assets.h"
#include "draw.h"
#include "level.h"
#include "link.h"
#include "outdoors.h"
#include "particles.h"
#include "text.h"
#include "world.h"
