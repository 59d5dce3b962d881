particle_importer_needs = [formats, xml, gio, dependency('libtiff-4', version: '>= 4.5', include_type: 'system')]
particle_importer_library = static_library('gesso-particle-importer',
  files(
    'appearance.c',
    'binary-plist.c',
    'design.c',
    'import.c',
    'motion.c',
    'spread.c',
    'texture.c',
    'tiff.c',
    'xml-designs.c',
  ),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: particle_importer_needs)
particle_importer = declare_dependency(link_with: particle_importer_library, dependencies: particle_importer_needs)
