windowless_tests += {
  'scenery': {'sources': files('ambient.c', 'lamp-shadows.c', 'draws.c', 'glass.c', 'main.c', 'posts.c', 'scenes.c',
      'lights.c', 'shadows.c', 'texts.c', 'water.c'),
    'needs': [drawing, cli, freetype_peer]},
  'scenery': {'sources': files('draws.c', 'glass.c', 'main.c', 'posts.c', 'scenes.c', 'shadows.c', 'water.c'),
    'needs': [drawing, cli]},
  'scenery': {'sources': files('draws.c', 'lens.c', 'main.c', 'motion.c', 'scenes.c', 'shadows.c'), 'needs': [drawing, cli]},
  'scenery': {
    'sources': files('draws.c', 'glass.c', 'lens.c', 'main.c', 'motion.c', 'posts.c', 'scenes.c', 'shadows.c', 'water.c'),
    'needs': [drawing, cli],
  },
}
