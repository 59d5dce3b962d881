subdir('particles')
subdir('textures')

importer_needs = [formats, dependency('assimp', include_type: 'system')]
importer_library = static_library('gesso-importer',
  files(
    'chunk-vertices.c',
    'corners.c',
    'flatten.c',
    'model.c',
    'model-check.c',
    'normals.c',
    'ply-check.c',
    'tangents.c',
  ),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: importer_needs)
importer = declare_dependency(link_with: importer_library, dependencies: importer_needs)
