windowless_tests += {
  'model-animation': {'sources': files('test-animation.c', 'rigs.c'), 'needs': [runtime]},
  'model-staging': {'sources': files('test-staging.c', 'rigs.c'), 'needs': [drawing, importer]},
}
