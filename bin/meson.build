# The programs are defined here so that they land in one folder of the build tree, as they do when installed.
gesso_cli = executable('gesso-cli', cli_main,
  c_args: strict,
  implicit_include_directories: false,
  dependencies: cli,
  install: true)
if get_option('window')
  gesso = executable('gesso', app_main,
    c_args: strict,
    implicit_include_directories: false,
    dependencies: app,
    install: true)
endif

alias_target('programs', gesso_cli, get_variable('gesso', []), libgesso, stock_data)
