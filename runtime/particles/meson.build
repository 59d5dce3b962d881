particles_needs = [formats, xml]
particles_library = static_library('gesso-particles',
  files(
    'frame.c',
  ),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: particles_needs)
particles = declare_dependency(link_with: particles_library, dependencies: particles_needs)
