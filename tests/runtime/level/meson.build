windowless_tests += {
  'level': {'sources': files('edits.c', 'geometry.c', 'levels.c', 'loading.c', 'prefabs.c'), 'needs': [level_editing]},
}
