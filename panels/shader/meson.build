subdir('source')

shader_tool_needs = [shader_source, material_editing]
shader_tool_library = static_library('gesso-shader-tool',
  files(

  ),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: shader_tool_needs)
shader_tool = declare_dependency(link_with: shader_tool_library, dependencies: shader_tool_needs)
