windowless_tests += {
  'scenery': {'sources': files('draws.c', 'main.c', 'posts.c', 'scenes.c', 'shadows.c'), 'needs': [drawing, cli]},
}
