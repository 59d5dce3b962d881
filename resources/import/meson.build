subdir('particles')
subdir('textures')

importer_needs = [formats, dependency('assimp', include_type: 'system')]
importer_library = static_library('gesso-importer',
  files(
    'assimp/clips.c',
    'assimp/materials.c',
    'assimp/meshes.c',
    'assimp/nodes.c',
    'assimp/read.c',
    'chunk-vertices.c',
    'finish.c',
    'finish-chunk.c',
    'finish-names.c',
    'flatten.c',
    'image-search.c',
    'model.c',
    'model-check.c',
    'normals.c',
    'ply-check.c',
    'readers.c',
    'tangents.c',
  ),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: importer_needs)
importer = declare_dependency(link_with: importer_library, dependencies: importer_needs)
