make_ocean_textures = executable('make-ocean-textures',
  files('../pattern.c', 'make-ocean-textures.c'),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: formats)

foreach name : ['foam', 'ripples']
  stock_data += custom_target(name + '-ocean-texture',
    output: name + '.png',
    command: [make_ocean_textures, name, '@OUTPUT@'],
    build_by_default: true,
    install: true,
    install_dir: shipped_folder / 'data/textures/ocean')
endforeach
