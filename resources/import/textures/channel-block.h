/* A block of one channel, as in BC4, BC5 and the alpha of BC3. */
#pragma once

#include <stdint.h>

void gesso_encode_channel_block(const uint8_t texels[16], uint8_t block[8]); /* 0 and 255 stay exact. */
