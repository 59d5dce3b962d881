windowless_tests += {
  'viewport-handles': {'sources': files('handles.c'), 'needs': [viewport]},
  'viewport-orbit': {'sources': files('orbit.c'), 'needs': [viewport]},
  'viewport-pacing': {'sources': files('pacing.c'), 'needs': [viewport]},
}
widget_tests += {'viewport': {'sources': files('viewport.c'), 'needs': [viewport, drawing, scenery]}}
