viewport_needs = [runtime, gtk]
viewport_library = static_library('gesso-viewport',
  files(

  ),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: viewport_needs)
viewport = declare_dependency(link_with: viewport_library, dependencies: viewport_needs)
