/* What every public header of libgesso needs. */
#pragma once

#if defined(__GNUC__)
#define GESSO_API __attribute__((visibility("default")))
#else
#define GESSO_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The library's version, as "major.minor.patch". The text is static. Any thread. */
GESSO_API const char *gesso_get_version(void);

#ifdef __cplusplus
}
#endif
