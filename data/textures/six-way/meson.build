make_six_way = executable('make-six-way',
  'make-six-way.c',
  c_args: strict,
  override_options: ['optimization=2'],
  implicit_include_directories: false,
  dependencies: formats)

stock_data += custom_target('six-way-textures',
  output: ['right-top-back.png', 'left-bottom-front.png'],
  command: [make_six_way, '@OUTPUT@'],
  build_by_default: true,
  install: true,
  install_dir: shipped_folder / 'data/textures/six-way')
