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
    'plain/common.c',
    'plain/mtl.c',
    'plain/obj.c',
    'plain/obj-mesh.c',
    'plain/obj-text.c',
    'plain/ply.c',
    'plain/ply-header.c',
    'plain/polygon.c',
    'plain/scanner.c',
    'plain/stl.c',
    'readers.c',
    'tangents.c',
  ),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: importer_needs)
importer = declare_dependency(link_with: importer_library, dependencies: importer_needs)
