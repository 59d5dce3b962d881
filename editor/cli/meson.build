cli_needs = [compiler, gl_context, importer, material_editing, requests, runtime, worker,
  dependency('json-glib-1.0', include_type: 'system')]
cli_library = static_library('gesso-cli-commands',
  files(
    'check.c',
    'command.c',
    'disassemble.c',
    'driver-cache.c',
    'guard.c',
    'info.c',
    'json.c',
    'loop-probe.c',
    'material.c',
    'new.c',
    'render-options.c',
    'render.c',
    'schema.c',
    'serve.c',
    'set.c',
    'subject.c',
    'trial.c',
  ),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: cli_needs)
cli = declare_dependency(link_with: cli_library, dependencies: cli_needs)
cli_main = files('main.c')
