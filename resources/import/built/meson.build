model_builder_needs = [formats, texture_builder, meson.get_compiler('cpp').find_library('meshoptimizer')]
model_builder_library = static_library('gesso-model-builder',
  files(
    'export.c',
    'images.c',
    'optimise.c',
  ),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: [model_builder_needs, importer])
model_builder = declare_dependency(link_with: model_builder_library, dependencies: [model_builder_needs, importer])
