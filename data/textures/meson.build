make_textures = executable('make-textures',
  files('make-textures.c', 'cobbles.c', 'currents.c', 'masonry.c', 'metalwork.c', 'pattern.c', 'soft.c', 'uv-grid.c'),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: formats)

maps_of_pattern = {
  'bricks': ['-colour', '-normal', '-orm'],
  'caustics': ['-colour'],
  'cobbles': ['-colour', '-normal', '-height'],
  'crust': ['-height'],
  'hammered': ['-normal', '-orm'],
  'lava': ['-colour', '-normal', '-orm', '-emissive'],
  'panels': ['-colour', '-normal', '-orm'],
  'river': ['-flow'],
  'tiles': ['-colour', '-normal', '-orm'],
  'uv-grid': [''],
  'pores': ['-normal'],
  'tufted': ['-normal', '-orm'],
  'weave': ['-colour', '-normal'],
}
foreach pattern, maps : maps_of_pattern
  map_files = []
  foreach map : maps
    map_files += pattern + map + '.png'
  endforeach
  stock_data += custom_target(pattern + '-textures',
    output: map_files,
    command: [make_textures, pattern, '@OUTPUT@'],
    build_by_default: true,
    install: true,
    install_dir: shipped_folder / 'data/textures')
endforeach

make_skin_table = executable('make-skin-table', 'make-skin-table.c',
  c_args: strict,
  implicit_include_directories: false,
  dependencies: formats)
stock_data += custom_target(
  output: 'skin-table.png',
  command: [make_skin_table, '@OUTPUT@'],
  build_by_default: true,
  install: true,
  install_dir: shipped_folder / 'data/textures')

make_noise = executable('make-noise',
  files('make-noise.c', 'pattern.c'),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: formats)
stock_data += custom_target('noise-texture',
  output: 'noise.png',
  command: [make_noise, '@OUTPUT@'],
  build_by_default: true,
  install: true,
  install_dir: shipped_folder / 'data/textures')

subdir('ocean')
subdir('particles')
subdir('post')
subdir('six-way')
subdir('lettering')
subdir('ground')
