/* The keys that fly the camera and walk the player. They are known by their place on the keyboard, not their letter. */
#pragma once

typedef enum {
    GESSO_MOVE_FORWARD,
    GESSO_MOVE_BACK,
    GESSO_MOVE_LEFT,
    GESSO_MOVE_RIGHT,
    GESSO_MOVE_DOWN,
    GESSO_MOVE_UP,
    GESSO_MOVE_JUMP,
    GESSO_MOVE_FAST,
    GESSO_MOVE_COUNT,
} GessoMoveKey;
