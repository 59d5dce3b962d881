library_needs = [runtime, pack]
library_library = static_library('gesso-library',
  files(
    'art.c',
    'depot.c',
    'faults.c',
    'fonts.c',
    'holdings.c',
    'library.c',
    'materials.c',
    'memo.c',
    'particles.c',
    'supplier.c',
    'terrains.c',
  ),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: library_needs)
library = declare_dependency(link_with: library_library, dependencies: library_needs)
