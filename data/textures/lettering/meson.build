make_lettering_textures = executable('make-lettering-textures',
  files('../pattern.c', 'make-lettering-textures.c'),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: formats)

foreach name : ['board', 'pixel-font']
  stock_data += custom_target(name + '-lettering-texture',
    output: name + '.png',
    command: [make_lettering_textures, name, '@OUTPUT@'],
    build_by_default: true,
    install: true,
    install_dir: shipped_folder / 'data/textures/lettering')
endforeach
