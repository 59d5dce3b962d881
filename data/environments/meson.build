make_studio = executable('make-studio', 'make-studio.c',
  c_args: strict,
  implicit_include_directories: false,
  dependencies: formats)

stock_data += custom_target(
  output: 'studio.env',
  command: [make_studio, '@OUTPUT@'],
  build_by_default: true,
  install: true,
  install_dir: shipped_folder / 'data/environments')
