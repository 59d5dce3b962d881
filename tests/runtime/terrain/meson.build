windowless_tests += {
  'terrain': {'sources': files('core.c'), 'needs': [terrain]},
  'terrain-files': {'sources': files('files.c'), 'needs': [project]},
}
