materials_needs = [formats, pack, xml]
materials_library = static_library('gesso-materials',
  files(
    'effect-file.c',
    'effect-wire.c',
    'effect.c',
    'fillings.c',
    'first-technique.c',
    'include-places.c',
    'material-files.c',
    'material.c',
    'name-words.c',
    'pass-settings.c',
    'post-kind.c',
    'recipe.c',
    'sampling.c',
    'script-uses.c',
    'script.c',
    'states.c',
    'steering.c',
    'supplied.c',
    'supply-names.c',
    'vertex-sources.c',
    'watched.c',
    'wearer.c',
  ),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: materials_needs)
materials = declare_dependency(link_with: materials_library, dependencies: materials_needs)

subdir('syntax')
subdir('compiler')
subdir('editing')
subdir('requests')
subdir('fit')
