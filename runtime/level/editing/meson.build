level_editing_needs = [level, documents]
level_editing_library = static_library('gesso-level-editing',
  files(
    'arranging.c',
    'copies.c',
    'draft.c',
    'ids.c',
    'json.c',
    'links.c',
    'names.c',
    'places.c',
    'prefabs.c',
    'project.c',
    'sculpting.c',
    'templates.c',
    'tile-reserve.c',
    'terrain-layers.c',
    'values.c',
  ),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: level_editing_needs)
level_editing = declare_dependency(link_with: level_editing_library, dependencies: level_editing_needs)
