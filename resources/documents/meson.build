documents_needs = [core, xml, gio]
documents_library = static_library('gesso-documents',
  files(

  ),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: documents_needs)
documents = declare_dependency(link_with: documents_library, dependencies: documents_needs)
