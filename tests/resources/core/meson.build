windowless_tests += {'core': {'sources': files('test-core.c'), 'needs': [core]}}
windowless_tests += {
  'distribution': {'sources': files('test-distribution.c'), 'needs': []},
  'node-names': {'sources': files('test-node-names.c'), 'needs': [xml]},
}
