cache_needs = [formats]
cache_library = static_library('gesso-cache', 'streaming.c',
  c_args: strict,
  implicit_include_directories: false,
  dependencies: cache_needs)
cache = declare_dependency(link_with: cache_library, dependencies: cache_needs)
