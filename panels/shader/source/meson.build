shader_source_resources = gnome.compile_resources('source-resources', 'data/source.gresource.xml',
  source_dir: 'data',
  c_name: 'gesso_source',
  extra_args: '--manual-register')

subdir('language')
subdir('schemes')

shader_source_needs = [widgets, shader_language, dependency('gtksourceview-5', include_type: 'system')]
shader_source_library = static_library('gesso-shader-source',
  files(
    'assembly-view.c',
    'assistant.c',
    'code-view.c',
    'include-links.c',
    'lines.c',
    'mirror.c',
    'problem-marks.c',
    'proposal-list.c',
    'scroll.c',
    'search-bar.c',
    'source-editor.c',
    'style.c',
    'tab-stops.c',
  ),
  shader_source_resources,
  c_args: strict,
  implicit_include_directories: false,
  dependencies: shader_source_needs)
shader_source = declare_dependency(link_with: shader_source_library, sources: shader_source_schemes,
  dependencies: shader_source_needs)
