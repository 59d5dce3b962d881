shader_source_needs = [widgets, syntax, dependency('gtksourceview-5', include_type: 'system')]
shader_source_library = static_library('gesso-shader-source',
  files(

  ),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: shader_source_needs)
shader_source = declare_dependency(link_with: shader_source_library, dependencies: shader_source_needs)
