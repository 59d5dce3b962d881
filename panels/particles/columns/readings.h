/* Keeps the cards of a board up to date with what the player reports: counts, portraits and problems. */
#pragma once

#include "panels/particles/columns/board.h"
#include "panels/particles/session/player.h"

/* For as long as the board lives. Refs `player` and `render_thread`. */
void gesso_board_follow_player(GessoBoard *board, GessoParticlePlayer *player, GessoRenderThread *render_thread);
