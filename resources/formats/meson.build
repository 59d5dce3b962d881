cglm_headers = dependency('cglm', include_type: 'system').partial_dependency(compile_args: true, includes: true)

images_needs = [base, stb]
foreach name : ['libdeflate', 'libjpeg', 'libzstd', 'OpenEXR']
  images_needs += dependency(name, include_type: 'system')
endforeach
images_library = static_library('gesso-images',
  files(
    'blocks/bc1-to-5.c',
    'blocks/bc6h.c',
    'blocks/bc7.c',
    'blocks/partitions.c',
    'images/bmp-runs.c',
    'images/dds-reader.c',
    'images/dxgi.c',
    'images/exr.c',
    'images/jpeg.c',
    'images/ktx.c',
    'images/ktx2.c',
    'images/layout.c',
    'images/openexr.cpp',
    'images/png-filters.c',
    'images/png-reader.c',
    'images/png-writer.c',
    'images/psd.c',
    'images/reader.c',
    'images/stb-readers.c',
    'heights.c',
    'mips.c',
    'texels.c',
    'thumbnail.c',
    'txb.c',
  ),
  c_args: strict,
  override_options: ['optimization=3'], # GCC vectorises the loops over texels only at this level.
  implicit_include_directories: false,
  dependencies: images_needs)

formats_needs = [core, images_needs, cglm_headers]
formats_library = static_library('gesso-formats',
  files(
    'adjacency.c',
    'patches.c',
    'environment.c',
    'environment-file.c',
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
    'model-turn.c',
    'model-write.c',
    'particle-kinds.c',
    'photograph.c',
    'shape-builder.c',
    'shapes.c',
    'signatures.c',
    'vertices.c',
  ),
  c_args: strict,
  link_whole: images_library,
  implicit_include_directories: false,
  dependencies: formats_needs)
formats = declare_dependency(link_with: formats_library, dependencies: formats_needs)
