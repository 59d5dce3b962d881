formats_needs = [core, stb]
formats_library = static_library('gesso-formats',
  files(

  ),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: formats_needs)
formats = declare_dependency(link_with: formats_library, dependencies: formats_needs)
