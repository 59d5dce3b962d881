diff_needs = [project, runtime, syntax, texture_builder]
diff_library = static_library('gesso-diff',
  files(
    'changes.c',
    'commit.c',
    'effects.c',
    'images.c',
    'lines.c',
    'listing.c',
    'models.c',
    'outline.c',
    'pairing.c',
    'settings.c',
    'texts.c',
    'thumbnail-cache.c',
    'tiles.c',
    'trees.c',
    'values.c',
  ),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: diff_needs)
diff = declare_dependency(link_with: diff_library, dependencies: diff_needs)
