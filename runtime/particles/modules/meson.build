# Every module, in the order of the menu.
module_names = [
  'spawn',
  'burst',
  'spawn-distance',
  'spawn-on-event',
  'lifetime',
  'lod',

  'velocity-cone',

  'acceleration',
  'drag',

  'size',
  'size-over-life',

  'colour',
  'colour-over-life',

  'event',

  'sprite',
]

# What several modules share.
module_sources = files()

each_module = []
foreach name : module_names
  module_sources += files(name + '.c')
  each_module += 'MODULE(@0@)'.format(name.underscorify())
endforeach
module_sources += configure_file(input: 'list.c.in', output: 'list.c',
  configuration: {'each_module': ' '.join(each_module)})
