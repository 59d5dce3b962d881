# Debian's Recast has no pkg-config file.
recast = []
foreach name : ['Recast', 'Detour', 'DetourCrowd']
  recast += meson.get_compiler('cpp').find_library(name)
endforeach

navigation_needs = [level, recast]
navigation_library = static_library('gesso-navigation',
  files(
    'arenas.c',
    'bake.c',
    'check.c',
    'cover.c',
    'crowd.c',
    'field.c',
    'file.c',
    'graph.c',
    'grid.c',
    'mesh.c',
    'meshes.c',
    'near-miss.c',
    'open-ground.c',
    'path.c',
    'place.c',
    'plan.c',
    'probe.c',
    'recipe.c',
    'relief.c',
    'search.c',
    'shim/crowd.cpp',
    'shim/detour.cpp',
    'shim/recast.cpp',
    'stored.c',
    'tile.c',
    'why.c',
  ),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: navigation_needs)
navigation = declare_dependency(link_with: navigation_library, dependencies: navigation_needs)

navigation_editing_needs = [navigation, level_editing]
navigation_editing_library = static_library('gesso-navigation-editing', 'editing/cover-edits.c',
  c_args: strict,
  implicit_include_directories: false,
  dependencies: navigation_editing_needs)
navigation_editing = declare_dependency(link_with: navigation_editing_library, dependencies: navigation_editing_needs)
