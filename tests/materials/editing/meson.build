windowless_tests += {
  'material-edits': {'sources': files('material-edits.c', '../sample-effect.c'), 'needs': [material_editing]},
}
