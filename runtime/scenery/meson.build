scenery_needs = [runtime, level]
scenery_library = static_library('gesso-scenery',
  files('blocks.c', 'districts.c', 'emitters.c', 'ground-slices.c', 'grounds.c',
    'lands.c', 'lighting.c', 'merging.c', 'movers.c', 'outfitter.c', 'pools.c',
    'post-effects.c', 'scenery.c', 'seas.c', 'skies.c', 'texts.c', 'type-case.c'),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: scenery_needs)
scenery = declare_dependency(link_with: scenery_library, dependencies: scenery_needs)
