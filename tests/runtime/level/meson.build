windowless_tests += {
  'level': {'sources': files('edits.c', 'geometry.c', 'levels.c', 'loading.c', 'prefabs.c',
    'terrain-layers.c'), 'needs': [level_editing]},
}
