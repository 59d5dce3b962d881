particle_editing_needs = [particles, documents]
particle_editing_library = static_library('gesso-particle-editing',
  files(
    'clipboard.c',
    'placing.c',
    'presets.c',
    'references.c',
    'values.c',
  ),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: particle_editing_needs)
particle_editing = declare_dependency(link_with: particle_editing_library, dependencies: particle_editing_needs)
