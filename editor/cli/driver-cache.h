/* Mesa writes machine code to its disk cache on a thread of its own, and GL has no call that waits for it. An editor
 * that drew before the write would make the same code again, which takes as long as the whole compile. */
#pragma once

/* Returns when that thread is idle, or after a tenth of a second; at once with any other driver. */
void gesso_driver_cache_wait(void);
