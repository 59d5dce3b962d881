/* Keeps a new line's indentation, deepens it where a block opens, and takes it back for "end" and "else". */
#pragma once

#include <gtksourceview/gtksource.h>

#define GESSO_TYPE_LUA_INDENTER (gesso_lua_indenter_get_type())
G_DECLARE_FINAL_TYPE(GessoLuaIndenter, gesso_lua_indenter, GESSO, LUA_INDENTER, GObject)
