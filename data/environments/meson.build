make_environment = executable('make-environment', 'make-environment.c', 'skies.c', 'studio.c',
  c_args: strict,
  implicit_include_directories: false,
  dependencies: formats)

foreach name : ['studio', 'daylight', 'sunset', 'night']
  stock_data += custom_target(
    output: name + '.env',
    command: [make_environment, name, '@OUTPUT@'],
    build_by_default: true,
    install: true,
    install_dir: shipped_folder / 'data/environments')
endforeach
