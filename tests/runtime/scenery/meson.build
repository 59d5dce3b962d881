windowless_tests += {
  'scenery': {'sources': files('ambient.c', 'lamp-shadows.c', 'draws.c', 'glass.c', 'grounds.c',
      'lands.c', 'main.c', 'posts.c', 'scenes.c',
      'lens.c', 'lights.c', 'motion.c', 'ocean.c', 'shadows.c', 'sky.c', 'texts.c', 'water.c'),
    'needs': [drawing, cli, freetype_peer]},
}
