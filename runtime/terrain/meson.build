terrain_needs = [formats, dependency('cglm', include_type: 'system')]
terrain_library = static_library('gesso-terrain',
  files(
    'blocks.c',
    'files/tile-folders.c',
    'files/tile-format.c',
    'landscape.c',
    'noise.c',
    'page-cache.c',
    'pieces.c',
    'plain-reliefs.c',
    'rays.c',
    'reading.c',
    'relief.c',
    'surface.c',
    'terrain.c',
    'tile.c',
    'writing.c',
  ),
  # So that a landscape is the same on every processor, and its rows are worked on side by side.
  c_args: strict + ['-ffp-contract=off', '-fno-math-errno', '-fno-trapping-math'],
  implicit_include_directories: false,
  dependencies: terrain_needs)
terrain = declare_dependency(link_with: terrain_library, dependencies: terrain_needs)
