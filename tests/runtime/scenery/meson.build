windowless_tests += {
  'scenery': {'sources': files('draws.c', 'glass.c', 'main.c', 'posts.c', 'scenes.c', 'shadows.c', 'water.c'),
    'needs': [drawing, cli]},
}
