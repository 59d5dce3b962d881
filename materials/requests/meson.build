requests_library = static_library('gesso-requests',
  files('requests.c'),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: materials)
requests = declare_dependency(link_with: requests_library, dependencies: materials)
