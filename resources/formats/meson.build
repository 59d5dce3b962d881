cglm_headers = dependency('cglm', include_type: 'system').partial_dependency(compile_args: true, includes: true)

# Loops over texels, which GCC only vectorises at this level.
images_needs = [base, stb, dependency('libdeflate', include_type: 'system')]
images_library = static_library('gesso-images',
  files(
    'blocks/bc1-to-5.c',
    'blocks/bc6h.c',
    'blocks/bc7.c',
    'blocks/partitions.c',
    'images/dxgi.c',
    'images/png-writer.c',
    'mips.c',
    'texels.c',
    'txb.c',
  ),
  c_args: strict,
  override_options: ['optimization=3'],
  implicit_include_directories: false,
  dependencies: images_needs)

formats_needs = [core, images_needs, cglm_headers]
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
    'model-facts.c',
    'model-rest.c',
    'model-review.c',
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
  link_whole: images_library,
  implicit_include_directories: false,
  dependencies: formats_needs)
formats = declare_dependency(link_with: formats_library, dependencies: formats_needs)
