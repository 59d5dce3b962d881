terrain_editing_library = static_library('gesso-terrain-editing',
  files('blur.c', 'brush.c', 'painting.c', 'sculpting.c'),
  c_args: strict + ['-fno-math-errno', '-fno-trapping-math', '-ftree-vectorize'],
  implicit_include_directories: false,
  dependencies: terrain)
terrain_editing = declare_dependency(link_with: terrain_editing_library, dependencies: terrain)
