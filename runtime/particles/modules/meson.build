# Every module, in the order of the menu.
module_names = [
  'spawn',
  'burst',
  'spawn-distance',
  'spawn-on-event',
  'lifetime',
  'lod',

  'location',
  'location-box',
  'location-sphere',
  'location-cylinder',
  'location-cone',
  'location-ring',
  'location-mesh',
  'location-emitter',

  'velocity',
  'velocity-cone',
  'velocity-radial',
  'velocity-inherit',
  'velocity-over-life',
  'velocity-limit',

  'acceleration',
  'acceleration-over-life',
  'drag',
  'drag-over-life',
  'orbit',
  'vortex',
  'curl-noise',
  'attract-point',
  'attract-line',
  'attract-emitter',
  'force-over-life',

  'size',
  'size-over-life',
  'size-by-speed',

  'rotation',
  'rotation-rate',
  'rotation-over-life',

  'colour',
  'colour-over-life',

  'collide-plane',
  'collide-world',
  'kill-box',
  'kill-height',

  'event',

  'sprite',
  'mesh',
  'ribbon',
  'beam',
  'flipbook',
  'camera-offset',
  'custom',
  'custom-over-life',
  'light',
]

# What several modules share.
module_sources = files('bouncing.c')

each_module = []
foreach name : module_names
  module_sources += files(name + '.c')
  each_module += 'MODULE(@0@)'.format(name.underscorify())
endforeach
module_sources += configure_file(input: 'list.c.in', output: 'list.c',
  configuration: {'each_module': ' '.join(each_module)})
