windowless_tests += {
  'viewport-orbit': {'sources': files('orbit.c'), 'needs': [viewport]},
  'viewport-pacing': {'sources': files('pacing.c'), 'needs': [viewport]},
}
widget_tests += {'viewport': {'sources': files('viewport.c'), 'needs': [viewport, drawing]}}
