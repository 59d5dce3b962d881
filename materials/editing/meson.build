material_editing_needs = [materials, documents]
material_editing_library = static_library('gesso-material-editing',
  files(
    'material-edits.c',
    'material-export.c',
    'material-schema.c',
    'templates.c',
  ),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: material_editing_needs)
material_editing = declare_dependency(link_with: material_editing_library, dependencies: material_editing_needs)
