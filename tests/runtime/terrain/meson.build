windowless_tests += {
  'terrain': {'sources': files('core.c'), 'needs': [terrain]},
}
