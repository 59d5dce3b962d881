charter_tool_needs = [
  widgets,
  material_session,
  level,
  level_editing,
]
charter_tool_library = static_library('gesso-charter-tool',
  files(
    'commands.c',
    'level-page.c',
    'parts.c',
    'tool.c',
    'session/files.c',
    'session/selection.c',
    'session/session.c',
  ),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: charter_tool_needs)
charter_tool = declare_dependency(link_with: charter_tool_library, dependencies: charter_tool_needs)
