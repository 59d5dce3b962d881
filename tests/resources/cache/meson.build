windowless_tests += {
  'streaming': {'sources': files('streaming.c'), 'needs': [cache]},
}
