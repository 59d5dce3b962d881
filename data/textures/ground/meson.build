make_ground = executable('make-ground',
  files('earth.c', 'make-ground.c', 'plants.c', 'plot.c', 'stone.c', '../pattern.c'),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: formats)

foreach name : ['cliff', 'dirt', 'dry-grass', 'forest-floor', 'grass', 'gravel', 'mud', 'rock', 'sand', 'snow']
  stock_data += custom_target(name + '-ground-textures',
    output: [name + '-colour.png', name + '-normal.png', name + '-height.png'],
    command: [make_ground, name, '@OUTPUT@'],
    build_by_default: true,
    install: true,
    install_dir: shipped_folder / 'data/textures/ground')
endforeach
