particle_tool_needs = [widgets, material_session, material_editing, particles]
particle_tool_library = static_library('gesso-particle-tool',
  files(
    'commands.c',
    'editor.c',
    'particle-page.c',
    'tool.c',
    'session/node-sheet.c',
    'session/selection.c',
  ),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: particle_tool_needs)
particle_tool = declare_dependency(link_with: particle_tool_library, dependencies: particle_tool_needs)
