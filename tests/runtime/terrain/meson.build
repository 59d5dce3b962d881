windowless_tests += {
  'terrain': {'sources': files('core.c'), 'needs': [terrain]},
  'terrain-files': {'sources': files('files.c'), 'needs': [project]},
  'terrain-brushes': {'sources': files('brushes.c'), 'needs': [level_editing, terrain_editing]},
}
