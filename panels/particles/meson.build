particle_tool_needs = [widgets, material_session, material_editing, particle_editing]
particle_tool_library = static_library('gesso-particle-tool',
  files(
    'commands.c',
    'editor.c',
    'particle-page.c',
    'tool.c',
    'session/blueprint.c',
    'session/gallery.c',
    'session/node-sheet.c',
    'session/player.c',
    'session/projector.c',
    'session/reel.c',
    'session/selection.c',
    'session/study.c',
    'session/transport.c',
    'session/wardrobe.c',
  ),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: particle_tool_needs)
particle_tool = declare_dependency(link_with: particle_tool_library, dependencies: particle_tool_needs)
