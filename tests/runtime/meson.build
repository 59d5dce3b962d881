drawing_needs = [support, runtime, gl_context, compiler]
drawing = declare_dependency(
  link_with: static_library('gesso-test-drawing', 'drawing.c', dependencies: drawing_needs),
  dependencies: drawing_needs)

windowless_tests += {
  'gpu-lru': {'sources': files('lru.c'), 'needs': [runtime]},
  'render-filters': {'sources': files('filters.c'), 'needs': [drawing]},
  'render-direct3d11': {'sources': files('direct3d11.c', 'tessellation.c'), 'needs': [drawing]},
  'render-inputs': {'sources': files('inputs.c'), 'needs': [drawing]},
  'render-inspection': {'sources': files('inspection.c'), 'needs': [drawing]},
  'render-picture': {'sources': files('picture.c'), 'needs': [drawing]},
  'render-states': {'sources': files('states.c'), 'needs': [drawing]},
  'world': {'sources': files('world.c'), 'needs': [embedding]},
}

subdir('text')
subdir('hosts')
subdir('level')
subdir('library')
subdir('link')
subdir('models')
subdir('navigation')
subdir('particles')
subdir('play')
subdir('project')
subdir('render')
subdir('scenery')
subdir('terrain')
subdir('world')
