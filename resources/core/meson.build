core_needs = [base]
core_library = static_library('gesso-core',
  files(
    'diagnostics.c',
    'distribution-text.c',
    'distribution.c',
    'files.c',
    'node-id.c',
    'node-path.c',
    'node.c',
    'numbers.c',
    'parallel.c',
    'paths.c',
    'priority.c',
    'schema.c',
    'serial.c',
    'slips.c',
    'text.c',
    'wire.c',
  ),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: core_needs)
core = declare_dependency(link_with: core_library, dependencies: core_needs)
