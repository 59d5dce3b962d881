cglm_headers = dependency('cglm', include_type: 'system').partial_dependency(compile_args: true, includes: true)
formats_needs = [core, stb, cglm_headers]
formats_library = static_library('gesso-formats',
  files(
    'adjacency.c',
    'environment.c',
    'flipbook.c',
    'image.c',
    'image-file.c',
    'light-cube.c',
    'mesh.c',
    'model.c',
    'model-file.c',
    'model-kinds.c',
    'model-read.c',
    'model-write.c',
    'particle-kinds.c',
    'shape-builder.c',
    'shapes.c',
    'vertices.c',
  ),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: formats_needs)
formats = declare_dependency(link_with: formats_library, dependencies: formats_needs)
