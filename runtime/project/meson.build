# For the tools. Of the importer it takes only the scanner of text and the search for images.
project_needs = [gio, importer, level_editing, runtime, syntax, texture_builder]
project_library = static_library('gesso-project',
  files(
    'applying.c',
    'budgets.c',
    'disk.c',
    'duplicating.c',
    'faults.c',
    'finder.c',
    'index.c',
    'kinds.c',
    'ledger.c',
    'mending.c',
    'mentions-binary.c',
    'mentions-models.c',
    'mentions-xml.c',
    'moving.c',
    'notices.c',
    'queries.c',
    'reading.c',
    'references.c',
    'starter.c',
  ),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: project_needs)
project = declare_dependency(link_with: project_library, dependencies: project_needs)

subdir('diff')
