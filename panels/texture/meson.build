# The loops over texels are written for the compiler to vectorise.
texture_picture_library = static_library('gesso-texture-picture',
  files('picture/camera.c', 'picture/painting.c', 'picture/shading.c'),
  c_args: strict + ['-fno-math-errno'],
  override_options: ['optimization=3'],
  implicit_include_directories: false,
  dependencies: [formats, gio])

texture_tool_needs = [widgets, texture_builder]
texture_tool_library = static_library('gesso-texture-tool',
  files(
    'actions.c',
    'bars.c',
    'canvas-input.c',
    'canvas.c',
    'export.c',
    'histogram.c',
    'panel.c',
    'texture-page.c',
    'tool.c',
    'analysis/spread.c',
    'analysis/statistics.c',
    'picture/markings.c',
    'session/chore.c',
    'session/edits.c',
    'session/look.c',
    'session/settings.c',
    'session/study.c',
    'session/wording.c',
  ),
  c_args: strict,
  implicit_include_directories: false,
  link_whole: texture_picture_library,
  dependencies: texture_tool_needs)
texture_tool = declare_dependency(link_with: texture_tool_library, dependencies: texture_tool_needs)
