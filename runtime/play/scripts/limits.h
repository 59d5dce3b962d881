/* What a script may use. docs/scripts.md states these. */
#pragma once

#define GESSO_SCRIPT_INSTRUCTIONS 1000000 /* For one script in one step of a run. */
#define GESSO_SCRIPT_MEBIBYTES 16
#define GESSO_ALL_SCRIPTS_MEBIBYTES 256
#define GESSO_SCRIPT_TEXT_KIBIBYTES 64 /* Of one string. */
#define GESSO_SCRIPT_FILE_KIBIBYTES 512
#define GESSO_SCRIPT_TIMERS 4000 /* With the handlers that wait. */
#define GESSO_SCRIPT_MEMORIES 1000
