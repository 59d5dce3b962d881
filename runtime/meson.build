runtime_needs = [materials, dependency('epoxy', include_type: 'system'), dependency('cglm', include_type: 'system')]
runtime_library = static_library('gesso-runtime',
  files(

  ),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: runtime_needs)
runtime = declare_dependency(link_with: runtime_library, dependencies: runtime_needs)
