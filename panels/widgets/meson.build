widgets_needs = [viewport, worker, adwaita]
widgets_library = static_library('gesso-widgets',
  files(

  ),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: widgets_needs)
widgets = declare_dependency(link_with: widgets_library, dependencies: widgets_needs)
