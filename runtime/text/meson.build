text_needs = [formats, dependency('freetype2', include_type: 'system'), dependency('harfbuzz', include_type: 'system')]
text_library = static_library('gesso-text',
  files('default-font.c', 'font.c', 'grid-font.c', 'layout.c', 'outline-font.c', 'sheet.c', 'strokes.c'),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: text_needs)
text = declare_dependency(link_with: text_library, dependencies: formats)
