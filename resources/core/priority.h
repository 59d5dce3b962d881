/* Keeps the window responsive when background work has every core busy. */
#pragma once

/* Lowers the priority of the calling thread and of those that it starts from now on, such as llvmpipe's. */
void gesso_yield_to_window(void);
