windowless_tests += {
  'scenery': {'sources': files('main.c', 'scenes.c', 'shadows.c'), 'needs': [drawing, cli]},
}
