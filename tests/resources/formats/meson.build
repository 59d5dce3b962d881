mesh_measure = files('measure.c')
windowless_tests += {
  'environment': {'sources': files('test-environment.c'), 'needs': [formats]},
  'images': {'sources': files('test-images.c'), 'needs': [formats]},
  'shapes': {'sources': files('test-shapes.c') + mesh_measure, 'needs': [formats]},
}
