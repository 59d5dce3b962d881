syntax_needs = [materials]
syntax_library = static_library('gesso-syntax',
  files(

  ),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: syntax_needs)
syntax = declare_dependency(link_with: syntax_library, dependencies: syntax_needs)
