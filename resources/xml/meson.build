xml_needs = [core, dependency('libxml-2.0', include_type: 'system')]
xml_library = static_library('gesso-xml',
  files(
    'encoding.c',
    'format.c',
    'layout.c',
    'markup.c',
    'parse.c',
  ),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: xml_needs)
xml = declare_dependency(link_with: xml_library, dependencies: xml_needs)
